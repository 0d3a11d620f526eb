"""Real threadsift and Prefect processes, and Prefect's API as the UI sees it."""

import os
import re
import signal
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 180
_MARK = "STARTED_BY_TEST"


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.2)
    return result


class Program:
    """An installed command. A mark in its environment finds its descendants, even once they are orphans."""

    def __init__(self, folder, name, *arguments, cwd=None, **environment):
        self._mark = uuid.uuid4().hex
        self._files = [folder / f"{name}-{self._mark}.{stream}" for stream in ("out", "err")]
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
        with self._files[0].open("w") as out, self._files[1].open("w") as err:
            self.process = subprocess.Popen(
                [Path(sys.executable).with_name(name), *map(str, arguments)],
                env=inherited | environment | {_MARK: self._mark, "PYTHONUNBUFFERED": "1"},
                cwd=cwd or folder,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's `&` leaves it ignored
            )

    @property
    def stdout(self):
        return self._files[0].read_text()

    @property
    def stderr(self):
        return self._files[1].read_text()

    def wait(self):
        return self.process.wait(PATIENCE_SECONDS)

    def succeed(self):
        assert self.wait() == 0, self.stdout + self.stderr
        return self

    def wait_to_print(self, pattern):
        def printed():
            has_ended = self.process.poll() is not None
            found = re.search(pattern, self.stdout)
            assert found or not has_ended, self.stdout + self.stderr
            return found

        return wait_for(printed, f"{pattern!r} in the output")

    def family(self):
        """It and its descendants, as far as they are alive."""
        alive = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get(_MARK) == self._mark:
                    alive.append(process)
        return alive

    def kill_family(self):
        """As a power cut would: none gets the time to notice that another has died."""
        while family := self.family():
            for number in (signal.SIGSTOP, signal.SIGKILL):
                for process in family:
                    with suppress(psutil.NoSuchProcess):
                        process.send_signal(number)
        self.process.wait()


class Api:
    def __init__(self, url):
        self.url = url

    def call(self, method, path, **body):
        def answered():  # Prefect says 503 while its SQLite file is busy, and its own client tries again too
            reply = httpx.request(method, self.url + path, json=body, timeout=60, trust_env=False)
            return reply.status_code != 503 and reply

        return wait_for(answered, "the server to be less busy")

    def post(self, path, **body):
        return self.call("POST", path, **body).raise_for_status().json()

    def get(self, path):
        return self.call("GET", path).raise_for_status().json()

    def is_up(self):
        with suppress(httpx.TransportError):
            return self.call("GET", "/health").is_success

    def deployment(self, name):
        return self.get(f"/deployments/name/{name}")

    def start(self, deployment, **parameters):
        return self.post(f"/deployments/{self.deployment(deployment)['id']}/create_flow_run", parameters=parameters)

    def state(self, run):
        return self.get(f"/flow_runs/{run['id']}")["state"]

    def ended(self, run):
        endings = ("COMPLETED", "FAILED", "CRASHED", "CANCELLED")
        wait_for(lambda: self.state(run)["type"] in endings, f"the run {run['name']} to end")
        return self.state(run)

    def runs(self, name):
        return self.post("/flow_runs/filter", flow_runs={"name": {"any_": [name]}}, sort="START_TIME_ASC")

    def artifacts(self, run):
        """By the last word of their keys."""
        found = self.post("/artifacts/filter", artifacts={"flow_run_id": {"any_": [run["id"]]}})
        return {artifact["key"].rpartition("-")[2]: artifact for artifact in found if artifact["key"]}

    def events(self, run):
        about_it = {"event": {"prefix": ["threadsift."]}, "resource": {"id": [f"prefect.flow-run.{run['id']}"]}}
        return self.post("/events/filter", filter=about_it)["events"]
