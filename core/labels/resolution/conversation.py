"""A thread as people taking turns: who spoke, to whom, and in what words."""

import re
from dataclasses import dataclass

from threadsift.labels.rules.patterns import plain
from threadsift.labels.text.cooked import PostText
from threadsift.models.threads import Post, PostType, Thread

_SOLVED_TITLE = re.compile(
    r"[\[({] ?(?:re)?(?:solved|fixed|answered)\b|^\W*(?:re)?solved\b|[-:] ?(?:re)?solved\W*$", re.I
)
_EDIT = re.compile(r"\n\W{0,3}(?i:edit|update|upd|solution|solved|fixed|resolved) ?\d? ?[:\]!.-]")


@dataclass(frozen=True, slots=True, eq=False)
class Turn:
    post: Post
    speaker: str
    by_author: bool
    text: str  # the prose and code that the speaker stands by, `plain`
    prose: str  # of that, what is neither code nor a quotation
    has_code: bool
    has_link: bool
    table_cells: tuple[str, ...]  # each after its heading
    answers: frozenset[int]  # the posts that it replies to or quotes

    @property
    def number(self) -> int:
        return self.post.post_number

    @property
    def text_and_cells(self) -> str:
        return "\n".join((self.text, *self.table_cells))


@dataclass(frozen=True, slots=True)
class Conversation:
    title: str
    opening: Turn | None  # null when it was deleted or a dump lacks it; nobody is then known to be the author
    replies: list[Turn]

    @property
    def turns(self) -> list[Turn]:
        return [self.opening, *self.replies] if self.opening else self.replies

    @property
    def marked(self) -> Turn | None:
        """The first that the forum shows as a solution."""
        return next((turn for turn in self.turns if turn.post.accepted), None)

    @property
    def titled_solved(self) -> bool:
        return _SOLVED_TITLE.search(self.title) is not None

    def turn(self, number: int) -> Turn | None:
        return next((turn for turn in self.turns if turn.number == number), None)


def read_conversation(thread: Thread, texts: dict[int, PostText]) -> Conversation:
    opening = thread.posts[0] if thread.posts[0].post_number == 1 else None
    author = _speaker(opening) if opening else None
    turns = [
        _turn(post, texts[post.post_id], author, thread.topic_id)
        for post in thread.posts
        if post is opening or post.accepted or _is_speech(post)
    ]
    return Conversation(plain(thread.title), turns.pop(0) if opening else None, turns)


def edited_in(prose: str) -> str:
    """What follows a mark such as "Edit:" or "Solved!" at the start of a line."""
    edit = _EDIT.search(f"\n{prose}")  # a pattern that starts with ^ is tried at every character
    return prose[edit.start() :] if edit else ""


def _is_speech(post: Post) -> bool:
    """Not an event notice, nor one of the forum's bots, whose IDs are negative."""
    return post.post_type != PostType.NOTICE and (post.user_id or 0) >= 0


def _speaker(post: Post) -> str:
    # Deleted accounts have no name, and two of them are not known to be one person.
    return post.username.lower() if post.username else f"#{post.user_id or f'post {post.post_id}'}"


def _turn(post: Post, text: PostText, author: str | None, topic_id: int) -> Turn:
    prose = plain(text.prose)
    answers = {number for topic, number in text.quoted_posts if topic in (None, topic_id)}
    return Turn(
        post=post,
        speaker=_speaker(post),
        by_author=_speaker(post) == author,
        text=prose if text.claimed == text.prose else plain(text.claimed),
        prose=prose,
        has_code=text.has_code,
        has_link=text.has_link,
        table_cells=tuple(map(plain, text.table_cells)),
        answers=frozenset(answers | {post.reply_to_post_number} if post.reply_to_post_number else answers),
    )
