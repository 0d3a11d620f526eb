"""Two of Python's defaults that cost a pipeline of threads over large batches dearly."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Database drivers and zlib give up the GIL for every row, and would each time wait 5 ms to get it back.
_SWITCH_SECONDS = 0.0002
# A batch is a million small objects with no cycle among them, which the collector would search again and again.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


@contextmanager
def tuned_for_batches() -> Iterator[None]:
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)
