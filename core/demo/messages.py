"""A request as the server saw it, and a reply as it should go out, damage included."""

import json
from dataclasses import dataclass, field
from typing import Literal, Self
from urllib.parse import parse_qs

Damage = Literal["reset", "cut_body", "trickle_body", "trickle_headers", "stall"]


@dataclass
class Request:
    target: str  # the path and query, as sent
    headers: dict[str, str] = field(default_factory=dict)  # names in Title-Case
    at: float = 0.0  # time.monotonic() on arrival
    status: int | None = None  # None until it is answered

    @property
    def path(self) -> str:
        return self.target.partition("?")[0]

    @property
    def query(self) -> dict[str, list[str]]:
        return parse_qs(self.target.partition("?")[2], keep_blank_values=True)

    def param(self, name: str) -> str | None:
        """As in Rails, the last value of a repeated parameter wins."""
        values = self.query.get(name)
        return values[-1] if values else None


@dataclass(frozen=True)
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    damage: Damage | None = None
    pause: float = 0.05  # seconds between trickled bytes, or the length of a stall

    @classmethod
    def json(cls, document: object, status: int = 200, headers: dict[str, str] | None = None) -> Self:
        return cls.text(json.dumps(document, separators=(",", ":")), status, headers, kind="application/json")

    @classmethod
    def html(cls, page: str, status: int = 200, headers: dict[str, str] | None = None) -> Self:
        return cls.text(page, status, headers, kind="text/html")

    @classmethod
    def text(
        cls, text: str, status: int = 200, headers: dict[str, str] | None = None, *, kind: str = "text/plain"
    ) -> Self:
        return cls(status, text.encode(), {"Content-Type": f"{kind}; charset=utf-8", **(headers or {})})

    @classmethod
    def error(cls, status: int, error_type: str, message: str) -> Self:
        return cls.json({"errors": [message], "error_type": error_type}, status)

    @classmethod
    def redirect(cls, location: str) -> Self:
        return cls.html("", 301, {"Location": location})


class RefusalError(Exception):
    """Ends the handling of a request early, with the reply to send."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply
