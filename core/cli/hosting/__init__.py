"""The Prefect that commands bring with them: a server, and for `serve` a runner of schedules."""
