"""Phrases as numbers, so that those of many replies are found at once. One by one takes several times as long.

A phrase is a word or a pair of words, with ^ and $ for the ends. Some count once more under a mark: < for those that
open the reply, > for those that close it, + for an author's. So "<it works" is a phrase.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from threadsift.labels.resolution.prose import abridged, words

Numbers = NDArray[np.int64]

_MARKS = ("", "<", ">", "+")
_UNMARKED, _OPENS, _CLOSES, _OF_AUTHOR = range(len(_MARKS))
_OPENING_WORDS, _CLOSING_WORDS = 12, 8
_NO_WORD, _UNKNOWN_WORD = 0, -1


class Speech(NamedTuple):
    prose: str
    by_author: bool


class Vocabulary:
    def __init__(self, known_words: Iterable[str]) -> None:
        self._words = ["", *sorted({"^", "$", *known_words})]
        self._numbers = {word: number for number, word in enumerate(self._words)}
        self._shape = len(_MARKS), len(self._words), len(self._words)

    def numbered(self, phrases: Iterable[str]) -> Numbers:
        parts = [(_MARKS.index(mark), self._numbers[a], self._numbers[b]) for mark, a, b in map(parts_of, phrases)]
        return np.asarray(np.ravel_multi_index(tuple(np.transpose(parts)), self._shape))

    def spelled(self, number: int) -> str:
        mark, first, second = np.unravel_index(number, self._shape)
        return f"{_MARKS[mark]}{self._words[first]} {self._words[second]}".rstrip()

    def phrases_in(self, speeches: Sequence[Speech]) -> tuple[Numbers, Numbers]:
        """The numbers of each speech's distinct phrases, in order, and beside each the index of its speech."""
        worded = [["^", *words(abridged(*speech)), "$"] for speech in speeches]
        lengths = np.fromiter(map(len, worded), np.int64)

        # Each of these has an entry for every word of every speech.
        word = np.fromiter(map(self._numbers.get, chain(*worded), repeat(_UNKNOWN_WORD)), np.int64)
        following, nothing = np.roll(word, -1), np.full_like(word, _NO_WORD)
        speech = np.arange(len(speeches)).repeat(lengths)
        by_author = np.fromiter((each.by_author for each in speeches), bool)[speech]
        to_end = lengths.cumsum()[speech] - 1 - np.arange(len(word))
        from_start = lengths[speech] - 1 - to_end
        is_word = (word != _UNKNOWN_WORD) & (from_start > 0) & (to_end > 0)
        starts_pair = (word != _UNKNOWN_WORD) & (following != _UNKNOWN_WORD) & (to_end > 0)

        kinds = (
            (_UNMARKED, nothing, is_word),
            (_UNMARKED, following, starts_pair),
            (_OPENS, nothing, is_word & (from_start <= _OPENING_WORDS)),
            (_OPENS, following, is_word & starts_pair & (from_start < _OPENING_WORDS)),
            (_CLOSES, nothing, is_word & (to_end <= _CLOSING_WORDS)),
            (_OF_AUTHOR, nothing, is_word & by_author),
        )
        found = [
            np.ravel_multi_index((mark, word[at], second[at]), self._shape) * len(speeches) + speech[at]
            for mark, second, at in kinds
        ]
        ordered = np.sort(np.concatenate(found))
        return np.divmod(ordered[np.diff(ordered, prepend=-1) > 0], len(speeches))


def parts_of(phrase: str) -> tuple[str, str, str]:
    """Its mark and its two words. The first and the last can be empty."""
    mark = phrase[0] if phrase[0] in _MARKS else ""
    first, _, second = phrase.removeprefix(mark).partition(" ")
    return mark, first, second
