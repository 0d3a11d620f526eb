"""Whether a thread was solved, by which post, and which reply is most likely the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from threadsift.labels.resolution.answers import answer_features
from threadsift.labels.resolution.choice import NONE_OF_THEM, Features, Weights, chances, shipped_weights
from threadsift.labels.resolution.conversation import Conversation, Turn, edited_in
from threadsift.labels.resolution.features import offer_features, report_options
from threadsift.labels.resolution.replies import Reply, read_replies
from threadsift.labels.resolution.roles import (
    PLAINLY,
    PhraseWeights,
    Roles,
    read_roles,
    shipped_phrase_weights,
    telling_sentence,
)
from threadsift.labels.rules.patterns import compiled

# For calibrated chances, F1 peaks at a threshold of half its own value, which is about 0.84 here.
SOLVED_ABOVE = 0.42
# Plain enough to outweigh a solution mark. People also say "it fails" of a new problem under a solved one.
_TAKES_BACK = (
    r"\b(it|that|this|fix|solution|suggestion|workaround) (\w+ )?(did|does) ?n[o']t (\w+ly )?(work|help|fix|solve)"
    r"|\bstill (fail|crash|broken|not working|(get|getting|have|having|see|seeing) (the|this) (same|error|problem))"
    r"|\b(error|problem|issue|crash) (still )?(persists|is back|came back|is still there)|spoke too soon"
)


@dataclass(frozen=True, slots=True)
class Model:
    phrases: PhraseWeights
    choices: Mapping[str, Weights]


@dataclass(frozen=True, slots=True)
class Outcome:
    resolution: str
    resolved_probability: float = 0.0
    resolving: Turn | None = None
    deciding: Turn | None = None  # the post whose words decided the resolution, unless the title did
    words: str | None = None
    likely_answer: Turn | None = None
    likely_answer_score: float = 0.0


def shipped_model() -> Model:
    return Model(shipped_phrase_weights(), shipped_weights())


def judge(talks: Sequence[Conversation], model: Model) -> list[Outcome]:
    accepted = [_accepted(talk, model) for talk in talks]
    in_doubt = [talk for talk, outcome in zip(talks, accepted, strict=True) if not outcome]
    by_words = map(partial(_by_its_words, model=model), in_doubt, read_replies(in_doubt, model.phrases))
    return [outcome or next(by_words) for outcome in accepted]


def _accepted(talk: Conversation, model: Model) -> Outcome | None:
    if (marked := talk.marked) and not _retraction(talk, marked, model):
        return Outcome("accepted", 1.0, marked, marked, "marked as the solution", marked, 1.0)
    return None


def _by_its_words(talk: Conversation, replies: Sequence[Reply], model: Model) -> Outcome:
    marked = talk.marked
    retraction = _retraction(talk, marked, model) if marked else None
    reporting = report_chances(talk, replies, model.choices["report"])
    options = answer_features(replies, talk.opening, reporting) if len(replies) > 1 else [{} for _ in replies]
    outcome = None if retraction else _solved(talk, replies, reporting, options, model)
    if outcome and outcome.deciding and outcome.deciding.by_author and outcome.deciding is not talk.opening:
        retraction = _retraction(talk, outcome.deciding, model)
    if retraction or not outcome:
        outcome = _still_open(replies, retraction, sum(reporting), model)

    ranked = _ranked(talk.replies, options, model.choices["likely_answer"])
    if retraction and outcome.resolution == "suggested":  # what the author said failed is no answer
        ranked = [(turn, chance) for turn, chance in ranked if turn.number > retraction.number]
    elif marked:
        ranked = [(marked, 1.0)]
    return replace(outcome, likely_answer=ranked[0][0], likely_answer_score=ranked[0][1]) if ranked else outcome


def report_chances(talk: Conversation, replies: Sequence[Reply], weights: Weights) -> list[float]:
    """The chance that each reply, and last the title, reports success. Their sum is the chance that it is solved."""
    return chances([*report_options(talk, replies), NONE_OF_THEM], weights)[:-1]


def answer_words(turn: Turn, model: Model) -> str:
    """The sentence that makes a post an answer."""
    prose = edited_in(turn.prose) if turn.number == 1 else turn.prose
    return telling_sentence(prose, "own_fix" if turn.by_author else "fix", model.phrases) or turn.text


def _solved(
    talk: Conversation, replies: Sequence[Reply], reporting: Sequence[float], options: Sequence[Features], model: Model
) -> Outcome | None:
    chance = min(sum(reporting), 1.0)
    if chance <= SOLVED_ABOVE:
        return _solved_by_edit(talk, options, model)
    ranked = [turn for turn, _ in _ranked(talk.replies, options, model.choices["resolving_post"])]
    report = _likeliest_report(replies, reporting)
    if report is None:
        by_title = Outcome(_state(ranked[0], by_author=True), chance, ranked[0], None, talk.title)
        return _solved_by_edit(talk, options, model) or by_title
    resolving = next((turn for turn in ranked if _can_hold_fix(turn, report.turn)), report.turn)
    words = _success_words(report.turn.prose, report.roles, model) or report.turn.text
    return Outcome(_state(resolving, report.turn.by_author), chance, resolving, report.turn, words)


def _likeliest_report(replies: Sequence[Reply], reporting: Sequence[float]) -> Reply | None:
    """None if it is the title. The author's word comes before anyone else's, unless it is doubtful."""
    own = [reply for reply in replies if reply.turn.by_author]
    own_chance = sum(reporting[reply.index] for reply in own)
    is_enough = own_chance > SOLVED_ABOVE * (own_chance + 1 - sum(reporting))
    if own and is_enough:
        return max(own, key=lambda reply: reporting[reply.index])
    best = reporting.index(max(reporting))
    return replies[best] if best < len(replies) else None


def _solved_by_edit(talk: Conversation, options: Sequence[Features], model: Model) -> Outcome | None:
    """An edit of the opening post is too rare to learn from, so it must be plain."""
    if not (talk.opening and (edit := edited_in(talk.opening.prose))):
        return None
    roles = read_roles(edit, True, model.phrases)
    chance = roles.success + roles.thanks * talk.titled_solved
    if chance < PLAINLY:
        return None
    credited = _ranked(talk.replies, options, model.choices["resolving_post"]) if roles.own_fix < chance / 2 else []
    resolving = credited[0][0] if credited else talk.opening
    return Outcome(_state(resolving, True), chance, resolving, talk.opening, _success_words(edit, roles, model))


def _state(resolving: Turn, by_author: bool) -> str:
    """`by_author` is of the report of success."""
    return "self_solved" if resolving.by_author else "author_confirmed" if by_author else "others_confirmed"


def _success_words(prose: str, roles: Roles, model: Model) -> str | None:
    return telling_sentence(prose, "own_fix" if roles.own_fix > roles.worked else "worked", model.phrases)


def _can_hold_fix(turn: Turn, report: Turn) -> bool:
    """Whether a reply can be what the report means. The author's "solved it" can come before the how."""
    return turn.number <= report.number or turn.speaker == report.speaker


