"""The measuring corpus, and its division into a part to develop on and a part set aside."""

import gzip
import hashlib
import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from threadsift.models.threads import Post, Thread

Part = Literal["development", "set-aside", "all"]
Reference = dict[str, Any]

LIKE = 2  # Discourse's ID for that post action


def in_part(topic_id: int, part: Part) -> bool:
    """A third of the topics is set aside, by ID alone, so that one topic in two sets falls on one side."""
    set_aside = int.from_bytes(hashlib.sha256(f"threadsift:{topic_id}".encode()).digest()[:8]) % 3 == 0
    return part == "all" or set_aside == (part == "set-aside")


def threads(corpus: Path, name: str, part: Part) -> Iterator[Thread]:
    with gzip.open(corpus / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        yield from (_thread(topic) for topic in map(json.loads, lines) if in_part(topic["id"], part))


def references(corpus: Path, name: str) -> dict[int, Reference]:
    """A set's reference labels, by topic ID."""
    rows = map(json.loads, (corpus / f"{name}.labels.jsonl").read_text().splitlines())
    return {row["topic_id"]: row for row in rows}


def _thread(topic: dict[str, Any]) -> Thread:
    return Thread(
        topic_id=topic["id"],
        title=topic["title"],
        created_at=datetime.fromisoformat(topic["created_at"]),
        posts=tuple(map(_post, topic["post_stream"]["posts"])),
    )


def _post(post: dict[str, Any]) -> Post:
    return Post(
        post_id=post["id"],
        post_number=post["post_number"],
        created_at=datetime.fromisoformat(post["created_at"]),
        cooked=post["cooked"],
        post_type=post.get("post_type", 1),
        user_id=post.get("user_id"),
        username=post.get("username"),
        staff=bool(post.get("staff") or post.get("admin") or post.get("moderator")),
        trust_level=post.get("trust_level"),
        version=post.get("version", 1),
        reply_to_post_number=post.get("reply_to_post_number"),
        likes=sum(action.get("count", 0) for action in post.get("actions_summary", ()) if action["id"] == LIKE),
        accepted=bool(post.get("accepted_answer")),
        hidden=bool(post.get("hidden") or post.get("user_deleted")),
    )
