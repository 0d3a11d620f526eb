"""All SQL, and all that differs between SQLite and Postgres."""
