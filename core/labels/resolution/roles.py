"""What a reply does, told from its words. roles.json holds a weight for each phrase and role."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from threadsift.labels.resolution.prose import abridged, main_sentences, words
from threadsift.labels.resolution.vocabulary import Speech, Vocabulary, parts_of


class Roles(NamedTuple):
    """The chance of each role. They add up to 1."""

    fix: float  # offers a fix or a direct answer
    probe: float  # asks for details, gives a debugging step, or promises to look
    me_too: float  # has the same problem, or asks for news
    failed: float  # says that a fix did not work
    details: float  # tells more of the problem, or asks a further question
    thanks: float  # thanks, or will try
    worked: float  # says that a reply solved it
    own_fix: float  # tells how the writer solved it, or that it went away
    glad: float  # acknowledges that someone else's problem is solved
    other: float

    @property
    def success(self) -> float:
        return self.worked + self.own_fix


ROLES = Roles._fields
ROLES_FILE = Path(__file__).with_name("roles.json")
UNIT = 10  # weights are whole tenths, so their sum is exact in any order
AUTHOR, OTHER = "[author]", "[other]"  # the weights of a reply before any of its words
PLAINLY = 0.6  # the chance of a role that is enough to go by alone


class PhraseWeights:
    def __init__(self, rows: Mapping[str, Sequence[int]]) -> None:
        self._of_author, self._of_others = rows[AUTHOR], rows[OTHER]
        phrases = [phrase for phrase in rows if phrase not in (AUTHOR, OTHER)]
        self._vocabulary = Vocabulary({word for phrase in phrases for word in parts_of(phrase)[1:] if word})
        numbers = self._vocabulary.numbered(phrases)
        by_role = np.array([rows[phrase] for phrase in phrases], np.int16).T
        self._numbers, self._by_role = np.sort(numbers), by_role[:, numbers.argsort()].copy()
        self._unmarked = {phrase: tuple(rows[phrase]) for phrase in phrases if not parts_of(phrase)[0]}

    def roles_of(self, speeches: Sequence[Speech]) -> list[Roles]:
        if not speeches:
            return []
        found, speech = self._vocabulary.phrases_in(speeches)
        rows = self._numbers.searchsorted(found).clip(max=len(self._numbers) - 1)
        has_weights = self._numbers[rows] == found
        rows, speech = rows[has_weights], speech[has_weights]
        sums = np.array([np.bincount(speech, weights[rows], len(speeches)) for weights in self._by_role])
        scales = [length_scale(count) for count in np.bincount(speech, minlength=len(speeches)).tolist()]
        speakers = np.array([self._of_author if each.by_author else self._of_others for each in speeches])
        scores = (speakers + (sums / scales).T) / UNIT
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return list(map(Roles._make, (odds / odds.sum(axis=1, keepdims=True)).tolist()))

    def support(self, sentence: str, role: str) -> float:
        """How much its words and pairs of words speak for the role, wherever they stand."""
        found, column = words(abridged(sentence, by_author=True)), ROLES.index(role)
        rows = map(self._unmarked.get, [*found, *map(" ".join, pairwise(found))])
        return sum([row[column] for row in rows if row]) / length_scale(len(found))


@cache
def shipped_phrase_weights() -> PhraseWeights:
    return PhraseWeights(json.loads(ROLES_FILE.read_text(encoding="utf-8")))


def read_roles(prose: str, by_author: bool, weights: PhraseWeights) -> Roles:
    return weights.roles_of([Speech(prose, by_author)])[0]


def length_scale(phrase_count: int) -> float:
    """What the sum of a text's weights is divided by, so that a long reply is not sure of its role by length alone."""
    return math.sqrt(phrase_count + 4)


@lru_cache  # one reply is often the evidence for several labels
def telling_sentence(prose: str, role: str, weights: PhraseWeights) -> str | None:
    """The sentence whose words speak most for a role."""
    candidates = main_sentences(prose)
    if len(candidates) == 1:
        return candidates[0]
    return max(candidates, key=partial(weights.support, role=role), default=None)
