from datetime import UTC, datetime, timedelta, timezone

from sqlalchemy import select

from threadsift.store.forums import ForumStore
from threadsift.store.schema import audit_verdict, insert_missing, pace, raw_topic, staged_post, upsert

AWKWARD_TEXT = "quotes \" ' \\ \\u0000 %s :rows {a,b} NULL \t\r\n\x01 显存 🙂"
TIMES = [datetime(1, 1, 2, tzinfo=UTC), datetime(2026, 1, 31, 9, 30, 0, 123456, timezone(timedelta(hours=5.5)))]


def written(store, write, table, rows):
    with store.write() as connection:
        write(connection, table, [{"forum_id": store.id} | row for row in rows])
        stored = connection.execute(select(*(table.c[name] for name in rows[0])).order_by(*table.primary_key))
        return [row._asdict() for row in stored]


def test_values_of_every_type_are_stored_exactly(database):
    store = ForumStore(database, "http://127.0.0.1:9")
    verdicts = [
        {"topic_id": 1, "rater": "", "labels": {}, "note": None, "recorded_at": TIMES[0]},
        {"topic_id": 2**63 - 1, "rater": "1", "labels": {"a": AWKWARD_TEXT}, "note": AWKWARD_TEXT}
        | {"recorded_at": TIMES[1]},
    ]
    posts = [
        {"post_id": n, "topic_id": 1, "opens_topic": n == 1, "fetched_at": TIMES[1], "payload": payload}
        for n, payload in enumerate([b"", bytes(range(256))])
    ]
    times = [{"last_request_at": 1_790_000_000.123456, "paused_until": 0.1 + 0.2}]
    for table, rows in ((audit_verdict, verdicts), (staged_post, posts), (pace, times)):
        assert written(store, upsert, table, rows) == rows


def test_of_rows_with_one_key_an_upsert_keeps_the_last_and_an_insert_the_first(database):
    store = ForumStore(database, "http://127.0.0.1:9")
    rows = [{"topic_id": 1, "document": document} for document in (b"first", b"last")]
    assert written(store, insert_missing, raw_topic, rows) == rows[:1]
    assert written(store, upsert, raw_topic, rows) == rows[1:]


def test_more_rows_than_go_in_one_statement_are_all_stored(database):
    rows = [{"topic_id": n, "document": str(n).encode()} for n in range(1201)]
    assert written(ForumStore(database, "http://127.0.0.1:9"), upsert, raw_topic, rows) == rows
