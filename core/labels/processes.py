"""Labelling threads, in separate processes when there are many. No thread's failure reaches the others."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from functools import cache, partial

from loky import ProcessPoolExecutor, cpu_count

from threadsift.labels.labeller import enrich_many
from threadsift.labels.resolution.outcome import shipped_model
from threadsift.labels.rules.loading import load_rules
from threadsift.labels.text.cooked import read_cooked
from threadsift.models.batches import Labelling
from threadsift.models.listings import CategoryName
from threadsift.models.threads import Thread
from threadsift.sequences import chunks
from threadsift.tuning import collect_garbage_rarely

Overrides = Mapping[int, Mapping[str, str]]  # by topic ID, then by label

_POSTS_WORTH_PROCESSES = 1000  # starting the processes takes about as long as labelling this many
_THREADS_A_CHUNK = 100
_PROCESSES = 2  # more would only wait for the one process that validates and stores
_IDLE_SECONDS = 60
_KILLED = Labelling({}, error="a labelling process was killed, perhaps for lack of memory")


def label_threads(
    threads: Sequence[Thread], overrides: Overrides, rules_text: str | None, categories: Sequence[CategoryName]
) -> list[Labelling]:
    label = partial(_label_chunk, overrides=overrides, rules_text=rules_text, categories=categories)
    if cpu_count() == 1 or sum(len(thread.posts) for thread in threads) < _POSTS_WORTH_PROCESSES:
        return label(threads)
    labellings: list[Labelling] = []
    try:
        for chunk in _processes().map(partial(_after_clearing_up, label), chunks(threads, _THREADS_A_CHUNK)):
            labellings += chunk
    except BrokenExecutor:
        _processes.cache_clear()
    return labellings + [_KILLED] * (len(threads) - len(labellings))


def start_processes() -> None:
    """Ahead of their work, while a core is idle. They ignore Ctrl-C until they have loaded, or it prints tracebacks."""
    if cpu_count() > 1 and threading.current_thread() is threading.main_thread():
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            _processes().submit(int)  # any task starts them all
        finally:
            signal.signal(signal.SIGINT, handler)


def _after_clearing_up(label: Callable[[list[Thread]], list[Labelling]], threads: list[Thread]) -> list[Labelling]:
    gc.collect()  # the last chunk's replies refer to each other, and hold on to their posts
    return label(threads)


def _label_chunk(
    threads: Sequence[Thread], overrides: Overrides, rules_text: str | None, categories: Sequence[CategoryName]
) -> list[Labelling]:
    rules = load_rules(rules_text)
    try:
        return [Labelling(each.texts, each.labels) for each in enrich_many(threads, rules, overrides, categories)]
    except Exception as error:  # noqa: BLE001 - the copy never depends on the labeller
        if len(threads) > 1:  # one by one, to find the thread at fault
            return [each for thread in threads for each in _label_chunk([thread], overrides, rules_text, categories)]
        reason = f"labelling failed ({type(error).__name__}: {error})"
        return [Labelling(_readable_texts(threads[0]), error=reason[:300])]


def _readable_texts(thread: Thread) -> dict[int, str]:
    texts = {}
    for post in thread.posts:
        with suppress(Exception):
            texts[post.post_id] = "" if post.hidden else read_cooked(post.cooked).own
    return texts


@cache
def _processes() -> Executor:
    """One pool for all of Prefect's threads. loky's own reusable executor would start one for each."""
    pool: Executor = ProcessPoolExecutor(_PROCESSES, timeout=_IDLE_SECONDS, initializer=_begin, initargs=[os.getpid()])
    return pool


def _begin(parent_id: int) -> None:
    shipped_model()
    load_rules()
    collect_garbage_rarely()
    if os.name == "posix":
        os.nice(10)  # the one process that validates and stores is the narrowest point, and must never wait for a core
        threading.Thread(target=_end_with, args=[parent_id], daemon=True).start()
    signal.signal(signal.SIGINT, signal.default_int_handler)


def _end_with(parent_id: int) -> None:
    """A killed run cannot tell its processes to stop."""
    while os.getppid() == parent_id:
        time.sleep(1)
    os._exit(0)
