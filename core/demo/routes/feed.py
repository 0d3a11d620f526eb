"""The feed of all posts, newest first, at `/posts.json`; and single posts."""

from bisect import bisect_right
from itertools import islice

from threadsift.demo import faults
from threadsift.demo.messages import Reply
from threadsift.demo.records import Post, PostType
from threadsift.demo.routes.visit import Visit
from threadsift.demo.serializers import Serializer

PAGE_SIZE = 50


def latest_posts(visit: Visit) -> Reply:
    forum = visit.forum
    if not forum.feed:
        return faults.not_found()
    before = visit.number("before", 0)
    if before <= 0:
        highest = forum.post_ids[-1] if forum.post_ids else 0
    else:
        highest = before - 1 if forum.behaviour.feed == "below" else before
    posts = _id_window(visit, highest) if forum.behaviour.feed == "id_window" else _full_page(visit, highest)
    serializer = Serializer(forum, visit.admin, include_raw=True)
    return Reply.json({"latest_posts": [serializer.feed_post(post) for post in posts]})


def one_post(visit: Visit, post_id: str) -> Reply:
    post = visit.forum.posts.get(int(post_id))
    if post is None or not (post.shown_to(admin=False) and visit.forum.topics[post.topic_id].is_public):
        return faults.not_found()
    return Reply.json(Serializer(visit.forum, visit.admin, include_raw=True).post(post))


def _id_window(visit: Visit, highest: int) -> list[Post]:
    """Whatever the caller may see among 50 consecutive IDs, which amid gaps is little or nothing."""

    def shown(post: Post) -> bool:
        topic = visit.forum.topics[post.topic_id]
        return post.shown_to(admin=visit.admin) and (topic.is_public or topic.listed_for(admin=visit.admin))

    window = (visit.forum.posts.get(post_id) for post_id in range(highest, highest - PAGE_SIZE, -1))
    return sorted((post for post in window if post and shown(post)), key=lambda post: post.created_at, reverse=True)


def _full_page(visit: Visit, highest: int) -> list[Post]:
    forum = visit.forum

    def shown(post: Post) -> bool:
        topic = forum.topics[post.topic_id]
        ordinary = post.post_type == PostType.REGULAR and not post.hidden and post.deleted_at is None
        return ordinary and topic.listed and topic.listed_for(admin=visit.admin)

    positions = reversed(range(bisect_right(forum.post_ids, highest)))
    return list(islice(filter(shown, (forum.posts[forum.post_ids[position]] for position in positions)), PAGE_SIZE))
