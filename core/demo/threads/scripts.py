"""Reads the made-up threads from the YAML files beside this one.

A thread has a `title`, a start `at` (UTC), `views` and `posts`. It may have a `category`, `tags`, `pinned`, and
`closed_after`, counted from its start. Its `plot` is the error class, resolution and fix kind that it was written to
show; the forum never serves that.

A post has `by` (`~` for a deleted account) and Markdown `text`, and may have `likes` and `solution`. A reply comes
`after` the post before it by so many minutes, hours or days: `20m`, `3h`, `12d`.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import Any

import yaml

_UNITS = {"m": timedelta(minutes=1), "h": timedelta(hours=1), "d": timedelta(days=1)}


@dataclass(frozen=True)
class ScriptedPost:
    by: str | None
    at: datetime
    text: str
    likes: int = 0
    solution: bool = False


@dataclass(frozen=True)
class Script:
    title: str
    views: int
    plot: list[str]
    posts: list[ScriptedPost]
    tags: list[str]
    closed_at: datetime | None
    category: str = "Uncategorized"
    pinned: bool = False


def read_scripts() -> list[Script]:
    """Every thread, oldest first."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    themes = [file for file in files(__package__).iterdir() if file.name.endswith(".yaml")]
    scripts = [_script(**thread) for theme in themes for thread in yaml.load(theme.read_bytes(), loader)]
    return sorted(scripts, key=lambda script: script.posts[0].at)


def _script(at: str, posts: list[dict[str, Any]], closed_after: str | None = None, **fields: Any) -> Script:
    start = moment = datetime.fromisoformat(at).replace(tzinfo=UTC)
    timed = []
    for post in posts:
        moment += _duration(post.pop("after", "0m"))
        timed.append(ScriptedPost(at=moment, **post))
    closed_at = start + _duration(closed_after) if closed_after else None
    return Script(posts=timed, closed_at=closed_at, tags=fields.pop("tags", []), **fields)


def _duration(text: str) -> timedelta:
    return int(text[:-1]) * _UNITS[text[-1]]
