"""The deciding error of a log."""

import re
from dataclasses import dataclass

from threadsift.labels.environment import Environment
from threadsift.labels.rules import Rules
from threadsift.models.labels import NO_ERROR


@dataclass(frozen=True, slots=True)
class Diagnosis:
    error_class: str
    signature: str | None  # null, like the line, when the log shows no error
    line: str | None
    environment: Environment


def diagnose(log: str, rules: Rules) -> Diagnosis:
    for line in log.splitlines():
        for error_class in rules.errors.meanings(line):
            return Diagnosis(error_class, re.sub(r"\d+", "N", line)[:200], line, Environment())
    return Diagnosis(NO_ERROR, None, None, Environment())
