import pytest

from threadsift.analysis.report.figures import compute_figures
from threadsift.store.selection import Selection


@pytest.fixture
def figures_of(database):
    def compute(**filters):
        with database.read() as connection:
            return compute_figures(connection, Selection(**filters), database.now())

    return compute
