"""Runs migrations inside the caller's transaction, which holds the lock."""

from alembic import context

from threadsift.models.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
