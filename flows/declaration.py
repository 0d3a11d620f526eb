"""What every flow has in common: a telling name for each run, and hooks on how it starts and ends."""

import os
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from prefect import Flow, State, flow
from prefect.client.schemas.objects import FlowRun
from prefect.runtime import flow_run
from prefect.task_runners import ThreadPoolTaskRunner

from threadsift.runtime.events import emit_failure, print_outcome
from threadsift.runtime.run_names import run_name
from threadsift.runtime.schedules import cancel_overdue_runs
from threadsift.settings import current_settings

P = ParamSpec("P")
R = TypeVar("R")


def forum_flow(name: str) -> Callable[[Callable[P, R]], Flow[P, R]]:
    return flow(
        name=name,
        flow_run_name=lambda: run_name(name, flow_run.parameters),
        persist_result=False,  # the database is the record
        task_runner=ThreadPoolTaskRunner(max_workers=3),  # each thread keeps the most memory that it has ever used
        on_running=[_return_to_the_users_folder, cancel_overdue_runs],
        on_completion=[print_outcome],
        on_failure=[emit_failure, print_outcome],
        on_crashed=[emit_failure, print_outcome],
    )


def _return_to_the_users_folder(flow: Flow[..., Any], flow_run: FlowRun, state: State[Any]) -> None:
    """A run of `serve` starts elsewhere, but a relative path in its parameters is from where `serve` was started."""
    if folder := current_settings().started_in:
        os.chdir(folder)
