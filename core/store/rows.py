"""A labelled topic as rows of its tables."""

from dataclasses import asdict, dataclass

from threadsift.models.batches import Candidate, JsonObject
from threadsift.models.threads import Post, Thread
from threadsift.store.schema import pack
from threadsift.text import storable

_TOPIC_COLUMNS = [name for name in Thread.__slots__ if name != "posts"]


@dataclass(frozen=True)
class TopicRows:
    candidate: Candidate
    topic_id: int
    topic: JsonObject
    raw: JsonObject
    label: JsonObject
    posts: list[JsonObject]


def rows_of(candidate: Candidate, forum_id: int) -> TopicRows:
    thread, enrichment, document = candidate.thread, candidate.enrichment, candidate.document
    assert thread is not None
    assert enrichment is not None
    key = {"forum_id": forum_id, "topic_id": thread.topic_id}
    bookkeeping = {
        "content_hash": candidate.content_hash,
        "summary_hash": candidate.summary_hash,
        "row_marker": document.row_marker,
        "checked_at": document.fetched_at,
        "gone_at": None,
    }
    return TopicRows(
        candidate,
        thread.topic_id,
        topic=key | {name: getattr(thread, name) for name in _TOPIC_COLUMNS} | bookkeeping,
        raw=key | {"document": pack(document.body)},
        label=key | asdict(enrichment.labels) | {"stale": False},
        posts=[
            {name: getattr(post, name) for name in Post.__slots__}
            | key
            | {"text": storable(enrichment.texts[post.post_id]), "gone_at": None}
            for post in thread.posts
        ],
    )
