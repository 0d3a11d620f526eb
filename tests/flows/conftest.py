import pytest


@pytest.fixture(autouse=True)
def _with_prefect(prefect_api):
    pass
