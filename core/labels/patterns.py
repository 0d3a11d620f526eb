"""Many regular expressions matched in one pass, in time linear in the text whoever wrote them."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

import re2

T = TypeVar("T")

_OPTIONS = re2.Options()
_OPTIONS.case_sensitive = False
_OPTIONS.log_errors = False
_OPTIONS.max_mem = 32 << 20


class Span(NamedTuple):
    start: int
    end: int


def compile_pattern(pattern: str) -> Any:
    """Compile RE2 syntax, ignoring case, with ^ and $ at each line. Raises ValueError saying what is wrong."""
    try:
        return re2.compile(f"(?m){pattern}".encode(), _OPTIONS)
    except re2.error as error:
        reason = error.args[0]
        raise ValueError(reason.decode(errors="replace") if isinstance(reason, bytes) else reason) from None


class PatternSet(Generic[T]):
    """Patterns, each with what it stands for."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._entries = list(entries)
        self._compiled: dict[int, Any] = {}
        self._set = re2.Set.SearchSet(_OPTIONS)
        for pattern, _ in self._entries:
            self._set.Add(f"(?m){pattern}")
        self._set.Compile()

    def meanings(self, text: str) -> list[T]:
        """What each pattern found in the text stands for, in the order they were given."""
        return [self._entries[index][1] for index in self._matching(_encode(text))]

    def first_matches(self, text: str) -> Iterator[tuple[T, Span]]:
        """Where each pattern first matches."""
        data = _encode(text)
        for index in self._matching(data):
            if index not in self._compiled:
                self._compiled[index] = compile_pattern(self._entries[index][0])
            start, end = self._compiled[index].search(data).span()
            if len(data) != len(text):
                start, end = (len(data[:offset].decode(errors="ignore")) for offset in (start, end))
            yield self._entries[index][1], Span(start, end)

    def _matching(self, data: bytes) -> list[int]:
        return sorted(self._set.Match(data) or ())


def _encode(text: str) -> bytes:
    return text.encode(errors="replace")
