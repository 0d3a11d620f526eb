"""A whole-forum copy by threadsift, forum-dl and Perceval, from the same local forum."""

import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Callable
from pathlib import Path

from corpus import Topic, read_topics
from measuring import THREADSIFT, Bench, measure, row

from threadsift.demo.faults import Fault
from threadsift.demo.forum import Forum
from threadsift.demo.limits import DISCOURSE_LIMITS
from threadsift.demo.server import ForumServer

PEERS = {"forum-dl": ("forum-dl", "pydantic<2"), "perceval": ("perceval",)}
PACE = 3  # requests a second
PACED_TOPICS = 200

Command = Callable[[str], list[object]]


def peers(bench: Bench) -> None:
    forum_dl, perceval = (_install(bench, name) for name in PEERS)

    def output() -> Path:
        return bench.scratch / f"{uuid.uuid4().hex}.jsonl"

    def threadsift(rate: int) -> Command:
        return lambda url: [THREADSIFT, "backfill", "--forum", url, "--rate", rate, "--db", bench.new_database()]

    others: dict[str, Command] = {
        "forum-dl": lambda url: [forum_dl, "--no-files", "-o", output(), f"{url}/"],
        "Perceval": lambda url: [perceval, "discourse", url, "--no-archive", "--json-line", "-o", output()],
    }
    topics = read_topics(bench.corpus, "urho3d")
    row(
        "run", "tool", "requests", "refused", "whole command, s", "first request to last, s", "first request to exit, s"
    )
    for name, command in ({"threadsift": threadsift(10_000)} | others).items():
        _copy("no limit", name, command, topics, paced=False)
    for name, command in ({"threadsift": threadsift(PACE)} | others).items():
        _copy(f"{PACED_TOPICS} topics at {PACE} a second", name, command, topics[:PACED_TOPICS], paced=True)


def _copy(run: str, name: str, command: Command, topics: list[Topic], *, paced: bool) -> None:
    with ForumServer(Forum.from_documents(topics), limits=DISCOURSE_LIMITS if paced else ()) as server:
        server.fault = _holding_the_pace() if paced else None
        seconds = measure(*command(server.url)).seconds
        first, last = server.requests[0].at, server.requests[-1].at
        row(run, name, len(server.requests), server.refused, seconds, last - first, time.monotonic() - first)


def _holding_the_pace() -> Fault:
    """The peers have no setting for their rate, so the forum delays its replies to give all tools the same."""
    one_at_a_time, next_at = threading.Lock(), 0.0

    def delay(_request: object) -> None:
        nonlocal next_at
        with one_at_a_time:
            time.sleep(max(next_at - time.monotonic(), 0))
            next_at = time.monotonic() + 1 / PACE

    return delay


def _install(bench: Bench, name: str) -> Path:
    environment = bench.scratch / name
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run([environment / "bin/pip", "install", "--quiet", *PEERS[name]], check=True, stderr=subprocess.DEVNULL)
    return environment / "bin" / name
