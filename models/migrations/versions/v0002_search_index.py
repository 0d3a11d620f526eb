"""The full-text index: FTS5 on SQLite, tsvector on Postgres. `threadsift.store.search_index` fills it."""

from alembic import op

revision = "0002"
down_revision = "0001"

SQLITE = (
    "CREATE TABLE search_part (id INTEGER PRIMARY KEY, forum_id INTEGER NOT NULL, topic_id BIGINT NOT NULL)",
    # Its rowid is search_part.id. It keeps its own copy of the text, which SQLite before 3.43 needs to delete a row.
    "CREATE VIRTUAL TABLE search_words USING fts5(title, body, tokenize = 'porter unicode61 remove_diacritics 2')",
)

POSTGRES = (
    # English without its stop words, which would turn "out of memory" into "memory".
    "CREATE TEXT SEARCH DICTIONARY search_stems (TEMPLATE = snowball, LANGUAGE = english)",
    "CREATE TEXT SEARCH CONFIGURATION search_english (COPY = pg_catalog.english)",
    "ALTER TEXT SEARCH CONFIGURATION search_english ALTER MAPPING REPLACE pg_catalog.english_stem WITH search_stems",
    """CREATE TABLE search_part (
        id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, forum_id INTEGER NOT NULL, topic_id BIGINT NOT NULL,
        title tsvector NOT NULL, words tsvector NOT NULL
    )""",
    "CREATE INDEX search_part_by_title ON search_part USING gin (title)",
    "CREATE INDEX search_part_by_words ON search_part USING gin (words)",
)


def upgrade() -> None:
    for statement in SQLITE if op.get_bind().dialect.name == "sqlite" else POSTGRES:
        op.execute(statement)
    op.create_index("search_part_by_topic", "search_part", ["forum_id", "topic_id"])
