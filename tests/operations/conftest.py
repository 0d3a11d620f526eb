from contextlib import ExitStack

import pytest

from tests.operations.processes import Api, Program


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts programs as on a new machine, and leaves none of them running."""
    for name in ("PREFECT_HOME", "PREFECT_API_URL"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "TMPDIR"):
        (tmp_path / name.lower()).mkdir()
    with ExitStack() as programs:

        def start_program(*arguments, **options):
            own_folders = {"HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path / "tmpdir")}
            program = Program(tmp_path, *arguments, **own_folders | options)
            programs.callback(program.kill_family)
            return program

        yield start_program


@pytest.fixture
def api(prefect_api):
    return Api(prefect_api)
