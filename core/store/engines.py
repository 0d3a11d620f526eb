"""From a database's address to a SQLAlchemy engine."""

import json
import os
import re
import sqlite3
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from threadsift.errors import NoCopyError, StorageError, UsageError
from threadsift.locations import typed_path

OLDEST_SQLITE = (3, 35)  # the first with RETURNING and MATERIALIZED
_ADDRESS_FORMS = "Give a file's path, sqlite:///PATH or postgresql://USER@HOST/NAME."
# Taken for a file's name, such an address would be printed with its password, and a new copy would be started there.
_MISTYPED_URL = re.compile(r"(?i)\A\W*(postgres\w*|sqlite\d?)(\+\w+)?([:;]|//)|(?<!\A[a-z]):.*@|\b(password|dbname) *=")


def database_url(address: str) -> URL:
    """No message repeats the address, as any part of a mistyped one may be its password."""
    if "://" not in address and not _MISTYPED_URL.search(address):
        return _sqlite_url(address)
    try:
        url = make_url(address.encode().decode())  # bytes in another encoding than the locale's cannot be sent
    except (ArgumentError, ValueError):
        raise UsageError(f"The database's address cannot be read. {_ADDRESS_FORMS}") from None
    backend = url.get_backend_name().lower()
    if backend == "sqlite" and url.database and not url.host and not _MISTYPED_URL.search(url.database):
        return _sqlite_url(url.database)
    if backend not in ("postgres", "postgresql"):
        raise UsageError(f"This {backend}:// address names no database to use. {_ADDRESS_FORMS}")
    printed = f"{url.username}/{url.host}/{url.database}{''.join(url.query)}"
    if re.search("[;=]|/.*@|/.*/.*:", printed):
        raise UsageError(f"The database's address has a sign out of place. In a password, @ is %40. {_ADDRESS_FORMS}")
    return url.set(drivername="postgresql+psycopg")


def database_file(address: str) -> Path | None:
    """None for Postgres."""
    url = database_url(address)
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def _sqlite_url(path: str) -> URL:
    if path == ":memory:":
        raise UsageError(f"An in-memory database would lose the copy. {_ADDRESS_FORMS}")
    return URL.create("sqlite", database=str(typed_path(path).absolute()))


def is_read_only(file: Path) -> bool:
    """SQLite writes to the folder too. The modes count even for root, whom the system would let write anyway."""
    places = (file, file.resolve().parent)
    return file.exists() and not all(os.access(place, os.W_OK) and place.stat().st_mode & 0o222 for place in places)


def sqlite_engine(file: Path, *, create: bool, busy_seconds: float) -> Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and threadsift needs 3.35 or later. "
            "Use a Python with a newer one, such as uv's or conda's, or use Postgres."
        )
    if file.is_dir():
        raise UsageError(f"{file} is a folder. Name a database's file, such as {file / 'threadsift.db'}.")
    if create:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists() and not os.access(file.parent, os.W_OK):
            raise StorageError(f"Cannot make a database in {file.parent}, which this user may not write to.")
    elif not file.exists():
        raise NoCopyError(f"There is no database at {file}. Run `threadsift sync` first, or name one with --db.")
    if is_read_only(file):
        return read_only_engine(file, busy_seconds)
    # isolation_level=None stops the driver from beginning transactions: `Database.write` does.
    # Each length of an IN list is another statement, and a cache of those grows by 100 MB in a long run.
    options = {"timeout": busy_seconds, "isolation_level": None, "cached_statements": 0}
    engine = _engine(_sqlite_url(str(file)), connect_args=options)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA synchronous = NORMAL")  # with WAL, a power cut loses only the last commits
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def read_only_engine(file: Path, busy_seconds: float) -> Engine:
    def connect() -> sqlite3.Connection:
        """Even a reader makes a log beside the file, unless it is told that the file is at rest. One with no log is."""
        at_rest = not any(Path(f"{file.resolve()}-{log}").exists() for log in ("wal", "journal"))
        address = f"{file.as_uri()}?mode=ro&immutable={at_rest:d}"
        return sqlite3.connect(address, busy_seconds, uri=True, isolation_level=None, check_same_thread=False)

    return _engine(_sqlite_url(str(file)), creator=connect, poolclass=NullPool)


def postgres_engine(url: URL) -> Engine:
    defaults = {"connect_timeout": "10", "application_name": "threadsift"}
    required = {
        "client_encoding": "utf8",
        "prepare_threshold": None,  # behind PgBouncer, the next transaction may get another session
    }
    options = {name: value for name, value in defaults.items() if name not in url.query} | required
    try:
        return _engine(url, pool_pre_ping=True, connect_args=options)
    except ArgumentError as error:
        raise UsageError(f"An option in the database's address is wrong. {error}.") from None


def _engine(url: URL, **options: Any) -> Engine:
    readable_json = partial(json.dumps, ensure_ascii=False)
    return create_engine(url, json_serializer=readable_json, hide_parameters=True, **options)
