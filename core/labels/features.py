"""What the models see of each post. A feature's name here is its name in weights.json."""

import math
import re
from collections import Counter
from dataclasses import dataclass

from threadsift.labels.choice import Features, flags
from threadsift.labels.conversation import Conversation, Turn

SUCCESS = frozenset({"worked", "self_fix", "answered"})
TROUBLE = frozenset({"failed", "setback", "plea", "question"})

_WORD = re.compile(r"[a-z][a-z0-9_]{3,}")
_COMPARED_LENGTH = 2000


@dataclass(frozen=True, slots=True)
class Setting:
    """A turn among its neighbours."""

    turn: Turn
    index: int
    previous: Turn | None
    following: Turn | None
    reaction: Turn | None  # the author's next post
    last_word: Turn | None  # the author's last post, if it comes later
    helpers_before: int  # posts by others than the author
    helpers_until_reaction: int
    spoke_before: bool
    speaks_again: bool


def settings(talk: Conversation) -> list[Setting]:
    turns = talk.turns
    first = {turn.speaker: turn for turn in reversed(turns)}
    last = {turn.speaker: turn for turn in turns}
    helpers = sum(not turn.by_author for turn in turns)
    reaction = last_word = None
    between = 0
    found: list[Setting] = []
    for index in reversed(range(len(turns))):
        turn = turns[index]
        helpers -= not turn.by_author
        found.append(
            Setting(
                turn=turn,
                index=index,
                previous=turns[index - 1] if index else None,
                following=turns[index + 1] if index + 1 < len(turns) else None,
                reaction=reaction,
                last_word=last_word,
                helpers_before=helpers,
                helpers_until_reaction=between,
                spoke_before=first[turn.speaker] is not turn,
                speaks_again=last[turn.speaker] is not turn,
            )
        )
        between = 0 if turn.by_author else between + 1
        if turn.by_author:
            reaction, last_word = turn, last_word or turn
    return found[::-1]


def confirmation_features(talk: Conversation, setting: Setting) -> Features:
    """For: does this post report that the problem is solved?"""
    turn = setting.turn
    if turn is talk.opening:
        return {"opening": 1, "opening, title says solved": talk.titled_solved} | flags("edit:", turn.cues & SUCCESS)
    if not turn.by_author:
        return {
            "other": 1,
            "other, was affected": setting.spoke_before and "thanks" in turn.cues,
            "other, first to reply": not setting.helpers_before,
            **flags(
                "other:", turn.cues & (SUCCESS | {"thanks", "warm_thanks", "failed", "question", "advice", "me_too"})
            ),
        }
    ending = turn.sentences[-2:]
    features = {
        "author": 1,
        "title says solved": talk.titled_solved,
        "length": _length(turn),
        "has code": turn.has_code,
        "author's last post": setting.last_word is None,
        "thread's last post": setting.following is None,
        "nobody else has replied": not setting.helpers_before,
        "follows own post": setting.previous is not None and setting.previous.by_author,
        "liked": turn.post.likes > 0,
        "exclaims": "!" in turn.text,
        "smiles": any(smile in turn.text for smile in ("smil", ":)", ":+1", ":grin", ":D")),
        "any success": bool(turn.cues & SUCCESS),
        "success, then trouble": _last_verdict(turn) == "trouble" and bool(turn.cues & SUCCESS),
        "trouble, then success": _last_verdict(turn) == "success" and bool(turn.cues & TROUBLE),
        "success and thanks": bool(turn.cues & (SUCCESS | {"went_well"})) and "thanks" in turn.cues,
        "opens with success": any(sentence.cues & SUCCESS for sentence in turn.sentences[:2]),
        "ends with a question": any("question" in sentence.cues for sentence in ending),
        "no trouble": not turn.cues & (TROUBLE | {"will_try"}),
        **flags("says", turn.cues),
    }
    if setting.last_word:
        features |= flags("author's last post:", setting.last_word.cues & (TROUBLE | {"thanks", "will_try"}))
    if setting.following and not setting.following.by_author:
        features |= flags("next post:", setting.following.cues & {"glad", "praise", "advice", "debugging", "question"})
    return features


def offer_features(setting: Setting) -> Features:
    """For: does this reply offer a fix, or a direct answer, that nobody said failed?"""
    turn = setting.turn
    return {
        "reply": 1,
        "length": _length(turn),
        "has code": turn.has_code,
        "has link": _has_link(turn),
        "share of questions": _share_of_questions(turn),
        "author never reacts": setting.reaction is None,
        **flags("says", turn.cues & {"advice", "explanation", "patched", "debugging", "promise", "me_too", "plea"}),
        **flags("author's last post:", setting.last_word.cues & _REACTIONS if setting.last_word else set()),
    }


_REACTIONS = TROUBLE | {"thanks", "will_try"}
_GOOD_NEWS = SUCCESS | {"went_well", "praise", "warm_thanks", "own_mistake", "understood"}