def _retraction(talk: Conversation, success: Turn, model: Model) -> Turn | None:
    """The author's last post, if it takes back a marked solution or their own report of success."""
    last = next((turn for turn in reversed(talk.replies) if turn.by_author), None)
    if not last or last.number <= success.number or last.answers - success.answers - {success.number}:
        return None
    if compiled(_TAKES_BACK).search(last.prose) and read_roles(last.prose, True, model.phrases).failed > PLAINLY:
        return last
    return None


def _ranked(replies: Sequence[Turn], options: Sequence[Features], weights: Weights) -> list[tuple[Turn, float]]:
    scored = zip(replies, chances(options, weights) if options else [], strict=True)
    return sorted(scored, key=lambda pair: (pair[0].post.hidden, -pair[1]))


def _still_open(replies: Sequence[Reply], retraction: Turn | None, chance: float, model: Model) -> Outcome:
    helpers = [reply for reply in replies if not reply.turn.by_author]
    if retraction:
        chance = min(chance, 1 - next(reply.roles.failed for reply in replies if reply.turn is retraction))
    if not helpers:
        return Outcome("unanswered", chance)
    standing = [reply for reply in helpers if not retraction or reply.turn.number > retraction.number]
    *offering, no_offer = chances([*map(offer_features, standing), NONE_OF_THEM], model.choices["offer"])
    if no_offer < 0.5:
        offer = standing[offering.index(max(offering))].turn
        return Outcome("suggested", chance, None, offer, answer_words(offer, model))
    last = next((reply for reply in replies if reply.turn is retraction), replies[-1])
    role = max(("failed", "me_too", "probe", "details"), key=lambda role: getattr(last.roles, role))
    words = telling_sentence(last.turn.prose, role, model.phrases) or last.turn.text
    return Outcome("unresolved", chance, None, last.turn, words)
