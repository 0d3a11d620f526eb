"""What every flow has in common: a telling name for each run, and hooks on how it starts and ends."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from prefect import Flow, flow
from prefect.runtime import flow_run

from threadsift import settings
from threadsift.models.errors import UsageError
from threadsift.tasks.events import emit_failure, print_outcome
from threadsift.tasks.schedules import cancel_overdue_runs

P = ParamSpec("P")
R = TypeVar("R")

_FETCHING = ("sync", "backfill", "reconcile")


def forum_flow(name: str) -> Callable[[Callable[P, R]], Flow[P, R]]:
    return flow(
        name=name,
        flow_run_name=lambda: run_name(name, flow_run.parameters),
        persist_result=False,  # the database is the record
        on_running=[cancel_overdue_runs],
        on_completion=[print_outcome],
        on_failure=[emit_failure, print_outcome],
        on_crashed=[emit_failure, print_outcome],
    )


def run_name(flow_name: str, parameters: dict[str, Any]) -> str:
    """Such as `backfill discuss.pytorch.org 100000-110000`."""
    try:
        forum = (settings.forum_to_fetch if flow_name in _FETCHING else settings.named_forum)(parameters.get("forum"))
    except UsageError:  # the run itself will say what is wrong
        forum = None
    from_id, to_id = parameters.get("from_id"), parameters.get("to_id")
    words = [
        flow_name,
        forum and forum.partition("://")[2],
        (from_id or to_id) and f"{from_id or 1}-{to_id or 'newest'}",
        *(switch for switch in ("probe", "deep") if parameters.get(switch)),
    ]
    return " ".join(filter(None, words))
