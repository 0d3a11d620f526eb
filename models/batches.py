"""The records that pass from stage to stage: fetch, validate, enrich, load."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any

from threadsift.models.labels import Enrichment
from threadsift.models.threads import Thread

JsonObject = dict[str, Any]


class Source(StrEnum):
    TOPIC = "topic"  # asked for by its ID
    FEED = "feed"  # put together from the post feed and a list row
    DUMP = "dump"  # read from a saved file
    STORED = "stored"  # the raw copy, to be labelled again

    @property
    def is_live(self) -> bool:
        return self in (Source.TOPIC, Source.FEED)


class Outcome(StrEnum):
    """What became of a topic in a run. Each topic met has exactly one."""

    NEW = "new"
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    QUARANTINED = "quarantined"
    UNAVAILABLE = "unavailable"
    QUEUED = "queued"
    PRIVATE = "private"


@dataclass(frozen=True, slots=True)
class Document:
    """A topic in the shape of `/t/ID.json`, whatever its source. Nothing in `body` is trusted yet."""

    body: Any
    source: Source
    fetched_at: datetime | None = None  # when its first request was sent; a dump has no clock
    row_marker: str | None = None
    asked_id: int | None = None  # known apart from the body, except in a dump
    revision: int | None = None  # of the stored topic, for a raw copy


@dataclass(frozen=True, slots=True)
class Fields:
    """What threadsift stores of a document, as flat rows whose values may still be anything."""

    topic: JsonObject
    posts: list[JsonObject]


@dataclass(frozen=True, slots=True)
class Failure:
    expectation: str
    field: str
    value: str  # as JSON, shortened
    post_number: int | None = None

    def __str__(self) -> str:
        place = "" if self.post_number is None else f" in post {self.post_number}"
        return f"{self.field}{place} is {self.value} ({self.expectation})"


@dataclass(slots=True)
class Candidate:
    """A document on its way to the store. Each stage fills in more."""

    arrived: Document
    document: Document  # as it will be stored: merging with the stored topic can add to it
    fields: Fields
    topic_id: int | None
    content_hash: str
    summary_hash: str
    revision: int | None = None  # of the stored topic that it was compared with
    thread: Thread | None = None
    enrichment: Enrichment | None = None
    failures: list[Failure] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Miss:
    """A topic that a fetch did not bring."""

    topic_id: int
    reason: str
    at: datetime
    is_private: bool = False


class Batch:
    """Topics that pass the stages together. A stage moves each from one list to a later one.

    Not a dataclass, because Prefect would search one for futures, at seconds a batch.
    """

    def __init__(self, documents: list[Document] | None = None) -> None:
        self.documents = documents or []
        self.absent: list[Miss] = []  # the forum says that it has no such topic
        self.failed: list[Miss] = []  # no answer either way
        self.unchanged: list[Candidate] = []
        self.rejected: list[Candidate] = []
        self.valid: list[Candidate] = []
        self.repeated: list[Document] = []  # of a topic that the batch already holds; they wait for the next
        self.dropped: Counter[Outcome] = Counter()  # saved topics that are private, deleted or exact repeats
        self.whispers = 0
        self.stop: Exception | None = None  # why fetching must end, once what it brought is stored

    def release(self) -> None:
        """Prefect keeps a task's result for the whole run, so a stored batch lets go of its topics."""
        self.unchanged, self.rejected, self.valid, self.repeated = [], [], [], []
