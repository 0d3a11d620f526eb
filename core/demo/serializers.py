"""The JSON that Discourse makes of topics, posts and categories."""

import html
import re
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from threadsift.demo.records import Category, Post, PostType, Topic, User, slugify

if TYPE_CHECKING:
    from threadsift.demo.forum import Forum

Json = dict[str, Any]

CHUNK_SIZE = 20
LIKE_ACTION = 2
HIDDEN_PLACEHOLDER = "<p>This post was flagged by the community and is temporarily hidden.</p>"


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(frozen=True)
class Serializer:
    """Shows one caller the forum, the way its era does."""

    forum: "Forum"
    admin: bool = False
    include_raw: bool = False

    def topic(self, topic: Topic, posts: list[Post]) -> Json:
        stream = topic.stream(admin=self.admin)
        people = list({post.author.id: self.user(post.author) for post in stream if post.author}.values())
        author = stream[0].author
        document = self._topic_basics(topic) | self._solutions(topic)
        document |= {
            "post_stream": {"posts": [self.post(post) for post in posts]},
            "highest_post_number": stream[-1].post_number,
            "user_id": author.id if author else None,
            "deleted_at": topic.deleted_at and timestamp(topic.deleted_at),
            "word_count": sum(post.cooked.count(" ") + 1 for post in stream),
            "chunk_size": CHUNK_SIZE,
            "participant_count": len(people),
            "details": {
                "created_by": author and self.user(author),
                "last_poster": stream[-1].author and self.user(stream[-1].author),
                "participants": people[:24],
            },
        }
        if document["posts_count"] >= self.forum.mega_topic_posts:
            document["post_stream"] |= {"isMegaTopic": True, "lastId": stream[-1].id}
        else:
            document["post_stream"]["stream"] = [post.id for post in stream]
            document["timeline_lookup"] = [[1, (datetime.now(UTC) - topic.created_at).days]]
        return document

    def row(self, topic: Topic) -> Json:
        counted = self.counted_posts(topic)
        author = counted[0].author
        return self._topic_basics(topic) | {
            "highest_post_number": counted[-1].post_number,
            "bumped": topic.bumped_at > topic.created_at,
            "bumped_at": timestamp(topic.bumped_at),
            "op_like_count": counted[0].likes,
            "last_poster_username": counted[-1].username,
            "has_accepted_answer": bool(topic.solutions()),
            "posters": [{"user_id": author.id, "description": "Original Poster", "extras": None}] if author else [],
        }

    def post(self, post: Post) -> Json:
        topic = self.forum.topics[post.topic_id]
        document = self._author(post.author) | {
            "id": post.id,
            "topic_id": topic.id,
            "topic_slug": topic.slug,
            "post_number": post.post_number,
            "post_type": int(post.post_type),
            "post_url": f"/t/{topic.slug}/{topic.id}/{post.post_number}",
            "created_at": timestamp(post.created_at),
            "updated_at": timestamp(post.updated_at),
            "reply_to_post_number": post.reply_to_post_number,
            "reply_count": 0,
            "quote_count": post.cooked.count('<aside class="quote'),
            "reads": topic.views // 3,
            "score": topic.views / 15 + 15 * post.likes,
            "actions_summary": [{"id": LIKE_ACTION, "count": post.likes}] if post.likes else [],
            "hidden": post.hidden,
            "user_deleted": post.user_deleted,
            "deleted_at": None,
            "wiki": False,
            "accepted_answer": post.accepted,
        }
        if post.action_code:
            document["action_code"] = post.action_code
        return document | self._text(post)

    def feed_post(self, post: Post) -> Json:
        topic = self.forum.topics[post.topic_id]
        return self.post(post) | {
            "topic_title": topic.title,
            "topic_html_title": html.escape(topic.title),
            "category_id": topic.category and topic.category.id,
        }

    def category(self, category: Category) -> Json:
        document = {
            "id": category.id,
            "name": category.name,
            "slug": category.slug,
            "read_restricted": category.restricted,
            "topic_url": category.about_topic_id
            and f"/t/{self.forum.topics[category.about_topic_id].slug}/{category.about_topic_id}",
        }
        return document | ({"parent_category_id": category.parent_id} if category.parent_id else {})

    def user(self, user: User) -> Json:
        avatar = f"/user_avatar/{self.forum.hostname}/{user.username}/{{size}}/{abs(user.id)}_2.png"
        return {"id": user.id, "username": user.username, "name": "", "avatar_template": avatar}

    def counted_posts(self, topic: Topic) -> list[Post]:
        """The posts behind a topic's counters, which can be fewer than its stream."""
        counts_notices = self.forum.behaviour.counts_notices
        return [post for post in topic.stream() if counts_notices or post.post_type != PostType.NOTICE]

    def _topic_basics(self, topic: Topic) -> Json:
        counted = self.counted_posts(topic)
        return {
            "id": topic.id,
            "title": topic.title,
            "fancy_title": html.escape(topic.title),
            "slug": topic.slug,
            "category_id": topic.category and topic.category.id,
            "tags": [self._tag(name) for name in topic.tags],
            "archetype": "private_message" if topic.is_message else "regular",
            "created_at": timestamp(topic.created_at),
            "last_posted_at": timestamp(max(post.created_at for post in counted)),
            "posts_count": len(counted),
            "reply_count": sum(post.reply_to_post_number is not None for post in counted),
            "like_count": sum(post.likes for post in counted),
            "views": topic.views,
            "visible": topic.listed,
            "closed": topic.closed,
            "archived": False,
            "pinned": topic.pinned,
            "pinned_globally": topic.pinned_globally,
        }

    def _tag(self, name: str) -> Json | str:
        if self.forum.behaviour.tags_are_objects:
            return {"id": zlib.crc32(name.encode(errors="replace")) % 100_000, "name": name, "slug": slugify(name)}
        return name

    def _solutions(self, topic: Topic) -> Json:
        solutions = [self.post(post) for post in topic.solutions()]
        if self.forum.behaviour.several_solutions:
            keys = ("id", "post_number", "topic_id", "username", "avatar_template", "created_at", "cooked")
            answers = [{key: post[key] for key in keys} | {"url": post["post_url"]} for post in solutions]
            return {"has_accepted_answer": bool(answers)} | ({"accepted_answers": answers} if answers else {})
        if not solutions:
            return {}
        answer = {key: solutions[0][key] for key in ("post_number", "username", "name")}
        return {"accepted_answer": answer | {"excerpt": _without_markup(solutions[0]["cooked"])[:300]}}

    def _author(self, user: User | None) -> Json:
        staff = bool(user and user.staff)
        return {
            "user_id": user and user.id,
            "username": user and user.username,
            "name": user and "",
            "avatar_template": user and self.user(user)["avatar_template"],
            "trust_level": user and (4 if staff else 1),
            "staff": staff,
            "moderator": staff,
            "admin": False,
        }

    def _text(self, post: Post) -> Json:
        if post.hidden and not self.admin:
            return {"cooked": HIDDEN_PLACEHOLDER, "cooked_hidden": True, "version": 1}
        text = {"cooked": post.cooked, "version": post.version}
        return text | ({"raw": post.raw or _without_markup(post.cooked)} if self.include_raw else {})


def _without_markup(cooked: str) -> str:
    return html.unescape(re.sub(r"<[^<>]*>", "", cooked))
