"""Pure functions from a thread to its text and labels."""
