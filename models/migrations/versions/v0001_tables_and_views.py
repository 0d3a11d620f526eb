"""The tables, and the `topics` and `posts` views."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0001"
down_revision = None

MOMENT = sa.DateTime(timezone=True)
JSON = sa.JSON().with_variant(JSONB(), "postgresql")

TOPICS_VIEW = """
CREATE VIEW topics AS
SELECT forum.url AS forum, topic.topic_id,
       forum.url || '/t/' || coalesce(topic.slug || '/', '') || topic.topic_id AS url,
       topic.title, category.name AS category, topic.category_id, topic.tags, topic.created_at,
       topic.last_posted_at, topic.views, topic.like_count, topic.posts_count, topic.closed, topic.complete,
       label.error_class, label.signature, label.resolution, label.resolving_post_number,
       label.likely_answer_post_number, label.likely_answer_score, label.fix_kind, label.resolved_at,
       label.resolver_role, label.first_reply_at, topic.checked_at, label.torch_version, label.cuda_version,
       label.cudnn_version, label.driver_version, label.python_version, label.gpu, label.os,
       label.rules_version, label.overridden, label.other_errors, label.evidence
FROM topic
JOIN forum ON forum.id = topic.forum_id
JOIN label ON label.forum_id = topic.forum_id AND label.topic_id = topic.topic_id
LEFT JOIN category ON category.forum_id = topic.forum_id AND category.category_id = topic.category_id
WHERE topic.gone_at IS NULL
"""

POSTS_VIEW = """
CREATE VIEW posts AS
SELECT forum.url AS forum, post.post_id, post.topic_id, post.post_number, post.post_type, post.username,
       post.staff, post.created_at, post.updated_at, post.reply_to_post_number, post.cooked, post.text,
       post.likes, post.accepted, post.hidden
