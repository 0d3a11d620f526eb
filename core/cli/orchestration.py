"""Running a flow from the command line."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from threadsift import settings
from threadsift.cli.console import ConsoleWatcher
from threadsift.progress import watched_by
from threadsift.store.database import Database


@contextmanager
def running_flows(*, create: bool = True) -> Iterator[None]:
    """Import flows only inside this block: Prefect reads its settings when it is first imported."""
    Database(settings.database_address(), create=create).close()  # a wrong address shows before Prefect starts
    os.environ.setdefault("PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS", "120")
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    with ConsoleWatcher() as watcher, watched_by(watcher):
        yield
