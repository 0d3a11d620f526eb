"""The tables as SQLAlchemy Core objects, and the statements that all writers share."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite

from threadsift.models.tables import metadata
from threadsift.sequences import chunks
from threadsift.store.json_rows import json_parameters, select_from_json

audit_draw = metadata.tables["audit_draw"]
audit_sample = metadata.tables["audit_sample"]
audit_verdict = metadata.tables["audit_verdict"]
backlog = metadata.tables["backlog"]
category = metadata.tables["category"]
change = metadata.tables["change"]
change_set = metadata.tables["change_set"]
covered_range = metadata.tables["covered_range"]
feed_cursor = metadata.tables["feed_cursor"]
former_address = metadata.tables["former_address"]
forum = metadata.tables["forum"]
label = metadata.tables["label"]
label_override = metadata.tables["label_override"]
pace = metadata.tables["pace"]
post = metadata.tables["post"]
post_link = metadata.tables["post_link"]
quarantine = metadata.tables["quarantine"]
raw_topic = metadata.tables["raw_topic"]
run = metadata.tables["run"]
staged_post = metadata.tables["staged_post"]
sync_mark = metadata.tables["sync_mark"]
topic = metadata.tables["topic"]
uncovered_category = metadata.tables["uncovered_category"]

_IDS_A_STATEMENT = 5000  # both databases cap a statement's parameters


def upsert(
    connection: Connection,
    table: Table,
    rows: Sequence[Mapping[str, Any]],
    merge: Callable[[Any], dict[str, Any]] = lambda _incoming: {},
) -> None:
    """Insert the rows or update those that exist. `merge` overrides how single columns are updated."""
    if not rows:
        return
    key_of = itemgetter(*table.primary_key.columns.keys())
    last_of_each = list({key_of(row): row for row in rows}.values())  # Postgres changes a row once in a statement
    statement = _insert(connection, table, rows[0])
    incoming = statement.excluded
    changes = {name: incoming[name] for name in rows[0] if name not in table.primary_key.columns} | merge(incoming)
    _execute(connection, statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes), last_of_each)


def insert_missing(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        _execute(connection, _insert(connection, table, rows[0]).on_conflict_do_nothing(), rows)


def among(column: Any, forum_id: int, values: Iterable[Any]) -> Iterator[ColumnElement[bool]]:
    """Conditions that together select the forum's rows with these values, each small enough for one statement."""
    for chunk in chunks(values, _IDS_A_STATEMENT):
        yield (column.table.c.forum_id == forum_id) & column.in_(chunk)


def delete_among(connection: Connection, column: Any, forum_id: int, values: Iterable[Any]) -> None:
    for chosen in among(column, forum_id, values):
        connection.execute(column.table.delete().where(chosen))


def _insert(connection: Connection, table: Table, names: Iterable[str]) -> postgresql.Insert | sqlite.Insert:
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    fields = [table.c[name] for name in names]
    return postgresql.insert(table).from_select(fields, select_from_json(fields))


def _execute(connection: Connection, insert: Insert, rows: Sequence[Mapping[str, Any]]) -> None:
    for parameters in [rows] if connection.dialect.name == "sqlite" else json_parameters(rows):
        connection.execute(insert, parameters)
