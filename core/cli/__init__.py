"""The `threadsift` command."""
