"""Keeps the links between threads in step with the posts."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from threadsift.models.documents import JsonObject
from threadsift.models.links import topic_links
from threadsift.store.forums import ForumStore
from threadsift.store.schema import delete_among, insert_missing, post_link


def write_links(
    connection: Connection, store: ForumStore, posts: Sequence[JsonObject], stored_ids: Collection[int]
) -> None:
    """Links belong to posts, so they move with them, and readers leave out those of gone and hidden ones."""
    replaced = [post["post_id"] for post in posts if post["post_id"] in stored_ids]
    delete_among(connection, post_link.c.post_id, store.id, replaced)
    links = [
        {"forum_id": store.id, "post_id": post["post_id"], "target_id": target_id, "slug": slug}
        for post in posts
        for target_id, slug in topic_links(post["cooked"], store.url)
    ]
    insert_missing(connection, post_link, links)
