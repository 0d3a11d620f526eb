"""What each stage does to a batch, without Prefect. `tasks/` wraps these."""
