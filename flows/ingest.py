"""The one way into the database: fetch, validate, enrich, load."""

from collections import deque
from collections.abc import Callable
from typing import Protocol, TypeVar

from prefect.futures import PrefectFuture

from threadsift.models.batches import Batch
from threadsift.stages.reading import raw_copies
from threadsift.store.loading import Loaded
from threadsift.tasks.process import enrich, load, validate
from threadsift.tasks.run import Run


class BatchSource(Protocol):
    def has_more(self) -> bool: ...


S = TypeVar("S", bound=BatchSource)


def ingest(run: Run, fetch: Callable[[Run, S], Batch], source: S) -> None:
    """Fetches the next batch while the last is processed. No more are held, so memory stays flat."""
    loads: deque[PrefectFuture[Loaded]] = deque()
    stop = None
    try:
        while not stop and source.has_more():
            batch = fetch(run, source)
            stop = batch.stop
            loads.append(_process(run, batch, after=list(loads)))
            if len(loads) > 1:
                _follow_up(run, loads.popleft().result())
        while loads:
            _follow_up(run, loads.popleft().result())
    finally:
        for unfinished in loads:  # whatever went wrong, what was fetched is still stored
            unfinished.wait()
    if stop:
        raise stop


def _process(run: Run, batch: Batch, after: list[PrefectFuture[Loaded]]) -> PrefectFuture[Loaded]:
    valid = validate.submit(run, batch)
    labelled = enrich.submit(run, valid)  # type: ignore[call-overload]
    return load.submit(run, labelled, wait_for=after)  # type: ignore[call-overload,no-any-return]


def _follow_up(run: Run, loaded: Loaded) -> None:
    """Topics that another write overtook go round again, and those that lost a post are labelled anew."""
    while documents := loaded.again + raw_copies(run.store, sorted(loaded.bereft)):
        loaded.again = []
        loaded = _process(run, Batch(documents), after=[]).result()
