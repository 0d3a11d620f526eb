"""Many rows to Postgres in one statement, as a JSON parameter.

A statement for each row takes twice the CPU time, since none is prepared, for the sake of PgBouncer.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from sqlalchemy import JSON, Column, LargeBinary, Select, Text, bindparam, cast, column, func, select

from threadsift.sequences import chunks

_ROWS_A_STATEMENT = 500
_ROWS = TypeAdapter(list[Any], config=ConfigDict(ser_json_bytes="hex"))


def select_from_json(fields: Sequence[Column[Any]]) -> Select[Any]:
    """Given one of `json_parameters`, it selects those rows, with the names and types of `fields`."""
    binary = {field.name for field in fields if isinstance(field.type, LargeBinary)}
    sent = (column(field.name, Text if field.name in binary else field.type) for field in fields)
    # Sent as bytes, since one emoji would make a string of them four times as large.
    records = func.json_to_recordset(cast(func.convert_from(bindparam("rows", type_=LargeBinary), "UTF8"), JSON))
    received = records.table_valued(*sent).render_derived(with_types=True)
    return select(*(func.decode(field, "hex") if field.name in binary else field for field in received.c))


def json_parameters(rows: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, bytes]]:
    for some_rows in chunks(rows, _ROWS_A_STATEMENT):
        yield {"rows": _ROWS.dump_json(some_rows)}
