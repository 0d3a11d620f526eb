"""Serves a forum over real HTTP on loopback, with rate limits, latency and faults on demand."""

import socket
import socketserver
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from typing import Any, Self

from threadsift.demo import wire
from threadsift.demo.faults import Fault
from threadsift.demo.forum import Forum
from threadsift.demo.limits import DISCOURSE_LIMITS, Limit, SlidingWindows
from threadsift.demo.messages import Reply, Request
from threadsift.demo.routes.router import Router

__all__ = ["DISCOURSE_LIMITS", "ForumServer", "Reply", "Request"]


class ForumServer:
    """A context manager. Set `fault` to answer in the forum's place; where it returns None, the forum answers."""

    def __init__(
        self, forum: Forum, *, base_path: str = "", port: int = 0, limits: Iterable[Limit] = (), latency: float = 0.0
    ) -> None:
        self.forum = forum
        self.latency = latency
        self.fault: Fault | None = None
        self.requests: list[Request] = []
        self.refused = 0  # by the limits; a 429 from a fault is not counted
        self._windows = SlidingWindows(limits)
        self._arrivals = threading.Lock()
        self._listener = _Listener(port, self)
        self.port: int = self._listener.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}/{base_path.strip('/')}".rstrip("/")
        self._router = Router(forum, self.url)

    def __enter__(self) -> Self:
        threading.Thread(target=self._listener.serve_forever, args=(0.02,), name="forum", daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._listener.stop()

    def answer(self, request: Request) -> Reply:
        """The forum's own reply, for a fault to alter."""
        return self._router.answer(request)

    def expire_cache(self) -> None:
        """Empty the anonymous cache, as waiting would."""
        self._router.expire_cache()

    def receive(self, target: str, headers: dict[str, str]) -> Reply:
        with self._arrivals:
            request = Request(target, headers, time.monotonic())
            self.requests.append(request)
            refusal = self._windows.refusal(request.at)
            self.refused += refusal is not None
        fault = self.fault
        reply = refusal or (fault and fault(request)) or self.answer(request)
        if reply.damage not in ("reset", "stall"):
            request.status = reply.status
        return wire.compressed(reply) if "gzip" in headers.get("Accept-Encoding", "") else reply


class _Listener(socketserver.ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, port: int, owner: ForumServer) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.owner = owner
        self.stopping = threading.Event()
        self.connections: set[socket.socket] = set()

    def stop(self) -> None:
        self.stopping.set()
        self.shutdown()
        self.server_close()
        # Otherwise a kept-alive connection would outlive the server.
        for connection in self.connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Listener

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        try:
            with suppress(ConnectionError):  # clients hang up, above all after a fault
                super().handle()
        finally:
            self.server.connections.discard(self.connection)

    def do_GET(self) -> None:
        owner = self.server.owner
        reply = owner.receive(self.path, {name.title(): value for name, value in self.headers.items()})
        self.server.stopping.wait(owner.latency)
        wire.send(self.connection, reply, self.server.stopping)
        if reply.damage:
            self.close_connection = True

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: `ForumServer.requests` is the log."""
