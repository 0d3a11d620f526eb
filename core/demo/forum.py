"""The forum's state, and everything that people do to it.

An action on something that does not exist raises KeyError; one that Discourse would not allow raises ValueError.
"""

import functools
import threading
from bisect import insort
from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from threadsift.demo import documents, truth
from threadsift.demo.eras import ERAS, Era
from threadsift.demo.records import Category, Post, PostType, Topic, User
from threadsift.demo.serializers import Json, Serializer

UNCATEGORIZED = 1
ROBOTS_TXT = "User-agent: *\nDisallow: /admin/\nDisallow: /auth/\nDisallow: /session\nDisallow: /search\nDisallow: /g\n"

P = ParamSpec("P")
R = TypeVar("R")


def atomic(action: Callable[Concatenate["Forum", P], R]) -> Callable[Concatenate["Forum", P], R]:
    """Keep a request from seeing an action half done."""

    @functools.wraps(action)
    def locked(forum: "Forum", /, *args: P.args, **kwargs: P.kwargs) -> R:
        with forum.lock:
            return action(forum, *args, **kwargs)

    return locked


@dataclass(eq=False)
class Forum:
    """A Discourse site. Its settings are plain attributes, and may be changed while it is being served."""

    era: int = 2026
    _: KW_ONLY
    title: str = "A made-up forum"
    description: str = "Nothing here was written by a real member of a real forum."
    hostname: str = "forum.example"  # shows only in avatar paths
    muted_categories: Collection[int] = ()
    mega_topic_posts: int = 10_000
    sitemap: bool = True
    sitemap_page_size: int = 10_000
    feed: bool = True
    honours_topic_ids: bool = True
    detailed_404: bool = False
    login_required: bool = False
    lazy_categories: bool = False
    robots_txt: str | None = ROBOTS_TXT  # None answers 404
    api_key: str | None = None
    anonymous_cache_seconds: float = 0  # 60 on a real site

    def __post_init__(self) -> None:
        if self.era not in ERAS:
            raise ValueError(f"There is no era {self.era}; choose from {sorted(ERAS)}.")
        self.lock = threading.RLock()
        self.categories = {UNCATEGORIZED: Category(UNCATEGORIZED, "Uncategorized")}
        self.users = {"system": User(-1, "system", staff=True)}
        self.topics: dict[int, Topic] = {}
        self.posts: dict[int, Post] = {}
        self.post_ids: list[int] = []  # ascending, so that a feed page is a bisection away
        self.permalinks: dict[int, str] = {}
        self.last_topic_id = 0
        self.last_post_id = 0
        self._last_moment = datetime.min.replace(tzinfo=UTC)

    @classmethod
    def from_documents(cls, topics: Iterable[Json], **settings: Any) -> Self:
        """A forum that holds the given `/t/ID.json` documents under their own IDs."""
        forum = cls(**settings)
        documents.load(forum, topics)
        return forum

    @property
    def behaviour(self) -> Era:
        return ERAS[self.era]

    @atomic
    def document(self, topic_id: int, *, admin: bool = False, include_raw: bool = False) -> Json:
        """The topic as `/t/ID.json` gives it, but with every post."""
        topic = self.topics[topic_id]
        return Serializer(self, admin=admin, include_raw=include_raw).topic(topic, topic.stream(admin=admin))

    @atomic
    def truth(self) -> dict[int, truth.VisibleTopic]:
        """Every topic that an anonymous visitor can open, unlisted ones included, by ID."""
        return {topic.id: truth.visible_topic(topic) for topic in self.topics.values() if topic.is_public}

    # Setting up

    @atomic
    def add_category(
        self,
        name: str,
        *,
        parent_id: int | None = None,
        about: bool = False,
        muted: bool = False,
        restricted: bool = False,
        at: datetime | None = None,
    ) -> int:
        parent = None if parent_id is None else self.categories[parent_id]
        category = Category(max(self.categories) + 1, name, parent.id if parent else None, restricted)
        self.categories[category.id] = category
        if muted:
            self.muted_categories = {*self.muted_categories, category.id}
        if about:
            title, cooked = f"About the {name} category", f"<p>Topics on {name} belong here.</p>"
            category.about_topic_id = self.new_topic(title, cooked, category_id=category.id, username="system", at=at)
            self.topics[category.about_topic_id].pinned = True
        return category.id

    @atomic
    def user(self, username: str, *, staff: bool = False) -> User:
        """The user of that name, who is signed up on first mention."""
        if username not in self.users:
            self.users[username] = User(len(self.users), username)
        self.users[username].staff |= staff
        return self.users[username]

    @atomic
    def skip_ids(self, *, topics: int = 0, posts: int = 0) -> None:
        self.last_topic_id += topics
        self.last_post_id += posts

    @atomic
    def add_permalink(self, topic_id: int, location: str) -> None:
        """Once the topic is deleted, redirect its address to a path on this forum or to a full URL."""
        self.permalinks[topic_id] = location

    # Writing

    @atomic
    def new_topic(
        self,
        title: str,
        cooked: str,
        *,
        category_id: int = UNCATEGORIZED,
        tags: Iterable[str] = (),
        username: str | None = "asker",
        at: datetime | None = None,
        raw: str | None = None,
    ) -> int:
        at = at or self.now()
        topic = Topic(self.last_topic_id + 1, title, self.categories[category_id], at, at, list(tags))
        self.insert_topic(topic)
        self.reply(topic.id, cooked, username=username, at=at, raw=raw)
        return topic.id

    @atomic
    def new_private_message(
        self, title: str, cooked: str, *, username: str = "asker", at: datetime | None = None
    ) -> int:
        topic_id = self.new_topic(title, cooked, username=username, at=at)
        self.make_private(topic_id)
        return topic_id

    @atomic
    def reply(
        self,
        topic_id: int,
        cooked: str,
        *,
        username: str | None = "helper",
        at: datetime | None = None,
        bump: bool = True,
        post_type: int = PostType.REGULAR,
        reply_to: int | None = None,
        raw: str | None = None,
    ) -> int:
        topic = self.topics[topic_id]
        at = at or self.now()
        author = self.user(username) if username else None
        post = Post(self.last_post_id + 1, topic_id, _next_post_number(topic), author, cooked, at, at, raw, post_type)
        post.reply_to_post_number = reply_to
        self.insert_post(post)
        if bump and post_type in (PostType.REGULAR, PostType.MODERATOR):
            topic.bumped_at = at
        return post.id

    def whisper(self, topic_id: int, cooked: str, *, username: str = "moderator", at: datetime | None = None) -> int:
        return self.reply(topic_id, cooked, username=username, at=at, post_type=PostType.WHISPER)

    @atomic
    def edit(self, post_id: int, cooked: str, *, at: datetime | None = None, new_version: bool = True) -> None:
        """Without `new_version` this is a quick self-edit or a rebake: nothing changes but the text."""
        post = self.posts[post_id]
        post.cooked, post.raw = cooked, None
        if not new_version:
            return
        post.version += 1
        post.updated_at = at or self.now()
        if self.behaviour.edits_bump and self._is_last(post):
            self.topics[post.topic_id].bumped_at = post.updated_at

    # Reacting

    @atomic
    def accept(self, post_id: int, *, keep_others: bool = False) -> None:
        post = self.posts[post_id]
        if keep_others and not self.behaviour.several_solutions:
            raise ValueError(f"A topic had only one solution in {self.era}.")
        if not keep_others:
            for other in self.topics[post.topic_id].posts:
                other.accepted = False
        post.accepted = True

    @atomic
    def unaccept(self, post_id: int) -> None:
        self.posts[post_id].accepted = False

    @atomic
    def like(self, post_id: int, times: int = 1) -> None:
        self.posts[post_id].likes += times

    @atomic
    def view(self, topic_id: int, times: int = 1) -> None:
        self.topics[topic_id].views += times

    # Moderating posts

    @atomic
    def hide_post(self, post_id: int, *, hidden: bool = True) -> None:
        post = self.posts[post_id]
        post.hidden = hidden
        if self._is_last(post):
            self._reset_bump(self.topics[post.topic_id])

    @atomic
    def delete_post(self, post_id: int) -> None:
        post = self._reply_only(post_id)
        was_last = self._is_last(post)
        post.deleted_at, post.accepted = self.now(), False
        if was_last:
            self._reset_bump(self.topics[post.topic_id])

    @atomic
    def restore_post(self, post_id: int) -> None:
        self.posts[post_id].deleted_at = None

    @atomic
    def move_post(self, post_id: int, to_topic_id: int) -> None:
        """The post keeps its ID, and a notice takes over its old number."""
        post = self._reply_only(post_id)
        source, destination = self.topics[post.topic_id], self.topics[to_topic_id]
        if source is destination or post.deleted_at:
            raise ValueError(f"Post {post_id} is deleted, or is in topic {to_topic_id} already.")
        notice = self._add_notice(source, "split_topic", "<p>A post was merged into an existing topic.</p>")
        notice.post_number = post.post_number
        source.posts.remove(post)
        source.posts.sort(key=lambda each: each.post_number)
        post.topic_id, post.post_number = destination.id, _next_post_number(destination)
        post.accepted, post.reply_to_post_number = False, None
        destination.posts.append(post)
        destination.bumped_at = self.now()

    # Moderating topics

    @atomic
    def retitle(self, topic_id: int, title: str) -> None:
        self._revise(topic_id).title = title

    @atomic
    def retag(self, topic_id: int, tags: Iterable[str]) -> None:
        self._revise(topic_id).tags = list(tags)

    @atomic
    def recategorise(self, topic_id: int, category_id: int) -> None:
        self._revise(topic_id).category = self.categories[category_id]

    @atomic
    def close(self, topic_id: int, *, at: datetime | None = None) -> int:
        """Returns the ID of the notice that says so."""
        topic = self.topics[topic_id]
        topic.closed = True
        return self._add_notice(topic, "closed.enabled", at=at).id

    @atomic
    def pin(self, topic_id: int, *, globally: bool = True) -> None:
        topic = self.topics[topic_id]
        topic.pinned, topic.pinned_globally = True, globally

    @atomic
    def unlist(self, topic_id: int) -> None:
        self.topics[topic_id].listed = False

    @atomic
    def make_private(self, topic_id: int) -> None:
        self.topics[topic_id].category = None

    @atomic
    def make_public(self, topic_id: int, category_id: int = UNCATEGORIZED) -> None:
        self.topics[topic_id].category = self.categories[category_id]

    @atomic
    def delete_topic(self, topic_id: int) -> None:
        self.topics[topic_id].deleted_at = self.now()

    @atomic
    def restore_topic(self, topic_id: int) -> None:
        self.topics[topic_id].deleted_at = None

    # Bookkeeping

    @atomic
    def now(self) -> datetime:
        """The time to the millisecond, as the API shows it, and never the same twice."""
        moment = datetime.now(UTC)
        moment -= timedelta(microseconds=moment.microsecond % 1000)
        self._last_moment = max(moment, self._last_moment + timedelta(milliseconds=1))
        return self._last_moment

    def insert_topic(self, topic: Topic) -> None:
        if topic.id in self.topics:
            raise ValueError(f"There is already a topic {topic.id}.")
        self.topics[topic.id] = topic
        self.last_topic_id = max(self.last_topic_id, topic.id)

    def insert_post(self, post: Post) -> None:
        if post.id in self.posts:
            raise ValueError(f"There is already a post {post.id}.")
        self.topics[post.topic_id].posts.append(post)
        self.posts[post.id] = post
        insort(self.post_ids, post.id)
        self.last_post_id = max(self.last_post_id, post.id)

    def _add_notice(self, topic: Topic, action_code: str, cooked: str = "", at: datetime | None = None) -> Post:
        notice = self.posts[self.reply(topic.id, cooked, username="system", at=at, post_type=PostType.NOTICE)]
        notice.action_code = action_code
        return notice

    def _reply_only(self, post_id: int) -> Post:
        post = self.posts[post_id]
        if post.post_number == 1:
            raise ValueError(f"Post {post_id} opens topic {post.topic_id}; act on the topic instead.")
        return post

    def _is_last(self, post: Post) -> bool:
        return self.topics[post.topic_id].stream()[-1] is post

    def _revise(self, topic_id: int) -> Topic:
        topic = self.topics[topic_id]
        if self.behaviour.edits_bump and len(topic.stream()) == 1:
            topic.bumped_at = self.now()
        return topic

    def _reset_bump(self, topic: Topic) -> None:
        if self.behaviour.losing_last_reply_resets_bump:
            readable = [post for post in topic.stream() if post.post_type == PostType.REGULAR and not post.hidden]
            topic.bumped_at = readable[-1].created_at if readable else topic.created_at


def _next_post_number(topic: Topic) -> int:
    return topic.posts[-1].post_number + 1 if topic.posts else 1
