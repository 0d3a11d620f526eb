"""Each reply with its roles and its neighbours, worked out in one pass so that a long topic takes linear time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from threadsift.labels.resolution.conversation import Conversation, Turn, edited_in
from threadsift.labels.resolution.prose import main_sentences
from threadsift.labels.resolution.roles import PLAINLY, PhraseWeights, Roles, read_roles
from threadsift.labels.resolution.vocabulary import Speech

_WORTH_A_CLOSER_LOOK = 0.05


@dataclass(slots=True, eq=False)
class Reply:
    turn: Turn
    roles: Roles
    plainest_success: float  # the highest chance of success that one of its sentences has when read alone
    index: int
    helpers_before: int  # posts by others than the author
    previous: "Reply | None"
    own_previous: "Reply | None"  # the same speaker's
    following: "Reply | None" = None
    own_following: "Reply | None" = None
    reaction: "Reply | None" = None  # the author's next post
    last_word: "Reply | None" = None  # the author's last post, if it comes later

    @property
    def length(self) -> float:
        """On a log scale, zero for a post of ordinary length."""
        return math.log((min(len(self.turn.prose), 3000) + 30) / 240)


def read_replies(talks: Sequence[Conversation], weights: PhraseWeights) -> list[list[Reply]]:
    """Each conversation's."""
    readings = _read([turn for talk in talks for turn in talk.replies], weights)
    return [_linked(islice(readings, len(talk.replies))) for talk in talks]


def _read(turns: Sequence[Turn], weights: PhraseWeights) -> Iterator[tuple[Turn, Roles, float]]:
    """Each turn with its roles and its plainest success."""
    as_wholes = weights.roles_of([Speech(turn.prose, turn.by_author) for turn in turns])
    sentences = list(map(_sentences_to_read_alone, turns, as_wholes))
    alone = iter(weights.roles_of([Speech(sentence, True) for own in sentences for sentence in own]))
    for turn, roles, own in zip(turns, as_wholes, sentences, strict=True):
        plainest = _standing_success(islice(alone, len(own))) if own else roles.success
        edit = _plain_edit(turn, weights)
        yield (turn, edit, edit.success) if edit else (turn, roles, plainest)


def _sentences_to_read_alone(turn: Turn, roles: Roles) -> list[str]:
    """An author's "it works now" is easily outweighed by a long question after it."""
    sentences = main_sentences(turn.prose) if turn.by_author and roles.success > _WORTH_A_CLOSER_LOOK else []
    return sentences if len(sentences) > 1 else []


def _plain_edit(turn: Turn, weights: PhraseWeights) -> Roles | None:
    """An edit that plainly says how it went, such as "Edit: it is back", replaces what the post said before."""
    roles = read_roles(edit, turn.by_author, weights) if (edit := edited_in(turn.prose)) else None
    return roles if roles and max(roles.success, roles.failed) > PLAINLY else None


def _standing_success(sentences: Iterable[Roles]) -> float:
    """A sentence that reports failure takes back the success of those before it."""
    standing = 0.0
    for roles in sentences:
        standing = max(standing * (1 - roles.failed), roles.success)
    return standing


def _linked(readings: Iterable[tuple[Turn, Roles, float]]) -> list[Reply]:
    replies: list[Reply] = []
    latest: dict[str, Reply] = {}
    helpers = 0
    for index, (turn, roles, plainest_success) in enumerate(readings):
        previous = replies[-1] if replies else None
        reply = Reply(turn, roles, plainest_success, index, helpers, previous, latest.get(turn.speaker))
        replies.append(reply)
        latest[turn.speaker] = reply
        helpers += not turn.by_author
    _link_to_later(replies)
    return replies


def _link_to_later(replies: Sequence[Reply]) -> None:
    reaction = last_word = None
    for reply in reversed(replies):
        reply.reaction, reply.last_word = reaction, last_word
        if reply.previous:
            reply.previous.following = reply
        if reply.own_previous:
            reply.own_previous.own_following = reply
        if reply.turn.by_author:
            reaction, last_word = reply, last_word or reply
