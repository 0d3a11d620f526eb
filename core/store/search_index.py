"""Keeps the full-text index in step with the topics."""

from collections.abc import Collection

from sqlalchemy import Connection


def reindex(connection: Connection, forum_id: int, topic_ids: Collection[int]) -> None:
    """Index these topics as they are now stored, and drop those that are gone."""


def erase_remnants(connection: Connection) -> None:
    """Leave no word of a removed text in the index's own storage."""
