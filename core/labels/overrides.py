"""A researcher's corrections, read from a CSV file."""

import csv
from pathlib import Path

from threadsift.labels.rules import Rules


def read_overrides(path: Path, rules: Rules) -> dict[int, dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {
            int(row.pop("topic_id")): {label: "" if cell == "auto" else cell for label, cell in row.items() if cell}
            for row in csv.DictReader(file)
        }
