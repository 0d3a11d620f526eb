"""Running a flow from the command line."""

import atexit
import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache
from importlib import import_module

from threadsift.cli.rendering.console import ConsoleWatcher
from threadsift.runtime.expectations import read_expectations
from threadsift.runtime.hosting import api
from threadsift.runtime.hosting.local_server import LocalServer
from threadsift.runtime.interrupts import stopping_promptly
from threadsift.runtime.rules import read_rules
from threadsift.runtime.watchers import watched_by
from threadsift.settings import Settings, read_settings, using_settings
from threadsift.store.database import Database
from threadsift.tuning import collect_garbage_rarely

_DEFAULTS = {
    "PYTHONSAFEPATH": "1",  # no file in the working directory may pass for a module in the labelling processes
    "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",  # the watcher says what a person needs
    "PREFECT_LOGGING_INTERNAL_LEVEL": "CRITICAL",
    "PREFECT_CLIENT_MAX_RETRIES": "3",  # a quarter of a minute for a server that has gone, not a whole one
}
_UNRECORDED = {"PREFECT_LOGGING_TO_API_ENABLED": "false"}


def checked_settings(**options: str | None) -> Settings:
    """Shows a mistake at once, and not after Prefect has started or in every scheduled run."""
    settings = read_settings(**options)
    settings.key()
    read_rules(settings.rules)
    read_expectations(settings.expectations)
    return settings


@contextmanager
def running_flows(
    settings: Settings, *, create: bool = True, may_be_idle: bool = False, has_many_posts: bool = False
) -> Iterator[None]:
    """Import flows only inside this block: Prefect reads its settings when it is first imported."""
    logging.raiseExceptions = False  # or Prefect prints a line for each log that it cannot deliver
    with (
        stopping_promptly(),
        using_settings(settings),
        _prefect_api(settings.database_address, create, may_be_idle, has_many_posts),
        ConsoleWatcher() as watcher,
        watched_by(watcher),
    ):
        yield


@contextmanager
def _prefect_api(database: str, create: bool, may_be_idle: bool, has_many_posts: bool) -> Iterator[None]:
    """PREFECT_API_URL, or else the server of a running `serve`, or else a temporary one."""
    url = api.named_api() or api.served_api(api.prefect_home())
    server = None if url else _temporary_server()
    url = server.api_url if server else str(url)
    Database(database, create=create).close()  # a wrong address shows without a wait for Prefect
    is_named = url == api.named_api()
    with _environment(_DEFAULTS | (_UNRECORDED if server else {}) | dict(os.environ) | api.client_settings(url)):
        if has_many_posts:
            from threadsift.labels.processes import start_processes

            start_processes()
        api.load_prefect()
        if is_named:
            api.check_named_api(url)
        import_module("threadsift.flows.ingest")
        if not may_be_idle:  # otherwise the first batch with work loads it
            import_module("threadsift.validation.engine")
        collect_garbage_rarely()
        if server:
            server.wait_until_ready()
        with api.explaining_its_loss(url), nullcontext() if is_named else api.leaving_if_it_stops(url):
            yield


@cache
def _temporary_server() -> LocalServer:
    """It lasts as long as the process, since Prefect keeps its address and sends it the last events at exit."""
    server = LocalServer.temporary()
    atexit.register(server.stop)
    return server


@contextmanager
def _environment(variables: Mapping[str, str]) -> Iterator[None]:
    earlier = {name: os.environ.get(name) for name, value in variables.items() if os.environ.get(name) != value}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in earlier.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
