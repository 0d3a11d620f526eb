"""An index of the posts that are marked gone, so that `status` can count the others without reading them."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

GONE = sa.text("gone_at IS NOT NULL")


def upgrade() -> None:
    op.create_index("post_gone", "post", ["forum_id", "gone_at"], sqlite_where=GONE, postgresql_where=GONE)
