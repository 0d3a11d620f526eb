"""A verdict on each topic of a batch, from the three suites."""

import json
import threading
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from threadsift.models.batches import Candidate, Failure, JsonObject
from threadsift.models.labels import NO_ERROR, RESOLUTIONS, RESOLVED, RESOLVER_ROLES, Labels
from threadsift.models.threads import Post, Thread
from threadsift.validation.settling import settle
from threadsift.validation.suites import TYPE_EXPECTATION, load_suite
from threadsift.values import whole_number

_EARLIEST_TIME = datetime(1980, 1, 1, tzinfo=UTC)  # forums import mailing lists that are decades old
_CLOCK_SLACK = timedelta(days=2)
_VALUE_SHOWN = 120

OwnedRows = Sequence[tuple[Candidate, JsonObject]]


class Scorecard:
    """For a whole run, how many rows each expectation saw and how many failed it."""

    def __init__(self) -> None:
        self.checked: Counter[tuple[str, str, str]] = Counter()  # by suite, expectation and field
        self.failed: Counter[tuple[str, str, str]] = Counter()
        self._counting = threading.Lock()

    def add(self, suite: str, expectation: str, field: str, *, checked: int, failed: int) -> None:
        with self._counting:
            self.checked[suite, expectation, field] += checked
            self.failed[suite, expectation, field] += failed


def check_documents(candidates: Sequence[Candidate], scorecard: Scorecard) -> None:
    """Give each candidate its `thread`, or its `failures`."""
    times = {"earliest_time": _EARLIEST_TIME, "latest_time": datetime.now(UTC) + _CLOCK_SLACK}
    topics = _check("topics", [(candidate, candidate.fields.topic) for candidate in candidates], times, scorecard)
    post_rows = [(c, post | {"document": number}) for number, c in enumerate(candidates) for post in c.fields.posts]
    posts = iter(_check("posts", post_rows, times, scorecard))
    for candidate, topic in zip(candidates, topics, strict=True):
        own_posts = [next(posts) for _ in candidate.fields.posts]
        candidate.thread = None if candidate.failures else _thread(topic, own_posts)


def check_labels(
    candidates: Sequence[Candidate], error_classes: Collection[str], fix_kinds: Collection[str], scorecard: Scorecard
) -> None:
    allowed = {
        "error_classes": list(error_classes),
        "fix_kinds": list(fix_kinds),
        "resolutions": list(RESOLUTIONS),
        "resolver_roles": list(RESOLVER_ROLES),
    }
    rows = [(c, _label_row(c.enrichment.labels, c.thread)) for c in candidates if c.enrichment and c.thread]
    _check("labels", rows, allowed, scorecard)


def _check(name: str, rows: OwnedRows, parameters: Mapping[str, Any], scorecard: Scorecard) -> list[JsonObject]:
    """Add each failure to the row's candidate, and return the rows with their types settled."""
    if not rows:
        return []
    from threadsift.validation.engine import failing_rows

    def record(expectation: str, field: str, positions: Sequence[int]) -> None:
        scorecard.add(name, expectation, field, checked=len(rows), failed=len(positions))
        for candidate, row in (rows[position] for position in positions):
            failure = Failure(expectation, field, _shown(row[field]), whole_number(row.get("post_number")))
            candidate.failures.append(failure)

    suite = load_suite(name)
    settled = [settle(row, suite.column_types) for _, row in rows]
    mistyped = {position: columns for position, (_, columns) in enumerate(settled) if columns}
    for column in suite.column_types:
        record(TYPE_EXPECTATION, column, [position for position, columns in mistyped.items() if column in columns])
    typed = [row for row, _ in settled]
    for expectation, positions in failing_rows(suite, typed, parameters):
        field = _field(expectation["kwargs"])
        # A mistyped value was made null, which is no second fault.
        record(expectation["type"], field, [at for at in positions if field not in mistyped.get(at, ())])
    return typed


def _field(kwargs: JsonObject) -> str:
    return str(kwargs.get("column") or kwargs.get("column_A") or kwargs["column_list"][0])


def _shown(value: Any) -> str:
    shown = "an object" if isinstance(value, dict) else json.dumps(value, default=str)
    return shown if len(shown) <= _VALUE_SHOWN else f"{shown[:_VALUE_SHOWN]}..."


def _thread(topic: JsonObject, posts: list[JsonObject]) -> Thread:
    ordered = sorted((Post(**_given(post, Post.__slots__)) for post in posts), key=lambda post: post.post_number)
    return Thread(**{"posts_count": len(ordered), **_given(topic, Thread.__slots__), "posts": tuple(ordered)})


def _given(row: JsonObject, names: Sequence[str]) -> JsonObject:
    return {name: row[name] for name in names if row[name] is not None}


def _label_row(labels: Labels, thread: Thread) -> JsonObject:
    posts = {post.post_number: post for post in thread.posts}
    resolving = posts.get(labels.resolving_post_number or 0)
    resolved = labels.resolution in RESOLVED
    return {name: getattr(labels, name) for name in Labels.__slots__} | {
        "resolved": resolved,
        "has_resolving_post": labels.resolving_post_number is not None,
        "resolving_post_found": resolving and resolving.post_number,
        "resolving_post_at": resolving and resolving.created_at,
        "likely_answer_found": labels.likely_answer_post_number if labels.likely_answer_post_number in posts else None,
        "has_fix_kind": True if labels.fix_kind else None,
        "may_have_fix_kind": resolved and labels.error_class != NO_ERROR,
    }
