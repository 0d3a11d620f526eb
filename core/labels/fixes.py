"""What kind of fix a resolving post holds."""

from collections import defaultdict
from dataclasses import dataclass

from threadsift.labels.matching import Matcher, excerpt
from threadsift.labels.rulefile import Strength
from threadsift.labels.rules import UNSPECIFIED, Rules
from threadsift.labels.wording import Sentence

# Set by judgement: there are too few labelled fixes to fit them.
_STRENGTH = {Strength.PATTERN: 1.0, Strength.HINT: 0.35}
_CUES = {"worked": 1.6, "self_fix": 1.6, "advice": 1.3, "cause": 1.3, "failed": 0.4, "needless": 0.2, "debugging": 0.4}
_LATER_FIX = 0.8  # of several fixes the first counts, so each sentence that names one discounts the next
_REPEAT = 0.3
_USUAL, _FIRST_USUAL, _ONLY_USUAL = 1.5, 2.0, 4.0
_ENOUGH = 0.5  # more than one hint of an unusual fix


@dataclass(frozen=True, slots=True)
class Fix:
    kind: str
    words: str | None = None


def classify_fix(sentences: list[Sentence], error_class: str, rules: Rules) -> Fix:
    """Weigh each mention of a fix by how it is said, how early, and how usual that fix is for the error."""
    mentions = _mentions(sentences, rules)
    usual = rules.classes[error_class].usual_fixes
    scores = {kind: _prior(kind, usual) * _support(found) for kind, found in mentions.items()}
    if scores and max(scores.values()) >= _ENOUGH:
        kind = max(scores, key=scores.__getitem__)
        return Fix(kind, max(mentions[kind], key=lambda mention: mention[0])[1])
    return Fix(usual[0] if usual and _changes_something(sentences, len(usual) == 1) else UNSPECIFIED)


def _changes_something(sentences: list[Sentence], has_one_cure: bool) -> bool:
    """Advice in words that no rule knows is more often the usual fix than none. A link or a debugging step is none."""
    cues = {cue for sentence in sentences for cue in sentence.cues}
    if "debugging" in cues or any("http" in sentence.text for sentence in sentences):
        return False
    return has_one_cure or bool(cues & {"advice", "own_action"})


def _prior(kind: str, usual: tuple[str, ...]) -> float:
    if kind not in usual:
        return 1.0
    return _ONLY_USUAL if len(usual) == 1 else _FIRST_USUAL if kind == usual[0] else _USUAL


def _support(mentions: list[tuple[float, str]]) -> float:
    best, *others = sorted((weight for weight, _ in mentions), reverse=True)
    return best + _REPEAT * sum(others[:3])


def _mentions(sentences: list[Sentence], rules: Rules) -> dict[str, list[tuple[float, str]]]:
    matcher = Matcher(rules.fixes, "\n".join(sentence.text for sentence in sentences))
    mentions: dict[str, list[tuple[float, str]]] = defaultdict(list)
    earliness = 1.0
    for sentence in sentences:
        for rule, match in sorted(matcher.in_line(sentence.text), key=lambda pair: pair[1].start()):
            weight = _STRENGTH[rule.strength] * earliness * _tone(sentence)
            mentions[rule.name].append((weight, excerpt(sentence.text, match.start())))
            if rule.strength is Strength.PATTERN:
                earliness *= _LATER_FIX
    return mentions


def _tone(sentence: Sentence) -> float:
    weights = [_CUES[cue] for cue in sentence.cues if cue in _CUES] or [1.0]
    return min(weights) if min(weights) < 1 else max(weights)
