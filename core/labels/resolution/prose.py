"""Prose as sentences, and as the words that the model of roles reads."""

import re

_BOUNDARY = re.compile(r"\n| (?<=[.!?] ) *")
_TOKEN = re.compile(r"[a-z]+|[?!@]|[.,](?!\w)")
_ADDRESS = re.compile(r"http\S+|@(?:http\S+|[\w.-]+)")  # of a page or a person
# A long post says what it is for at its start and its end. These are the characters read of each.
_READ_OF_AUTHOR, _READ_OF_OTHERS = (320, 160), (180, 60)
_FIRST_SENTENCES = 5


def sentences(prose: str) -> list[str]:
    return [sentence for sentence in _BOUNDARY.split(prose) if sentence]


def main_sentences(prose: str) -> list[str]:
    """The first few, and the last."""
    every = sentences(prose)
    return every[:_FIRST_SENTENCES] + every[_FIRST_SENTENCES:][-1:]


def abridged(prose: str, by_author: bool) -> str:
    start, end = _READ_OF_AUTHOR if by_author else _READ_OF_OTHERS
    return prose if len(prose) <= start + end else f"{prose[:start]}\n{prose[-end:]}"


def words(prose: str) -> list[str]:
    spaced = prose.lower().replace("n't", " not").replace("\n", " . ")
    return _TOKEN.findall(_ADDRESS.sub(lambda address: "@" if address[0].startswith("@") else "", spaced))
