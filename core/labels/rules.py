"""Error classes and fix kinds, read from a rules file."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import yaml

from threadsift.labels.patterns import PatternSet
from threadsift.models.errors import UsageError


@dataclass(frozen=True)
class Rules:
    version: str
    error_classes: tuple[str, ...]
    fix_kinds: tuple[str, ...]
    descriptions: dict[str, str]  # one line for each error class and fix kind
    errors: PatternSet[str]
    fixes: PatternSet[str]


@lru_cache(maxsize=8)
def load_rules(text: str | None = None) -> Rules:
    text = text or Path(__file__).with_name("rules.yaml").read_text()
    data = yaml.load(text, yaml.CSafeLoader)
    classes, kinds = data["error_classes"], data["fix_kinds"]
    return Rules(
        hashlib.sha256(text.encode()).hexdigest()[:12],
        tuple(classes),
        tuple(kinds),
        {name: entry["description"] for name, entry in (classes | kinds).items()},
        PatternSet((p, name) for name, entry in classes.items() for p in entry.get("messages", ())),
        PatternSet((p, name) for name, entry in kinds.items() for p in entry.get("patterns", ())),
    )


def read_rules_file(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
        load_rules(text)
    except (OSError, ValueError, KeyError, yaml.YAMLError) as error:
        raise UsageError(f"{path}: {error}") from None
    return text
