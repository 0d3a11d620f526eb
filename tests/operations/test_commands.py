"""How a one-off command gets a Prefect API, and how it ends."""

import json
import signal
import time

import pytest
from loky import cpu_count

from tests.builders import post, topic
from tests.flows.test_labelling_processes import labelling_processes
from tests.mirror import assert_mirrors, old_forum
from tests.operations.forums import Gate
from tests.operations.processes import wait_for
from threadsift.runtime.interrupts import STOPPED

RANGE = ("backfill", "--from-id", 1)


@pytest.mark.slow
def test_an_unreachable_api_is_one_sentence_without_its_password(start):
    command = start("threadsift", "sync", PREFECT_API_URL="http://me:hunter2@127.0.0.1:9/api")
    assert command.wait() == 1
    [sentence] = command.stderr.splitlines()
    assert sentence.startswith("threadsift: Cannot use the Prefect API at http://127.0.0.1:9/api: ")
    assert "PREFECT_API_URL" in sentence


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--rules", "absent.yaml"), "Cannot read absent.yaml"),
        (("--forum", "127.0.0.1:9/a.b", "--forum", "127.0.0.1:9/a-b"), "would share the name"),
        (("--sync-every", "6M"), "not a length of time"),
    ],
)
def test_serve_refuses_a_mistake_before_it_starts(start, arguments, cause):
    command = start("threadsift", "serve", *arguments)
    assert command.wait() == 2
    assert cause in command.stderr


@pytest.mark.slow
@pytest.mark.parametrize("command", ["sync", "serve"])
def test_an_api_that_is_something_else_is_one_sentence(start, serve, command):
    program = start("threadsift", command, PREFECT_API_URL=serve(old_forum()).url)
    assert program.wait() == 1
    [sentence] = program.stderr.splitlines()
    assert "Cannot use the Prefect API" in sentence


@pytest.mark.slow
def test_several_commands_at_once_on_a_new_machine_leave_nothing_behind(start, serve, tmp_path, request):
    server = serve(old_forum())
    commands = [start("threadsift", "backfill", "--from-id", low, "--to-id", low + 9) for low in (1, 11)]
    for command in commands:
        command.succeed()
        assert command.stdout.startswith(f"backfill {server.url}\n")
        assert "prefect" not in command.stderr.lower()
        assert command.family() == []
    assert_mirrors(request.getfixturevalue("sqlite"), server.forum)
    assert [*(tmp_path / "tmpdir").iterdir(), *(tmp_path / "home").glob(".prefect")] == []


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda number: number.name)
def test_a_signal_ends_a_command_that_waits_on_the_forum(start, serve, number):
    serve(old_forum()).fault = gate = Gate()
    command = start("threadsift", *RANGE, THREADSIFT_TIMEOUT="3600")
    gate.wait_for_arrival()
    command.process.send_signal(number)
    assert command.wait() == 1
    assert command.stderr.endswith(f"threadsift: {STOPPED}\n")
    assert "Traceback" not in command.stderr
    wait_for(lambda: not command.family(), "the temporary server to end")


@pytest.mark.slow
@pytest.mark.skipif(cpu_count() == 1, reason="one core labels without processes")
def test_ctrl_c_while_the_labelling_processes_load_is_one_sentence(start, tmp_path):
    (dump := tmp_path / "large.json").write_text(json.dumps([topic(n, post("word " * 200)) for n in range(1, 1001)]))
    command = start("threadsift", "import", dump, "--forum", "http://127.0.0.1:9")
    wait_for(lambda: len(labelling_processes(command.process.pid)) == 2, "the labelling processes")
    time.sleep(0.1)  # the command itself ignores Ctrl-C for the moment that it takes to start them
    for process in (*labelling_processes(command.process.pid), command.process):
        process.send_signal(signal.SIGINT)
    assert command.wait() == 1
    assert command.stderr.strip() == f"threadsift: {STOPPED}"
    wait_for(lambda: not command.family(), "its processes to end")


@pytest.mark.slow
def test_a_killed_command_strands_nothing_and_blocks_no_later_one(start, serve, sqlite, tmp_path):
    server = serve(old_forum())
    server.fault = gate = Gate()
    command = start("threadsift", *RANGE)
    gate.wait_for_arrival()
    command.process.kill()
    wait_for(lambda: not command.family(), "the temporary server to end")
    assert list((tmp_path / "tmpdir").iterdir()) == []
    gate.open()
    start("threadsift", *RANGE).succeed()
    assert_mirrors(sqlite, server.forum)
