"""One request to the forum: who is asking, and for what."""

from dataclasses import dataclass
from typing import TypeVar

from threadsift.demo.forum import Forum
from threadsift.demo.messages import RefusalError, Reply, Request
from threadsift.demo.serializers import Serializer

T = TypeVar("T")


@dataclass(frozen=True)
class Visit:
    forum: Forum
    request: Request
    base_url: str
    admin: bool

    @property
    def serializer(self) -> Serializer:
        # Any value turns include_raw on, even "false".
        return Serializer(self.forum, self.admin, include_raw="include_raw" in self.request.query)

    def number(self, name: str, default: int) -> int:
        value = self.request.param(name)
        return default if value is None else _integer(name, value)

    def numbers(self, name: str) -> set[int]:
        """The values of `name[]=1&name[]=2`, or of `name=1,2`."""
        values = self.request.query.get(f"{name}[]") or (self.request.param(name) or "").split(",")
        return {_integer(name, value) for value in values if value}

    def redirect(self, path: str) -> Reply:
        return Reply.redirect(self.base_url + path)


def page_of(items: list[T], index: int, size: int) -> list[T]:
    return items[index * size : (index + 1) * size]


def invalid_parameter(name: str) -> RefusalError:
    return RefusalError(
        Reply.error(400, "invalid_parameters", f"You supplied invalid parameters to the request: {name}")
    )


def _integer(name: str, value: str) -> int:
    try:
        return int(value)
    except ValueError:
        raise invalid_parameter(name) from None
