"""What kind of fix a resolving post holds."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from threadsift.labels.resolution.prose import sentences
from threadsift.labels.rules.loading import Rules
from threadsift.labels.rules.matching import Matcher, excerpt, vetoed
from threadsift.labels.rules.patterns import PatternSet
from threadsift.labels.rules.rulefile import Rule, Strength, parse_pattern_lists
from threadsift.models.labels import UNSPECIFIED

TONES_FILE = Path(__file__).with_name("tones.yaml")

# Set by judgement: there are too few labelled fixes to fit them.
_STRENGTH = {Strength.PATTERN: 1.0, Strength.HINT: 0.35}
_TONES = {
    "worked": 1.6,
    "decisive": 1.4,
    "advice": 1.3,
    "cause": 1.3,
    "secondary": 0.6,
    "failed": 0.4,
    "probing": 0.3,
    "needless": 0.2,
    "dismissed": 0.2,
}
_LATER_FIX = 0.7  # of several fixes the first counts, so each kind that is put forward discounts the next
_REPEAT = 0.3
_FIRST_USUAL, _USUAL, _ONLY_USUAL = 2.2, 1.6, 6.0
_ENOUGH = 0.5  # more than one hint of an unusual fix
_FAINT = 0.3  # for a usual fix, when nothing has enough

# "A did not help, but B did" speaks differently of A and B.
_CLAUSE_END = re.compile(r"(?<=[,;]) (?=(?:but|so|however)\b)|(?<=\w;) ")


@dataclass(frozen=True, slots=True)
class Fix:
    kind: str
    words: str | None = None  # null when no words name a known kind


class _Mention(NamedTuple):
    weight: float
    words: str


def classify_fix(text: str, error_class: str, rules: Rules) -> Fix:
    """Weigh each mention of a fix by how it is said, how early, and how usual that fix is for the error."""
    mentions = _mentions(sentences(_CLAUSE_END.sub("\n", text)), rules)
    usual = rules.classes[error_class].usual_fixes
    scores = {kind: _prior(kind, usual) * _support(found) for kind, found in mentions.items()}
    if max(scores.values(), default=0) < _ENOUGH:
        scores = {kind: score for kind, score in scores.items() if kind in usual and score >= _FAINT}
    if not scores:
        return Fix(UNSPECIFIED)
    kind = max(scores, key=scores.__getitem__)
    return Fix(kind, max(mentions[kind]).words)


def _prior(kind: str, usual: tuple[str, ...]) -> float:
    if kind not in usual:
        return 1.0
    return _ONLY_USUAL if len(usual) == 1 else _FIRST_USUAL if kind == usual[0] else _USUAL


def _support(mentions: list[_Mention]) -> float:
    best, *others = sorted((mention.weight for mention in mentions), reverse=True)
    return best + _REPEAT * sum(others[:3])


def _mentions(clauses: list[str], rules: Rules) -> dict[str, list[_Mention]]:
    """Each rule counts once, at its best, so that a listing does not win by repeating itself."""
    matcher = Matcher(rules.fixes, "\n".join(clauses))
    best: dict[Rule, _Mention] = {}
    places: dict[str, int] = {}
    for clause in clauses:
        found = sorted(matcher.in_line(clause), key=lambda pair: pair[1].start())
        tone = _tone(clause) if found else 1.0
        for rule, match in found:
            weight = _STRENGTH[rule.strength] * tone * _LATER_FIX ** places.get(rule.name, len(places))
            if rule not in best or weight > best[rule].weight:
                best[rule] = _Mention(weight, excerpt(clause, match.start()))
            if rule.strength is Strength.PATTERN and tone >= 1:
                places.setdefault(rule.name, len(places))
    mentions: dict[str, list[_Mention]] = defaultdict(list)
    for rule, mention in best.items():
        mentions[rule.name].append(mention)
    return mentions


def _tone(clause: str) -> float:
    weights = [_TONES[rule.name] for rule in _tones().meanings(clause) if not vetoed(rule, clause)] or [1.0]
    return min(weights) if min(weights) < 1 else max(weights)


@cache
def _tones() -> PatternSet[Rule]:
    lists = parse_pattern_lists(TONES_FILE.read_text(encoding="utf-8"))
    return PatternSet((rule.match, rule) for rules in lists.values() for rule in rules)
