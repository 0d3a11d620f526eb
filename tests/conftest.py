import os
import tempfile
from contextlib import ExitStack

import pytest

from tests.postgres import Postgres, find_binaries
from threadsift.demo.server import ForumServer
from threadsift.store.database import Database

NOWHERE = "http://127.0.0.1:9"


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path):
    """No test sees the developer's settings, their database, or the default forum, which is a real site."""
    for name in [name for name in os.environ if name.startswith("THREADSIFT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("THREADSIFT_FORUM", NOWHERE)
    monkeypatch.setenv("THREADSIFT_DB", str(tmp_path / "threads.db"))
    monkeypatch.setenv("THREADSIFT_RATE", "1000")
    monkeypatch.setenv("THREADSIFT_BACKOFF", "0.01")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def pytest_configure(config):
    """Prefect reads its settings on import, which collecting the tests brings about."""
    for name in [name for name in os.environ if name.startswith("PREFECT_API_")]:
        del os.environ[name]
    home = tempfile.TemporaryDirectory(prefix="threadsift-prefect-", ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    os.environ["PREFECT_HOME"] = home.name


@pytest.fixture(scope="session")
def prefect_server():
    from prefect.settings import get_current_settings
    from prefect.testing.utilities import prefect_test_harness

    with prefect_test_harness(server_startup_timeout=180):
        yield get_current_settings().api.url


@pytest.fixture
def prefect_api(prefect_server, monkeypatch):
    """A running Prefect server, for flows called here and for commands started from here."""
    monkeypatch.setenv("PREFECT_API_URL", prefect_server)
    return prefect_server


@pytest.fixture(scope="session")
def postgres():
    if not (binaries := find_binaries()):
        report = pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip
        report("Postgres is not installed: no initdb on PATH or under /usr/lib/postgresql")
    with Postgres(binaries) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def db_address(request, monkeypatch, own_settings):
    """An empty database of each kind in turn, which THREADSIFT_DB names."""
    if request.param == "postgres":
        monkeypatch.setenv("THREADSIFT_DB", request.getfixturevalue("postgres").new_database())
    return os.environ["THREADSIFT_DB"]


@pytest.fixture
def database(db_address):
    with Database(db_address) as opened:
        yield opened


@pytest.fixture
def serve(monkeypatch):
    """Serves a forum and makes it THREADSIFT_FORUM."""
    with ExitStack() as servers:

        def start(forum, **options):
            server = servers.enter_context(ForumServer(forum, **options))
            monkeypatch.setenv("THREADSIFT_FORUM", server.url)
            return server

        yield start


@pytest.fixture
def sqlite(tmp_path):
    """For tests in which the kind of database makes no difference."""
    with Database(str(tmp_path / "threads.db")) as database:
        yield database
