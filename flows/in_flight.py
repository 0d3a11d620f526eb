"""The batches that are on their way through the tasks. Only two are, so memory stays flat."""

import gc
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Self

from prefect.futures import PrefectFuture

from threadsift.models.batches import Enriched, Fetched, Loaded, Validated
from threadsift.runtime.run import Run
from threadsift.tasks.fetch import read_stored

_MOST_BATCHES = 2  # labelling one takes longer than storing the last and validating the next


class InFlight:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._batches: deque[tuple[PrefectFuture[Validated], PrefectFuture[Enriched], PrefectFuture[Loaded]]] = deque()
        self.to_refetch: frozenset[int] = frozenset()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Whatever went wrong, what was fetched is still stored."""
        for *_earlier, loaded in self._batches:
            loaded.wait()
            if loaded.state.is_completed():
                self._run.tally.add(loaded.result())

    def add(
        self, validated: PrefectFuture[Validated], enriched: PrefectFuture[Enriched], loaded: PrefectFuture[Loaded]
    ) -> None:
        self._batches.append((validated, enriched, loaded))

    def latest_load(self) -> list[PrefectFuture[Loaded]]:
        return [self._batches[-1][-1]] if self._batches else []

    def admit(self, source: Iterable[Fetched]) -> Iterator[Fetched]:
        """The source's batches, each once there is room, and among them any topics that must go round again."""
        for fetched in source:
            yield fetched
            if fetched.stop:
                raise fetched.stop
            while len(self._batches) >= _MOST_BATCHES:
                yield from self._finish_oldest()
                gc.collect()  # Prefect leaves a task's arguments in a reference cycle
        while self._batches:
            yield from self._finish_oldest()

    def _finish_oldest(self) -> list[Fetched]:
        validated, enriched, loaded = self._batches.popleft()
        validated.result()  # raises its error, where a later task would only say that it never ran
        enriched.result()
        result = loaded.result()
        self._run.tally.add(result)
        self.to_refetch |= result.to_refetch
        again = [*result.again]
        if result.to_relabel:
            again += read_stored(self._run.store, sorted(result.to_relabel)).documents
        return [Fetched(again)] if again else []