def answer_features(talk: Conversation, replies: list[Setting], confirming: list[float]) -> list[Features]:
    """For: which reply holds the fix? `confirming` is each reply's chance of being the report that it is solved."""
    surest = max(range(len(replies)), key=confirming.__getitem__)
    report, solved = replies[surest], sum(confirming)
    vocabulary = [_vocabulary(setting.turn) for setting in replies]
    asked = _vocabulary(talk.opening) if talk.opening else set()
    echoed = vocabulary[surest] - asked
    reactions = Counter(number for each in replies if _is_pleased(each.turn) for number in each.turn.answers)
    most_likes = max(setting.turn.post.likes for setting in replies)
    longest = max((setting.turn.prose_words for setting in replies if not setting.turn.by_author), default=0)
    rows = []
    for setting, chance, words in zip(replies, confirming, vocabulary, strict=True):
        turn = setting.turn
        features: Features = {
            "likes": math.log1p(turn.post.likes),
            "most liked": turn.post.likes == most_likes > 0,
            "position": setting.index / len(replies),
            "thread's last post": setting.following is None,
            "after the confirmation": solved * (setting.index > report.index),
            "has code": turn.has_code,
            "has link": _has_link(turn),
            "share of questions": _share_of_questions(turn),
            "is the confirmation": chance,
        }
        if turn.by_author:
            features |= _own_answer_features(setting, chance)
        else:
            features |= _helper_features(setting)
            features["longest reply"] = turn.prose_words == longest
            features["thanked in a direct reply"] = turn.number in reactions
            features["shares words with the question"] = _overlap(words, asked)
            if setting.index < report.index:
                features |= _credit_features(setting, report, solved, _overlap(words, echoed))
        rows.append(features)
    return rows


def _own_answer_features(setting: Setting, confirming: float) -> Features:
    turn = setting.turn
    return {
        "author": 1,
        "author, length": _length(turn),
        "author, has code": turn.has_code,
        "author, has link": _has_link(turn),
        "author, confirms": confirming,
        "author, confirms without thanks": confirming * ("thanks" not in turn.cues),
        "author, confirms at length": confirming * _length(turn),
        "author, last post": setting.last_word is None,
        "author, follows own post": setting.previous is not None and setting.previous.by_author,
        "author, after a request for details": setting.previous is not None and "debugging" in setting.previous.cues,
        "author, credits a reply": _CREDIT.search(turn.text) is not None,
        **flags("author:", turn.cues),
    }


_CREDIT = re.compile(
    r"\b(?:your|you (?:said|suggested|mentioned|are right|were right)|suggest(?:ed|ion)|th(?:at|is) (?:work|fix|solv|did))|@\w",
    re.I,
)


def _helper_features(setting: Setting) -> Features:
    turn, reaction = setting.turn, setting.reaction
    features: Features = {
        "length": _length(turn),
        "staff": turn.post.staff,
        "first reply": not setting.helpers_before,
        "spoke before": setting.spoke_before,
        "speaks again": setting.speaks_again,
        "has quote": turn.has_quote,
        "author never reacts": reaction is None,
        "answers someone else": bool(turn.answers) and not (setting.previous and setting.previous.by_author),
        **flags("says", turn.cues),
    }
    if reaction:
        features["last before the author reacts"] = not setting.helpers_until_reaction
        features["author's reaction is their last post"] = reaction is setting.last_word
        features["author replies to it"] = turn.number in reaction.answers
        features["author names them"] = _names(reaction, turn)
        features |= flags("reaction:", reaction.cues & (_GOOD_NEWS | _REACTIONS))
    return features


def _credit_features(setting: Setting, report: Setting, solved: float, echo: float) -> Features:
    """How the confirmation points at an earlier reply."""
    turn, confirmation = setting.turn, report.turn
    later_helpers = report.helpers_before - setting.helpers_before - 1
    return {
        "last reply before the confirmation": solved * (later_helpers == 0),
        "replies between it and the confirmation": solved * math.log1p(later_helpers),
        "the confirmation is the reaction to it": solved * (setting.reaction is confirmation),
        "the confirmation replies to it": solved * (turn.number in confirmation.answers),
        "the confirmation replies to another": solved * bool(confirmation.answers - {turn.number}),
        "the confirmation names them": solved * _names(confirmation, turn),
        "the confirmation echoes it": solved * echo,
    }


def _last_verdict(turn: Turn) -> str | None:
    for sentence in reversed(turn.sentences):
        if sentence.cues & TROUBLE:
            return "trouble"
        if sentence.cues & SUCCESS:
            return "success"
    return None


def _is_pleased(turn: Turn) -> bool:
    return bool(turn.cues & (SUCCESS | {"thanks", "praise"})) and "failed" not in turn.cues


def _names(turn: Turn, other: Turn) -> bool:
    return other.speaker in turn.text[:_COMPARED_LENGTH].lower()


def _length(turn: Turn) -> float:
    """Zero for a post of ordinary length."""
    return math.log((min(turn.prose_words, 500) + 5) / 40)


def _has_link(turn: Turn) -> bool:
    return 'href="http' in turn.post.cooked


def _share_of_questions(turn: Turn) -> float:
    return sum("question" in sentence.cues for sentence in turn.sentences) / max(len(turn.sentences), 1)


def _vocabulary(turn: Turn) -> set[str]:
    return set(_WORD.findall(turn.text[:_COMPARED_LENGTH].lower())) - _COMMON_WORDS


def _overlap(words: set[str], others: set[str]) -> float:
    return len(words & others) / math.sqrt((len(words) + 5) * (len(others) + 5)) * 5


_COMMON_WORDS = frozenset(
    """about after also been before being could does doing from have here http https into just know like make more much
    need only other same should some such than thank thanks that their them then there these they think this used using
    very want well were what when where which while will with work works would your""".split()
)
