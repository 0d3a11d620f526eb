from contextlib import ExitStack

import pytest

from threadsift.demo.server import ForumServer
from threadsift.store.database import Database


@pytest.fixture(autouse=True)
def _with_prefect(prefect_api):
    pass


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
    """For tests of what is asked of the forum, where the kind of database makes no difference."""
    with Database(str(tmp_path / "threads.db")) as database:
        yield database