FROM post
JOIN forum ON forum.id = post.forum_id
WHERE post.gone_at IS NULL
"""


def forum_key() -> sa.Column[int]:
    return sa.Column("forum_id", sa.Integer, sa.ForeignKey("forum.id"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "forum",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("url", sa.Text, nullable=False, unique=True),
        sa.Column("rules", sa.Text),
        sa.Column("robots", sa.Text),
        sa.Column("robots_at", MOMENT),
        sa.Column("categories_at", MOMENT),
    )
    op.create_table(
        "backlog",
        forum_key(),
        sa.Column("topic_id", sa.BigInteger, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("for_sync", sa.Boolean, nullable=False),
        sa.Column("queued_at", MOMENT, nullable=False),
        sa.Column("failed_runs", sa.Integer, nullable=False),
        sa.Column("reason", sa.Text),
        sa.Column("summary_hash", sa.Text),
        sa.Column("row_marker", sa.Text),
        sa.Column("last_posted_at", MOMENT),
    )
    op.create_table(
        "category",
        forum_key(),
        sa.Column("category_id", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("slug", sa.Text, nullable=False),
        sa.Column("parent_id", sa.BigInteger),
    )
    op.create_table(
        "covered_range",
        forum_key(),
        sa.Column("from_id", sa.BigInteger, primary_key=True),
        sa.Column("to_id", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "feed_cursor",
        forum_key(),
        sa.Column("started_at", MOMENT, nullable=False),
        sa.Column("deep", sa.Boolean, nullable=False),
        sa.Column("newest_post_id", sa.BigInteger, nullable=False),
        sa.Column("before", sa.BigInteger, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
    )
    op.create_table(
        "label",
        forum_key(),
        sa.Column("topic_id", sa.BigInteger, primary_key=True),
        sa.Column("rules_version", sa.Text, nullable=False),
        sa.Column("stale", sa.Boolean, nullable=False),
        sa.Column("error_class", sa.Text, nullable=False),
        sa.Column("signature", sa.Text),
        sa.Column("resolution", sa.Text, nullable=False),
        sa.Column("resolving_post_number", sa.BigInteger),
        sa.Column("resolved_at", MOMENT),
        sa.Column("resolver_role", sa.Text),
        sa.Column("first_reply_at", MOMENT),
        sa.Column("likely_answer_post_number", sa.BigInteger),
        sa.Column("likely_answer_score", sa.Float),
        sa.Column("fix_kind", sa.Text),
        sa.Column("torch_version", sa.Text),
        sa.Column("cuda_version", sa.Text),
        sa.Column("cudnn_version", sa.Text),
        sa.Column("driver_version", sa.Text),
        sa.Column("python_version", sa.Text),
        sa.Column("gpu", sa.Text),
        sa.Column("os", sa.Text),
        sa.Column("overridden", JSON, nullable=False),
        sa.Column("other_errors", JSON, nullable=False),
        sa.Column("evidence", JSON, nullable=False),
    )
    op.create_index("label_by_error_class", "label", ["error_class"])
    op.create_table(
        "label_override",
        forum_key(),
        sa.Column("topic_id", sa.BigInteger, primary_key=True),
        sa.Column("label", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "pace",
        forum_key(),
        sa.Column("last_request_at", sa.Float, nullable=False),
        sa.Column("paused_until", sa.Float, nullable=False),
    )
    op.create_table(
        "post",
        forum_key(),
        sa.Column("post_id", sa.BigInteger, primary_key=True),
        sa.Column("topic_id", sa.BigInteger, nullable=False),
        sa.Column("post_number", sa.BigInteger, nullable=False),
        sa.Column("post_type", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("username", sa.Text),
        sa.Column("staff", sa.Boolean, nullable=False),
        sa.Column("trust_level", sa.BigInteger),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("updated_at", MOMENT),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("reply_to_post_number", sa.BigInteger),
        sa.Column("likes", sa.BigInteger, nullable=False),
        sa.Column("accepted", sa.Boolean, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("gone_at", MOMENT),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("cooked", sa.Text, nullable=False),
    )
    op.create_index("post_by_topic", "post", ["forum_id", "topic_id", "post_number"])
    op.create_table(
        "quarantine",
        forum_key(),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("topic_id", sa.BigInteger),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("failures", JSON, nullable=False),
        sa.Column("quarantined_at", MOMENT, nullable=False),
        sa.Column("payload", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "raw_topic",
        forum_key(),
        sa.Column("topic_id", sa.BigInteger, primary_key=True),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "run",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("forum_id", sa.Integer, sa.ForeignKey("forum.id"), nullable=False),
        sa.Column("flow", sa.Text, nullable=False),
        sa.Column("started_at", MOMENT, nullable=False),
        sa.Column("finished_at", MOMENT, nullable=False),
        sa.Column("error", sa.Text),
        sa.Column("counts", JSON, nullable=False),
    )
    op.create_index("run_by_flow", "run", ["forum_id", "flow", "finished_at"])
    op.create_table(
        "staged_post",
        forum_key(),
        sa.Column("post_id", sa.BigInteger, primary_key=True),
        sa.Column("topic_id", sa.BigInteger, nullable=False),
        sa.Column("opens_topic", sa.Boolean, nullable=False),
        sa.Column("fetched_at", MOMENT, nullable=False),
        sa.Column("payload", sa.LargeBinary, nullable=False),
    )
    op.create_index("staged_post_by_topic", "staged_post", ["forum_id", "topic_id"])
    op.create_table(
        "sync_mark",
        forum_key(),
        sa.Column("since", MOMENT, nullable=False),
        sa.Column("active_at", MOMENT, nullable=False),
        sa.Column("post_id", sa.BigInteger),
        sa.Column("topic_id", sa.BigInteger),
    )
    op.create_table(
        "topic",
        forum_key(),
        sa.Column("topic_id", sa.BigInteger, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("slug", sa.Text),
        sa.Column("category_id", sa.BigInteger),
        sa.Column("tags", JSON, nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("last_posted_at", MOMENT),
        sa.Column("posts_count", sa.BigInteger, nullable=False),
        sa.Column("views", sa.BigInteger, nullable=False),
        sa.Column("like_count", sa.BigInteger, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("archived", sa.Boolean, nullable=False),
        sa.Column("visible", sa.Boolean, nullable=False),
        sa.Column("complete", sa.Boolean, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("content_hash", sa.Text),
        sa.Column("summary_hash", sa.Text, nullable=False),
        sa.Column("row_marker", sa.Text),
        sa.Column("checked_at", MOMENT),
        sa.Column("gone_at", MOMENT),
    )
    op.execute(TOPICS_VIEW)
    op.execute(POSTS_VIEW)
