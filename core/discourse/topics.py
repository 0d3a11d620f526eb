"""One topic with all of its posts, or the forum's definite word that there is none."""

import json
import uuid

from threadsift.discourse.client import Client, Query
from threadsift.discourse.documents import (
    document_summary_hash,
    fields_of,
    member,
    posts_of,
    stream_of,
    with_posts,
)
from threadsift.discourse.errors import DisallowedError, FailedError, ForbiddenError, NotFoundError, RedirectedError
from threadsift.discourse.lists import TopicLists
from threadsift.discourse.privacy import is_deleted, is_private_message
from threadsift.models.batches import JsonObject
from threadsift.models.listings import Sighting
from threadsift.sequences import chunks
from threadsift.times import iso_time
from threadsift.values import DOCUMENT_LIMIT, MEGABYTE, whole_number

_POSTS_A_REQUEST = 100
_WITH_MARKDOWN = {"include_raw": "true"}
_WITNESSES = 3


class AbsentError(Exception):
    """The forum says, of this very topic, that it is not there for the public."""


class TopicReader:
    def __init__(self, client: Client, lists: TopicLists) -> None:
        self._client, self._lists = client, lists

    def read(self, sighting: Sighting) -> JsonObject:
        try:
            return self._read_fresh(sighting)
        except NotFoundError as error:
            raise AbsentError(str(error)) from None
        except DisallowedError as error:
            raise self._client.refusal(error) from None
        except ForbiddenError as error:
            if not self._can_read_another(sighting.topic_id):
                raise self._client.refusal(error) from None
            raise AbsentError("not public (HTTP 403)") from None

    def _read_fresh(self, sighting: Sighting) -> JsonObject:
        """Discourse caches a topic's URL for a minute, so the reply can be older than the row that led to it."""
        body = self._read_whole(sighting.topic_id, {})
        if not _differs(body, sighting):
            return body
        body = self._read_whole(sighting.topic_id, {"fresh": uuid.uuid4().hex[:8]})
        if _lacks_latest_post(body, sighting) and self._posts_after(sighting.topic_id, posts_of(body)):
            raise FailedError("the forum keeps sending a cached reply that lacks the latest post")
        return body  # then it is the sighting that is out of date

    def _read_whole(self, topic_id: int, query: Query) -> JsonObject:
        body = self._first_page(topic_id, query)
        if is_deleted(body):  # an admin's key still reads it
            raise AbsentError("deleted")
        posts, stream = posts_of(body), stream_of(body)
        if not posts or is_private_message(body):
            return body  # for validation to judge
        budget = _Budget()
        if stream is None:
            if not member(body["post_stream"], "isMegaTopic") and len(posts) >= _count(body):
                return body
            while more := self._posts_after(topic_id, posts):
                posts += budget.spend(more)
        else:
            wanted = [post_id for post_id in map(whole_number, stream) if post_id]
            if not _missing(wanted, posts):
                return body
            for post_ids in chunks(_missing(wanted, posts), _POSTS_A_REQUEST):
                posts += budget.spend(self._posts_by_id(topic_id, post_ids))
        return with_posts(body, posts, (post.get("id") for post in posts))

    def _first_page(self, topic_id: int, query: Query) -> JsonObject:
        try:
            body: JsonObject = self._client.get_json(f"/t/{topic_id}.json", "id", {**_WITH_MARKDOWN, **query})
            if whole_number(body["id"]) not in (topic_id, None):
                raise RedirectedError(f"the forum answered with topic {body['id']}")
        except RedirectedError:
            self._posts(topic_id, {})  # a deleted topic can redirect to a permalink; this route says "not found"
            raise
        return body

    def _posts_by_id(self, topic_id: int, post_ids: list[int]) -> list[JsonObject]:
        """Asks for the rest while any come, in case the forum caps a reply. Those that never do were deleted."""
        found: list[JsonObject] = []
        while (missing := _missing(post_ids, found)) and (posts := self._posts(topic_id, {"post_ids[]": missing})):
            if any(post.get("id") not in missing for post in posts):
                raise FailedError("the forum sent other posts than those asked for")
            found += posts
        return found

    def _posts_after(self, topic_id: int, posts: list[JsonObject]) -> list[JsonObject]:
        last = max(map(_number, posts), default=0)
        more = self._posts(topic_id, {"post_number": last, "asc": "true"})
        if more and max(map(_number, more)) <= last:
            raise FailedError(f"the topic's pages do not advance past post {last}")
        return [post for post in more if _number(post) > last]

    def _posts(self, topic_id: int, query: Query) -> list[JsonObject]:
        reply = self._client.get_json(f"/t/{topic_id}/posts.json", "post_stream", {**query, **_WITH_MARKDOWN})
        if reply.get("id", topic_id) != topic_id:
            raise FailedError("the forum answered with another topic's posts")
        return posts_of(reply)

    def _can_read_another(self, topic_id: int) -> bool:
        """A restricted topic gets the same 403 as a revoked key or a new login wall. Only a second topic tells."""
        others = [other for other in self._lists.first_page("created") if other != topic_id]
        for other in others[:_WITNESSES]:
            try:
                self._posts(other, {})
            except (NotFoundError, ForbiddenError):
                continue
            return True
        return not others


class _Budget:
    """Ends a topic that never does."""

    def __init__(self) -> None:
        self._left = DOCUMENT_LIMIT

    def spend(self, posts: list[JsonObject]) -> list[JsonObject]:
        self._left -= len(json.dumps(posts))
        if self._left < 0:
            raise FailedError(f"the topic is larger than the limit of {DOCUMENT_LIMIT // MEGABYTE} MB")
        return posts


def _differs(body: JsonObject, sighting: Sighting) -> bool:
    if not posts_of(body):
        return False
    if sighting.summary_hash is not None and sighting.summary_hash != document_summary_hash(body, fields_of(body)):
        return True
    return _lacks_latest_post(body, sighting)


def _lacks_latest_post(body: JsonObject, sighting: Sighting) -> bool:
    times = [iso_time(body.get("last_posted_at")), *(iso_time(post.get("created_at")) for post in posts_of(body))]
    latest = max(filter(None, times), default=None)
    return bool(latest and sighting.last_posted_at and latest < sighting.last_posted_at)


def _missing(post_ids: list[int], posts: list[JsonObject]) -> list[int]:
    held = {whole_number(post.get("id")) for post in posts}
    return [post_id for post_id in post_ids if post_id not in held]


def _number(post: JsonObject) -> int:
    return whole_number(post.get("post_number")) or 0


def _count(body: JsonObject) -> int:
    return whole_number(body.get("posts_count")) or 0
