"""Fits the weights of phrases to the teacher's verdicts, the labelled replies and the made-up ones."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import yaml
from cases import Case
from fitting import fit_softmax
from sklearn.feature_extraction import DictVectorizer

from threadsift.labels.resolution.prose import words
from threadsift.labels.resolution.roles import AUTHOR, OTHER, ROLES, UNIT, length_scale
from threadsift.labels.resolution.vocabulary import Speech, Vocabulary

MADE_UP = Path(__file__).with_name("made_up_replies.yaml")
PHRASES = 40_000
PENALTY = 0.1
IMPORTANCE = {"teacher": 1.5, "labelled": 1.0, "made up": 5.0}
HELPERS_ROLES = {"fix", "probe", "glad"}


@dataclass(frozen=True)
class Lesson:
    prose: str
    by_author: bool
    chances: Sequence[float]
    source: str
    topic_id: int | None = None  # of the labelled topic that it comes from


class Student:
    def __init__(self, cases: Sequence[Case], verdicts: Path) -> None:
        self._lessons = [*_taught(verdicts), *_labelled(cases), *_made_up()]
        found = _phrases(self._lessons, Vocabulary(_ordinary_words(cases) | {"?", "!", "@", ".", ","}))
        counts: Counter[str] = Counter()
        for lesson, each in zip(self._lessons, found, strict=True):
            counts.update(dict.fromkeys(each, 3) if lesson.source == "made up" else each)
        usable = [phrase for phrase, count in counts.items() if count > 2]
        self._commonest_first = sorted(usable, key=lambda phrase: (-counts[phrase], phrase))[:PHRASES]
        kept = set(self._commonest_first)
        self._vectorizer = DictVectorizer()
        self._matrix = self._vectorizer.fit_transform(
            dict.fromkeys(each & kept, 1 / length_scale(len(each & kept))) | {AUTHOR if lesson.by_author else OTHER: 1}
            for lesson, each in zip(self._lessons, found, strict=True)
        )

    def fit(self, without: frozenset[int] = frozenset()) -> dict[str, list[int]]:
        """`without` holds the IDs of topics whose labels it must not see."""
        wanted = np.array([lesson.chances for lesson in self._lessons])
        importance = np.array([IMPORTANCE[each.source] * (each.topic_id not in without) for each in self._lessons])
        weights = np.rint(fit_softmax(self._matrix, wanted, importance, PENALTY) * UNIT).astype(int).tolist()
        return {
            phrase: weights[self._vectorizer.vocabulary_[phrase]] for phrase in (AUTHOR, OTHER, *self._commonest_first)
        }


def _phrases(lessons: Sequence[Lesson], vocabulary: Vocabulary) -> list[set[str]]:
    numbers, places = vocabulary.phrases_in([Speech(lesson.prose, lesson.by_author) for lesson in lessons])
    spelled = cache(vocabulary.spelled)
    found: list[set[str]] = [set() for _ in lessons]
    for number, place in zip(numbers.tolist(), places.tolist(), strict=True):
        found[place].add(spelled(number))
    return found


def _taught(verdicts: Path) -> Iterator[Lesson]:
    with verdicts.open() as file:
        yield from (Lesson(**json.loads(line), source="teacher") for line in file)


def _labelled(cases: Sequence[Case]) -> Iterator[Lesson]:
    for case in cases:
        for reply in case.talk.replies:
            if len(roles := case.possible_roles(reply)) == 1:
                yield Lesson(reply.prose, reply.by_author, _certain(*roles), "labelled", case.topic_id)


def _made_up() -> Iterator[Lesson]:
    for role, replies in _made_up_replies().items():
        for by_author in (False,) if role in HELPERS_ROLES else (False, True):
            yield from (Lesson(reply, by_author, _certain(role), "made up") for reply in replies)


def _made_up_replies() -> dict[str, list[str]]:
    return {role: " | ".join(lines).split(" | ") for role, lines in yaml.safe_load(MADE_UP.read_text()).items()}


def _certain(role: str) -> list[float]:
    return [float(each == role) for each in ROLES]


def _ordinary_words(cases: Sequence[Case]) -> set[str]:
    """Those of the made-up replies, and those that two forums write in lower case and that are nobody's username.

    This leaves out people's names and each forum's own jargon, which would not carry over to another forum.
    """
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        for reply in case.talk.replies:
            uses[case.set].update(set(re.findall(r"(?<![\w@/.])[a-z]+\b", reply.prose[:400])))
    forums = Counter(word for counts in uses.values() for word, count in counts.items() if count > 1)
    usernames = {turn.speaker for case in cases for turn in case.talk.turns}
    made_up = {word for replies in _made_up_replies().values() for reply in replies for word in words(reply)}
    return made_up | {word for word, count in forums.items() if count > 1} - usernames
