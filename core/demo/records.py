"""What a forum is made of, and who may see each part."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum


class PostType(IntEnum):
    REGULAR = 1
    MODERATOR = 2
    NOTICE = 3
    WHISPER = 4


@dataclass
class User:
    id: int
    username: str
    staff: bool = False


@dataclass
class Category:
    id: int
    name: str
    parent_id: int | None = None
    restricted: bool = False
    about_topic_id: int | None = None

    @property
    def slug(self) -> str:
        return slugify(self.name)


@dataclass(slots=True)
class Post:
    id: int
    topic_id: int
    post_number: int
    author: User | None  # None once the account is deleted
    cooked: str
    created_at: datetime
    updated_at: datetime
    raw: str | None = None
    post_type: int = PostType.REGULAR
    action_code: str | None = None
    reply_to_post_number: int | None = None
    version: int = 1
    likes: int = 0
    accepted: bool = False
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: datetime | None = None

    @property
    def username(self) -> str | None:
        return self.author.username if self.author else None

    def shown_to(self, *, admin: bool) -> bool:
        return self.deleted_at is None and (admin or self.post_type != PostType.WHISPER)


@dataclass(slots=True)
class Topic:
    id: int
    title: str
    category: Category | None  # None for a private message
    created_at: datetime
    bumped_at: datetime
    tags: list[str] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)  # in display order, deleted ones included
    views: int = 0
    fetched: bool = False
    listed: bool = True
    closed: bool = False
    pinned: bool = False
    pinned_globally: bool = False
    deleted_at: datetime | None = None

    @property
    def slug(self) -> str:
        return slugify(self.title)

    @property
    def is_message(self) -> bool:
        return self.category is None

    @property
    def is_about(self) -> bool:
        return self.category is not None and self.category.about_topic_id == self.id

    @property
    def is_public(self) -> bool:
        return self.deleted_at is None and self.category is not None and not self.category.restricted

    def stream(self, *, admin: bool = False) -> list[Post]:
        return [post for post in self.posts if post.shown_to(admin=admin)]

    def solutions(self) -> list[Post]:
        return [post for post in self.stream() if post.accepted]

    def listed_for(self, *, admin: bool) -> bool:
        if admin:
            return self.deleted_at is None and not self.is_message
        return self.is_public and self.listed


def slugify(name: str) -> str:
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")
    return "topic" if not slug or slug.isdigit() else slug
