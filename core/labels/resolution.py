"""Whether a thread was solved, by which post, and which reply is most likely the answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from threadsift.labels.choice import NONE_OF_THEM, Features, Weights, chances
from threadsift.labels.conversation import Conversation, Turn
from threadsift.labels.features import (
    SUCCESS,
    Setting,
    answer_features,
    confirmation_features,
    offer_features,
    settings,
)

# A little under a half: for F1, the best cut on a calibrated chance is half the F1 reached.
SOLVED_ABOVE = 0.45
_CONFIRMING_CUES = (
    "worked",
    "self_fix",
    "answered",
    "went_well",
    "cause",
    "own_mistake",
    "praise",
    "understood",
    "thanks",
)


@dataclass(frozen=True, slots=True)
class Outcome:
    resolution: str
    resolving: Turn | None = None
    witness: Turn | None = None  # the post whose words decided the resolution
    words: str | None = None
    likely_answer: Turn | None = None
    likely_answer_score: float = 0.0


def judge(talk: Conversation, weights: Mapping[str, Weights]) -> Outcome:
    around = settings(talk)
    marked = next((turn for turn in talk.turns if turn.post.accepted), None)
    retraction = _retraction(talk, marked) if marked else None
    if marked and not retraction:
        return Outcome("accepted", marked, marked, "marked as the solution", marked, 1.0)
    if not around:
        return Outcome("unanswered")

    confirming = confirmation_chances(talk, around, weights["confirmation"])
    ranked = _rank_replies(talk, around, confirming, weights["answer"])
    best = (marked, 1.0) if marked else ranked[0] if ranked else (None, 0.0)
    if not retraction and sum(confirming) > SOLVED_ABOVE:
        witness = around[confirming.index(max(confirming))].turn
        resolving, score = _credited(witness, ranked)
        best = (resolving, score) if resolving is not talk.opening else best
        words = witness.words_with(*_CONFIRMING_CUES) or (talk.title if talk.titled_solved else witness.text)
        return Outcome(_kind_of_success(witness, resolving), resolving, witness, words, *best)
    resolution, witness_, words_ = _open_state(around, retraction, weights["offer"])
    return Outcome(resolution, None, witness_, words_, *best)


def confirmation_chances(talk: Conversation, around: list[Setting], weights: Weights) -> list[float]:
    """For each turn, the chance that it is the report of success. They add up to the chance that there is one."""
    return chances([*(confirmation_features(talk, setting) for setting in around), NONE_OF_THEM], weights)[:-1]


def answer_options(talk: Conversation, around: list[Setting], confirming: list[float]) -> list[Features]:
    """The features of each of `talk.replies`."""
    first = len(around) - len(talk.replies)
    return answer_features(talk, around[first:], confirming[first:])


def _retraction(talk: Conversation, marked: Turn) -> Turn | None:
    """The author's last post, if it says that the marked solution failed and they never said otherwise."""
    later = [turn for turn in talk.replies if turn.by_author and turn.number > marked.number]
    if not later or "failed" not in later[-1].cues or later[-1].answers - {marked.number}:
        return None
    # People go on to new problems under a solved one, and a mark is better evidence than a turn of phrase.
    moved_on = later[-1].cues & (SUCCESS | {"went_well", "new_question", "own_mistake", "cause", "praise"})
    return later[-1] if "retracted" in later[-1].cues and not moved_on else None


def _rank_replies(
    talk: Conversation, around: list[Setting], confirming: list[float], weights: Weights
) -> list[tuple[Turn, float]]:
    if len(talk.replies) < 2:
        return [(turn, 1.0) for turn in talk.replies]
    scored = zip(talk.replies, chances(answer_options(talk, around, confirming), weights), strict=True)
    return sorted(scored, key=lambda pair: (pair[0].post.hidden, -pair[1]))


def _credited(witness: Turn, ranked: list[tuple[Turn, float]]) -> tuple[Turn, float]:
    """The best-ranked post that the witness can have meant. An edit to the opening post can mean any."""
    if witness.number == 1:
        return (witness, 1.0) if "self_fix" in witness.cues or not ranked or "thanks" not in witness.cues else ranked[0]
    return next(pair for pair in ranked if pair[0].number <= witness.number or pair[0].by_author)


def _kind_of_success(witness: Turn, resolving: Turn) -> str:
    if resolving.by_author:
        return "self_solved"
    return "author_confirmed" if witness.by_author else "others_confirmed"


def _open_state(
    around: list[Setting], retraction: Turn | None, weights: Weights
) -> tuple[str, Turn | None, str | None]:
    helpers = [setting for setting in around if not setting.turn.by_author]
    if not helpers:
        return "unanswered", None, None
    standing = [setting for setting in helpers if not retraction or setting.turn.number > retraction.number]
    *offering, no_offer = chances([*map(offer_features, standing), NONE_OF_THEM], weights)
    if no_offer < 0.5:
        offer = standing[offering.index(max(offering))].turn
        return "suggested", offer, offer.words_with("advice", "patched", "explanation") or offer.text
    last = retraction or around[-1].turn
    return "unresolved", last, last.words_with("failed", "me_too", "debugging", "question", "promise") or last.text
