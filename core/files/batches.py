"""Saved topics, a batch at a time: first those that were saved as topics, then those put together from posts."""

import tempfile
from collections.abc import Iterator, Sequence
from functools import partial

from threadsift.files.dumps import DumpFile
from threadsift.files.loose_posts import LoosePosts
from threadsift.files.remarks import sentences
from threadsift.files.shapes import Shape
from threadsift.models.batches import Document, Source
from threadsift.text import counted
from threadsift.values import DOCUMENT_LIMIT, MEGABYTE

# Large enough to spread the suites' fixed cost, small enough to keep memory flat.
_TOPICS_A_BATCH = 1500
_CHARACTERS_A_BATCH = 12 * MEGABYTE


class DumpReader:
    """Once it has no more, `problems` says what could not be imported, and `warnings` what was assumed."""

    def __init__(self, dumps: Sequence[DumpFile]) -> None:
        self._dumps = dumps
        self.total_bytes = sum(dump.path.stat().st_size for dump in dumps)
        self.problems: list[str] = []
        self.warnings: list[str] = []
        self._documents = self._read()
        self._next = next(self._documents, None)

    @property
    def bytes_read(self) -> int:
        return sum(dump.bytes_read for dump in self._dumps) if self._next else self.total_bytes

    def has_more(self) -> bool:
        return self._next is not None

    def take(self) -> list[Document]:
        documents: list[Document] = []
        characters = 0
        while self._next and characters < _CHARACTERS_A_BATCH and len(documents) < _TOPICS_A_BATCH:
            document, size = self._next
            documents.append(document)
            characters += size
            self._next = next(self._documents, None)
        return documents

    def _read(self) -> Iterator[tuple[Document, int]]:
        shapes = set()
        saved = partial(Document, source=Source.DUMP, has_named_encoding=any(dump.encoding for dump in self._dumps))
        with tempfile.TemporaryFile() as spool:
            loose = LoosePosts(spool)
            for piece in (piece for dump in self._dumps for piece in dump):
                shapes.add(piece.shape)
                if piece.shape is Shape.POST:
                    loose.add(piece.body)
                    continue
                loose.note(piece)
                if piece.shape is Shape.TOPIC:
                    yield saved(piece.body), piece.size
            for piece in loose.topics():
                yield saved(piece.body, is_from_loose_posts=True), piece.size

        self.warnings = sentences(warning for dump in self._dumps for warning in dump.warnings)
        self.problems = sentences(problem for dump in self._dumps for problem in dump.problems)
        if shapes == {Shape.ROW}:
            files = f"{self._dumps[0].path}{' and the other files' if self._dumps[1:] else ''}"
            self.problems.append(f"{files}: there are lists of topics, but no posts. Import the topics' own files.")
        if loose.untitled:
            remedy = "Import them together with their topics' files, or with a list that has the titles."
            self.problems.append(f"{_posts_of(loose.untitled)} were left out, since no file gives a title. {remedy}")
        if loose.too_large:
            limit = f"the limit of {DOCUMENT_LIMIT // MEGABYTE} MB for one topic"
            self.problems.append(f"{_posts_of(loose.too_large)} were left out, since they pass {limit}.")


def _posts_of(topic_ids: list[int]) -> str:
    others = f" and {counted(len(topic_ids) - 1, 'other topic')}" if topic_ids[1:] else ""
    return f"The posts of topic {topic_ids[0]}{others}"
