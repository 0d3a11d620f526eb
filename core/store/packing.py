"""JSON payloads as they are stored: compressed."""

import json
import zlib
from typing import Any


def pack(value: Any) -> bytes:
    # ASCII JSON keeps NUL and lone surrogates, as escapes. Level 1 packs three times as fast as the default.
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 1)


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))
