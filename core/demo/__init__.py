"""A local stand-in for a Discourse forum, for the demo and the tests. Everything on it is made up."""

from urllib.parse import urlsplit

DEMO_PATH = "/made-up"


def is_made_up(forum_url: str) -> bool:
    """Whether a stored forum is the demo's, whose threads must be called made up wherever they are shown."""
    parts = urlsplit(forum_url)
    return parts.hostname == "127.0.0.1" and parts.path == DEMO_PATH
