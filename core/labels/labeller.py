"""From a thread to its labels."""

from collections.abc import Mapping

from threadsift.labels.diagnosis import diagnose
from threadsift.labels.rules import Rules
from threadsift.labels.text import read_cooked
from threadsift.models.labels import NO_ERROR, Enrichment, Labels
from threadsift.models.threads import PostType, Thread


def enrich(thread: Thread, rules: Rules, overrides: Mapping[str, str] | None = None) -> Enrichment:
    texts = {post.post_id: "" if post.hidden else read_cooked(post.cooked).own for post in thread.posts}
    opening = thread.posts[0]
    found = diagnose(f"{thread.title}\n{texts[opening.post_id]}", rules)
    overridden = ("error_class",) if overrides and overrides.get("error_class") in rules.error_classes else ()
    error_class = overrides["error_class"] if overrides and overridden else found.error_class
    replies = [p for p in thread.posts[1:] if p.post_type != PostType.NOTICE and p.username != opening.username]
    answer = next((post for post in thread.posts if post.accepted), None)
    likely = answer or next(iter(replies), None)
    fixes = rules.fixes.meanings(texts[answer.post_id]) if answer else []
    labels = Labels(
        rules_version=rules.version,
        error_class=error_class,
        signature=found.signature,
        resolution="accepted" if answer else "unresolved" if replies else "unanswered",
        resolving_post_number=answer.post_number if answer else None,
        resolved_at=answer.created_at if answer else None,
        resolver_role=("staff" if answer.staff else "other") if answer else None,
        first_reply_at=replies[0].created_at if replies else None,
        likely_answer_post_number=likely.post_number if likely else None,
        likely_answer_score=1.0 if likely else None,
        fix_kind=next(iter(fixes), "unspecified") if answer and error_class != NO_ERROR else None,
        overridden=overridden,
    )
    return Enrichment(labels, texts)
