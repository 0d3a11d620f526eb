"""A live forum, with what a run learns about it once: robots.txt, categories and the sitemap."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cached_property

from threadsift.discourse.client import Client
from threadsift.discourse.errors import FailedError
from threadsift.discourse.feed import Feed, FeedUnavailableError
from threadsift.discourse.lists import LATEST, TopicLists, category_path
from threadsift.discourse.site import fetch_categories
from threadsift.discourse.sitemap import sitemap_topic_ids
from threadsift.discourse.topics import TopicReader
from threadsift.models.listings import CategoryName
from threadsift.store.forums import ForumStore
from threadsift.values import whole_number

_CACHED_FOR = timedelta(days=1)


class Remote:
    def __init__(self, store: ForumStore, client: Client) -> None:
        self.store, self.client = store, client
        self.lists = TopicLists(client)
        self.feed = Feed(client)
        self.topics = TopicReader(client, self.lists)
        self._categories_sought: set[int] = set()

    def introduce(self) -> None:
        """Read robots.txt and the categories, unless today's are stored."""
        record = self.store.record()
        robots = record.robots
        if self._is_old(record.robots_at):
            robots = self.client.fetch_robots()
            self.store.remember(robots=robots, robots_at=self.store.now())
        self.client.obey(robots)
        if self._is_old(record.categories_at):
            self.store.save_categories(fetch_categories(self.client))

    def categories(self, expected: Iterable[object] = ()) -> dict[int, CategoryName]:
        """Fetched anew if one of the expected IDs is unknown, though only once for any ID."""
        known = self.store.categories()
        wanted = {category_id for category_id in map(whole_number, expected) if category_id}
        if unknown := wanted - known.keys() - self._categories_sought:
            self._categories_sought |= unknown
            self.store.save_categories(fetch_categories(self.client))
            return self.store.categories()
        return known

    @cached_property
    def sitemap(self) -> set[int] | None:
        """The listed topics' IDs, or None on a forum that has no sitemap."""
        try:
            return sitemap_topic_ids(self.client)
        except FailedError as error:
            self.client.warn(f"The sitemap cannot be read ({error}), so every list is read instead.")
            return self._ids_in_lists()

    def listed_topic_ids(self) -> set[int]:
        return self._ids_in_lists() if self.sitemap is None else self.sitemap

    def _ids_in_lists(self) -> set[int]:
        listed = set(self.lists.all_ids(LATEST))
        categories = self.categories()
        for category_id in categories:
            path = category_path(category_id, categories)
            newest = self.lists.first_page("created", path).keys()
            # A category's own list also holds its "About" topic. Any more that `/latest` lacks mean a mute.
            listed |= set(self.lists.all_ids(path)) if len(newest - listed) > 1 else newest
        return listed

    def highest_topic_id(self) -> int:
        """A split-off topic has a new ID and an old date, and a muted one is in no list, so several places are read."""
        seen = [*(self.sitemap or ()), *self.lists.first_page("created"), *self.lists.first_page("activity")]
        with suppress(FeedUnavailableError):
            seen += [post["topic_id"] for post in self.feed.newest().posts]
        return max(seen, default=0)

    def _is_old(self, moment: datetime | None) -> bool:
        return moment is None or self.store.now() - moment > _CACHED_FOR
