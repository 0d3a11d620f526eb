"""A local Discourse forum with made-up threads, for the demo and the tests."""
