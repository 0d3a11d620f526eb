"""What a labelling process runs. It is a module apart so that those processes import nothing else."""

import os
from collections.abc import Mapping, Sequence

from threadsift.labels.labeller import enrich
from threadsift.labels.rules import load_rules
from threadsift.models.labels import Enrichment
from threadsift.models.threads import Thread
from threadsift.stages.interpreter import tuned_for_batches


def give_way() -> None:
    """The one process that validates and stores is the narrowest point, and must never wait for a core."""
    if hasattr(os, "nice"):
        os.nice(10)


@tuned_for_batches()
def label_threads(
    threads: Sequence[Thread], overrides: Mapping[int, Mapping[str, str]], rules_text: str | None
) -> list[Enrichment]:
    rules = load_rules(rules_text)
    return [enrich(thread, rules, overrides.get(thread.topic_id)) for thread in threads]
