"""The values in JSON text, one at a time: an array's items, JSON Lines, or values back to back.

A large object that only wraps others, such as `{"topics": [...]}`, is read a member at a time too.
The standard decoder does the parsing. Streaming parsers reject lone surrogates and cannot go on past damage.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from threadsift.files.decoding import MISFIT, misfit_problem
from threadsift.values import DOCUMENT_LIMIT, MEGABYTE, NESTING_LIMIT, is_nested_too_deeply

_CONTENT = re.compile(r"[^\s,\ufeff\x1a\x1e]")  # joined files bring their byte order marks along
_OBJECT_START = re.compile(r'\{\s*"')
_FRAME_START = re.compile(r'\{\s*("columns"|"[^"]*":\s*\{\s*"\d+":\s*[^\s{])')
_LINE_END = re.compile(r"\n")
_UNFINISHED = re.compile(rf"[\w.+\\-]{{0,16}}{MISFIT}?")  # a number, word, escape or character that is cut off
_WRAPPER_SIZE = 4 * MEGABYTE  # a smaller object is read whole, whatever it is
_TOO_DEEP = f"a value is nested deeper than the limit of {NESTING_LIMIT} levels"


@dataclass(frozen=True)
class Value:
    value: Any
    size: int  # in characters
    is_wrapped: bool = False  # a member of a large object


@dataclass(frozen=True)
class Damage:
    line: int
    column: int
    problem: str

    @property
    def place(self) -> str:
        return f"line {self.line:,}, column {self.column:,}"


class _BrokenError(Exception):
    def __init__(self, problem: str, position: int, *, spoils: Literal["value", "line", "file"] = "value") -> None:
        self.problem, self.position, self.spoils = problem, position, spoils


class _WrapperError(Exception):
    """The object at hand is large and is not one topic."""


class JsonStream:
    """After damage, reading goes on from the next object that starts a line, or that `is_record` accepts."""

    def __init__(self, chunks: Iterator[str], is_record: Callable[[Any], bool], encoding: str = "utf-8") -> None:
        self._chunks, self._is_record, self._encoding = chunks, is_record, encoding
        self._decode = json.JSONDecoder(strict=False).raw_decode
        self._text, self._at = "", 0
        self._lines_before, self._columns_before = 0, 0  # the buffer's start
        self.has_content = False

    def __iter__(self) -> Iterator[Value | Damage]:
        open_arrays, open_wrappers, damaged = 0, 0, False
        while self._seek(_CONTENT):
            self.has_content, character = True, self._text[self._at]
            if (character == "[" and open_arrays < 2 + open_wrappers) or (character == "]" and open_arrays):
                open_arrays += 1 if character == "[" else -1
                self._at += 1
                continue
            if character in ":}" and open_wrappers:  # so a wrapper's keys come out as values
                open_wrappers -= character == "}"
                self._at += 1
                continue
            try:
                yield replace(self._value(), is_wrapped=open_wrappers > 0)
            except _WrapperError:
                open_wrappers += 1
                self._at += 1
            except _BrokenError as broken:
                damaged = True
                yield self._damage(broken.position, broken.problem)
                if not (record := self._next_record(broken)):
                    break
                yield record
        if (open_arrays or open_wrappers) and not damaged:
            yield self._damage(len(self._text), f"the file ends before its {'array' if open_arrays else 'object'} does")

    def _value(self) -> Value:
        while True:
            try:
                value, end = self._decode(self._text, self._at)
                break
            except json.JSONDecodeError as error:
                if not (error.msg.startswith("Unterminated string") or _UNFINISHED.fullmatch(self._text, error.pos)):
                    if self._text.startswith(MISFIT, error.pos):
                        raise _BrokenError(misfit_problem(self._encoding), error.pos) from None
                    raise _BrokenError(f"not JSON ({error.msg.lower()})", error.pos) from None
            except RecursionError:
                raise _BrokenError(_TOO_DEEP, self._at, spoils="line") from None
            except ValueError:
                raise _BrokenError("a number has too many digits", self._at) from None
            held = len(self._text) - self._at
            if held >= _WRAPPER_SIZE and self._is_at_wrapper():
                raise _WrapperError
            if held >= DOCUMENT_LIMIT:
                limit = f"a value is larger than the limit of {DOCUMENT_LIMIT // MEGABYTE} MB"
                raise _BrokenError(f"{limit}, so the rest is not read", self._at, spoils="file")
            if not self._read(min(held, DOCUMENT_LIMIT - held)):
                raise _BrokenError("the file ends in the middle of a value", len(self._text))
        if (misfit := self._text.find(MISFIT, self._at, end)) >= 0:
            raise _BrokenError(misfit_problem(self._encoding), misfit)
        containers = self._text.count("{", self._at, end) + self._text.count("[", self._at, end)
        if containers > NESTING_LIMIT and is_nested_too_deeply(value):  # counting is quicker, and clears most values
            raise _BrokenError(_TOO_DEEP, self._at)
        size, self._at = end - self._at, end
        return Value(value, size)

    def _is_at_wrapper(self) -> bool:
        """A topic has one `post_stream`, and a frame makes sense only as a whole."""
        is_object = self._text[self._at] == "{" and not _FRAME_START.match(self._text, self._at)
        return is_object and self._text.count('"post_stream"', self._at) != 1

    def _step_past(self, broken: _BrokenError) -> bool:
        self._at += 1
        return broken.spoils == "value" or (broken.spoils == "line" and self._seek(_LINE_END))

    def _next_record(self, after: _BrokenError) -> Value | None:
        readable = self._step_past(after)
        while readable and self._seek(_OBJECT_START):
            try:
                found = self._value()
            except _BrokenError as broken:
                readable = self._step_past(broken)
                continue
            except _WrapperError:
                self._at += 1
                continue
            if self._is_record(found.value) or self._starts_a_line(self._at - found.size):
                return found
        return None

    def _starts_a_line(self, position: int) -> bool:
        return self._text[position - 1] == "\n" if position else not self._columns_before

    def _seek(self, pattern: re.Pattern[str]) -> bool:
        while not (found := pattern.search(self._text, self._at)):
            brace = self._text.rfind("{", max(self._at, len(self._text) - 1024))  # may be half of a match
            self._at = len(self._text) if brace < 0 else brace
            if not self._read(1):
                return False
        self._at = found.start()
        return True

    def _read(self, at_least: int) -> bool:
        """Drop what has been read and add more. False at the end of the file."""
        fresh: list[str] = []
        size = 0
        while size < max(at_least, 1) and (chunk := next(self._chunks, None)) is not None:
            fresh.append(chunk)
            size += len(chunk)
        if size:
            self._lines_before, self._columns_before = self._place(self._at)
            self._text, self._at = "".join([self._text[self._at :], *fresh]), 0
        return size > 0

    def _place(self, position: int) -> tuple[int, int]:
        lines, last_break = self._text.count("\n", 0, position), self._text.rfind("\n", 0, position)
        return self._lines_before + lines, position - last_break - 1 if lines else self._columns_before + position

    def _damage(self, position: int, problem: str) -> Damage:
        lines, columns = self._place(position)
        return Damage(lines + 1, columns + 1, problem)
