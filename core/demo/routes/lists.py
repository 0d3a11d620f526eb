"""Topic lists: `/latest.json` and each category's own."""

from collections.abc import Callable, Iterable
from urllib.parse import urlencode

from threadsift.demo import faults
from threadsift.demo.messages import Reply
from threadsift.demo.records import Category, Topic
from threadsift.demo.routes.visit import Visit, invalid_parameter, page_of

DEFAULT_PER_PAGE = 30
MAX_PER_PAGE = 100

SORT_KEYS: dict[str, Callable[[Topic], float]] = {
    "activity": lambda topic: topic.bumped_at.timestamp(),
    "created": lambda topic: topic.created_at.timestamp(),
    "views": lambda topic: topic.views,
    "posts": lambda topic: len(topic.stream()),
    "likes": lambda topic: sum(post.likes for post in topic.stream()),
}


def latest(visit: Visit) -> Reply:
    muted = visit.forum.muted_categories
    topics = [topic for topic, category in _candidates(visit) if category.id not in muted and not topic.is_about]
    return _page(visit, _ordered(visit, topics, leads=lambda topic: topic.pinned_globally))


def in_category(visit: Visit, slugs: str | None, category_id: str, alone: str | None) -> Reply:
    chosen = visit.forum.categories.get(int(category_id))
    if chosen is None or (chosen.restricted and not visit.admin):
        return faults.not_found()
    if slugs != (right_slugs := _slug_path(visit, chosen)):
        query = "".join(visit.request.target.partition("?")[1:])
        return visit.redirect(f"/c/{right_slugs}/{chosen.id}{alone or ''}/l/latest.json{query}")

    def belongs(topic: Topic, category: Category) -> bool:
        # Only the chosen category has its mute lifted and its About topic shown.
        is_child = category.parent_id == chosen.id and not alone
        return category is chosen or (
            is_child and category.id not in visit.forum.muted_categories and not topic.is_about
        )

    topics = [topic for topic, category in _candidates(visit) if belongs(topic, category)]
    return _page(visit, _ordered(visit, topics, leads=lambda topic: topic.pinned and topic.category is chosen))


def _slug_path(visit: Visit, category: Category) -> str:
    if category.parent_id is None:
        return category.slug
    return f"{visit.forum.categories[category.parent_id].slug}/{category.slug}"


def _candidates(visit: Visit) -> list[tuple[Topic, Category]]:
    everything = visit.forum.topics
    topics: Iterable[Topic] = everything.values()
    if visit.forum.honours_topic_ids and (wanted := visit.numbers("topic_ids")):
        topics = (everything[topic_id] for topic_id in sorted(wanted) if topic_id in everything)
    return [(topic, topic.category) for topic in topics if topic.category and topic.listed_for(admin=visit.admin)]


def _ordered(visit: Visit, topics: list[Topic], leads: Callable[[Topic], bool]) -> list[Topic]:
    order = visit.request.param("order") or "default"
    ascending = visit.request.param("ascending") or "false"
    if ascending not in ("true", "false"):
        raise invalid_parameter("ascending")
    topics = sorted(topics, key=SORT_KEYS.get(order, SORT_KEYS["activity"]), reverse=ascending == "false")
    if order in ("default", "activity"):
        topics.sort(key=leads, reverse=True)
    return topics


def _page(visit: Visit, topics: list[Topic]) -> Reply:
    page, per_page = _paging(visit)
    shown = page_of(topics, page, per_page)
    serializer = visit.serializer
    topic_list = {"per_page": per_page, "topics": [serializer.row(topic) for topic in shown]}
    if len(shown) == per_page:
        query = urlencode(visit.request.query | {"page": [str(page + 1)]}, doseq=True)
        topic_list["more_topics_url"] = f"{visit.request.path.removesuffix('.json')}?{query}"
    users = {author.id: serializer.user(author) for topic in shown if (author := topic.posts[0].author)}
    return Reply.json(
        {"users": list(users.values()), "primary_groups": [], "flair_groups": [], "topic_list": topic_list}
    )


def _paging(visit: Visit) -> tuple[int, int]:
    era = visit.forum.behaviour
    page = visit.number("page", 0)
    if page < 0 or (era.last_list_page is not None and page > era.last_list_page):
        raise invalid_parameter("page")
    per_page = visit.number("per_page", DEFAULT_PER_PAGE) if era.honours_per_page else DEFAULT_PER_PAGE
    if not 1 <= per_page <= MAX_PER_PAGE:
        raise invalid_parameter("per_page")
    return page, per_page
