"""The sitemap: every listed public topic, muted and About topics included."""

import math
from datetime import UTC, datetime, timedelta

from threadsift.demo import faults
from threadsift.demo.messages import RefusalError, Reply
from threadsift.demo.records import Topic
from threadsift.demo.routes.visit import Visit, page_of
from threadsift.demo.serializers import CHUNK_SIZE

RECENT = timedelta(days=3)


def index(visit: Visit) -> Reply:
    pages = max(math.ceil(len(_topics(visit)) / visit.forum.sitemap_page_size), 1)
    names = ["recent", *range(1, pages + 1)]
    return _xml(
        "sitemapindex", [f"<sitemap><loc>{visit.base_url}/sitemap_{name}.xml</loc></sitemap>" for name in names]
    )


def numbered(visit: Visit, number: str) -> Reply:
    topics = page_of(_topics(visit), int(number) - 1, visit.forum.sitemap_page_size)
    if not topics and number != "1":
        return faults.not_found()
    return _xml("urlset", [_entry(visit, topic) for topic in topics])


def recent(visit: Visit) -> Reply:
    since = datetime.now(UTC) - RECENT
    topics = [topic for topic in _topics(visit) if topic.bumped_at > since]
    return _xml("urlset", [_entry(visit, topic, page=math.ceil(len(topic.stream()) / CHUNK_SIZE)) for topic in topics])


def _topics(visit: Visit) -> list[Topic]:
    if not visit.forum.sitemap:
        raise RefusalError(faults.not_found())
    listed = (topic for topic in visit.forum.topics.values() if topic.listed_for(admin=False))
    return sorted(listed, key=lambda topic: topic.id)


def _entry(visit: Visit, topic: Topic, page: int = 1) -> str:
    address = f"{visit.base_url}/t/{topic.slug}/{topic.id}" + (f"?page={page}" if page > 1 else "")
    return f"<url><loc>{address}</loc><lastmod>{topic.bumped_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}</lastmod></url>"


def _xml(root: str, entries: list[str]) -> Reply:
    opening = f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return Reply.text("\n".join([opening, *entries, f"</{root}>"]), kind="application/xml")
