"""Many regular expressions matched in one pass, in time linear in the text whoever wrote them."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Generic, Protocol, TypeVar

import re2  # type: ignore[import-untyped]

T = TypeVar("T")

_OPTIONS = re2.Options()
_OPTIONS.case_sensitive = False
_OPTIONS.log_errors = False
_OPTIONS.max_mem = 64 << 20  # a ceiling for the automaton, which grows only as text needs it

_TYPOGRAPHY = {"’": "'", "‘": "'", "´": "'", "“": '"', "”": '"', "\xa0": " ", "…": "...", "：": ":", "，": ","}


class Match(Protocol):
    def __getitem__(self, group: int) -> str: ...
    def start(self) -> int: ...
    def end(self) -> int: ...
    def expand(self, template: str) -> str: ...


class Pattern(Protocol):
    groups: int

    def search(self, text: str) -> Match | None: ...
    def sub(self, replacement: str, text: str) -> str: ...


def plain(text: str) -> str:
    """Undo the forum's typography, so that a pattern needs one spelling of a quote. RE2 refuses lone surrogates."""
    if text.isascii():
        return text
    for fancy, simple in _TYPOGRAPHY.items():
        text = text.replace(fancy, simple)
    return text.encode(errors="replace").decode()


@cache
def compiled(pattern: str) -> Pattern:
    """Compile RE2 syntax, ignoring case, with ^ and $ at each line. Raises ValueError saying what is wrong."""
    try:
        regexp: Pattern = re2.compile(f"(?m){pattern}", _OPTIONS)
    except re2.error as error:
        raise ValueError(error.args[0].decode(errors="replace").replace("(?m)", "")) from None
    return regexp


class PatternSet(Generic[T]):
    """Patterns, each with what it stands for. They are compiled when first used."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._entries = list(entries)
        self._automaton: Any = None

    def meanings(self, text: str) -> list[T]:
        """What each pattern found in the text stands for, in the order they were given."""
        return [self._entries[index][1] for index in self._found(text)]

    def matches(self, text: str) -> Iterator[tuple[T, Match]]:
        """The same, with each pattern's first match."""
        for index in self._found(text):
            pattern, meaning = self._entries[index]
            if match := compiled(pattern).search(text):
                yield meaning, match

    def replace(self, text: str, replacement: str) -> str:
        for index in self._found(text):
            text = compiled(self._entries[index][0]).sub(replacement, text)
        return text

    def _found(self, text: str) -> list[int]:
        if self._automaton is None:
            self._automaton = self._compile()
        indices = self._automaton.Match(text)
        return sorted(indices) if indices else []

    def _compile(self) -> Any:
        automaton = re2.Set.SearchSet(_OPTIONS)
        for pattern, _ in self._entries:
            automaton.Add(f"(?m){pattern}")
        automaton.Compile()
        return automaton
