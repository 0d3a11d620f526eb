import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from loky import cpu_count

from tests.builders import post, store, topic
from tests.mirror import stored_ids
from threadsift.labels.processes import _processes, start_processes

pytestmark = pytest.mark.skipif(cpu_count() == 1, reason="one core labels without processes")

LABEL_AND_WAIT = """
import sys
from tests.flows.test_labelling_processes import large_batch, store
from threadsift.store.database import Database
store(Database(sys.argv[1]), large_batch(1))
print("labelled", flush=True)
input()
"""


def large_batch(first_id):
    return [topic(topic_id, *[post()] * 10) for topic_id in range(first_id, first_id + 100)]


def labelling_processes(parent_id=None):
    children = [child for child in psutil.Process(parent_id).children() if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in children if "LokyProcess" in " ".join(child.cmdline())]


def test_threads_share_one_set_of_processes(sqlite):
    store(sqlite, large_batch(1))
    first = labelling_processes()

    with ThreadPoolExecutor() as another_thread:
        another_thread.submit(store, sqlite, large_batch(101)).result()

    assert first
    assert labelling_processes() == first


def test_processes_started_ahead_are_the_ones_that_label(sqlite):
    _processes().shutdown()  # those of earlier tests
    _processes.cache_clear()
    start_processes()
    started = labelling_processes()

    assert store(sqlite, large_batch(1)).counts["labels_pending"] == 0
    assert len(started) == 2
    assert labelling_processes() == started


def test_a_killed_process_leaves_labels_pending_and_the_next_batch_gets_new_ones(sqlite):
    store(sqlite, large_batch(1))
    for process in labelling_processes():
        process.kill()

    pending = [store(sqlite, large_batch(first_id)).counts["labels_pending"] for first_id in (101, 201)]

    assert pending == [100, 0]
    assert len(stored_ids(sqlite)) == 300


@pytest.mark.slow
def test_the_processes_end_with_a_killed_run(tmp_path):
    command = [sys.executable, "-c", LABEL_AND_WAIT, tmp_path / "killed.db"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        assert run.stdout.readline() == "labelled\n"
        processes = labelling_processes(run.pid)
        run.kill()

    _, left = psutil.wait_procs(processes, timeout=15)

    assert processes
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []
