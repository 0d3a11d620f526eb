"""The deciding error of a log."""

import re
from dataclasses import dataclass

from threadsift.labels.classification import classify
from threadsift.labels.environment import Environment, stated_environment
from threadsift.labels.patterns import plain
from threadsift.labels.rules import Rules

_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?)")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# What torchrun, srun, mpirun, Ray and Docker Compose put before each line.
_LAUNCHER = re.compile(
    r"^(?:\[(?:rank|default)?[\d,]+\](?:<std\w+>)?:|\d+: |\(\w+ pid=\d+[^)\n]{0,40}\)|[\w-]+ +\| )", re.M
)


@dataclass(frozen=True, slots=True)
class Diagnosis:
    error_class: str
    signature: str | None  # null when the log shows no error message
    line: str | None  # null when it does not describe an error either
    environment: Environment


def diagnose(log: str, rules: Rules) -> Diagnosis:
    text = _clean(log)
    found = classify("", text, rules)
    environment = Environment(**{field: stated.value for field, stated in stated_environment(text).items()})
    shown = found.signed or found.deciding
    return Diagnosis(found.error_class, found.signature, shown.words if shown else None, environment)


def _clean(log: str) -> str:
    # A progress bar redraws itself after a carriage return, and an error can follow on the same line.
    lines = _ESCAPE.sub("", plain(log)).replace("\r", "\n")
    return _LAUNCHER.sub("", _CONTROL.sub("", lines))
