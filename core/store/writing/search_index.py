"""Keeps the full-text index in step with the topics.

A thread is one document, so that a query's words may be spread over its title, question and replies.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, func, select, text

from threadsift.models.threads import PostType
from threadsift.sequences import chunks
from threadsift.store.full_text import plain_words, search_part, search_words, unaccented
from threadsift.store.schema import post, topic

# A tsvector holds 1 MB and 16,383 word positions. A longer thread is indexed in parts, each with the title.
PART_CHARACTERS = 30_000
_TITLE_CHARACTERS = 1000
_TOPICS_AT_ONCE = 500


class _Part(NamedTuple):
    topic_id: int
    title: str
    body: str


def reindex(connection: Connection, forum_id: int, topic_ids: Collection[int]) -> None:
    """Index these topics as they are now stored, and drop those that are gone."""
    add = _add_in_sqlite if connection.dialect.name == "sqlite" else _add_in_postgres
    for some_ids in chunks(topic_ids, _TOPICS_AT_ONCE):
        _remove(connection, forum_id, some_ids)
        if parts := list(_stored_parts(connection, forum_id, some_ids)):
            add(connection, forum_id, parts)


def erase_remnants(connection: Connection) -> None:
    """Leave no word of a removed text in SQLite's index. Postgres builds its own anew when it rewrites the table."""
    connection.execute(text("INSERT INTO search_words (search_words) VALUES ('optimize')"))


def _stored_parts(connection: Connection, forum_id: int, topic_ids: Collection[int]) -> Iterator[_Part]:
    shown_posts = (
        select(post.c.topic_id, post.c.text)
        .where(post.c.forum_id == forum_id, post.c.topic_id.in_(topic_ids), post.c.gone_at.is_(None))
        .where(~post.c.hidden, post.c.post_type != PostType.NOTICE)
        .order_by(post.c.topic_id, post.c.post_number)
    )
    texts = defaultdict(list)
    for topic_id, post_text in connection.execute(shown_posts):
        texts[topic_id].append(post_text)
    titles = select(topic.c.topic_id, topic.c.title).where(
        topic.c.forum_id == forum_id, topic.c.topic_id.in_(topic_ids), topic.c.gone_at.is_(None)
    )
    for topic_id, title in connection.execute(titles):
        for body in _split("\n".join(texts[topic_id])):
            yield _Part(topic_id, title[:_TITLE_CHARACTERS], body)


def _split(body: str) -> Iterator[str]:
    """Cut at a line's end where one is near, else between words."""
    start = 0
    while (limit := start + PART_CHARACTERS) < len(body):
        breaks = (body.rfind(gap, limit - PART_CHARACTERS // 4, limit) for gap in "\n ")
        end = next((place for place in breaks if place >= 0), limit)
        yield body[start:end]
        start = end
    yield body[start:]


def _remove(connection: Connection, forum_id: int, topic_ids: Collection[int]) -> None:
    old = (search_part.c.forum_id == forum_id) & search_part.c.topic_id.in_(topic_ids)
    if connection.dialect.name == "sqlite":
        connection.execute(search_words.delete().where(search_words.c.rowid.in_(select(search_part.c.id).where(old))))
    connection.execute(search_part.delete().where(old))


def _add_in_sqlite(connection: Connection, forum_id: int, parts: list[_Part]) -> None:
    first_id = (connection.scalar(select(func.max(search_part.c.id))) or 0) + 1
    numbered = list(enumerate(parts, first_id))
    connection.exec_driver_sql(
        "INSERT INTO search_part (id, forum_id, topic_id) VALUES (?, ?, ?)",
        [(part_id, forum_id, part.topic_id) for part_id, part in numbered],
    )
    connection.exec_driver_sql(
        "INSERT INTO search_words (rowid, title, body) VALUES (?, ?, ?)",
        [(part_id, unaccented(part.title), unaccented(part.body)) for part_id, part in numbered],
    )


def _add_in_postgres(connection: Connection, forum_id: int, parts: list[_Part]) -> None:
    connection.exec_driver_sql(
        "INSERT INTO search_part (forum_id, topic_id, title, words) "
        "SELECT %s, topic_id, weighted, weighted || to_tsvector('search_english', body) "
        "FROM unnest(%b::bigint[], %b::text[], %b::text[]) AS part (topic_id, title, body), "
        "setweight(to_tsvector('search_english', title), 'A') AS weighted",
        (
            forum_id,
            [part.topic_id for part in parts],
            [" ".join(plain_words(part.title)) for part in parts],
            [" ".join(plain_words(part.body)) for part in parts],
        ),
    )
