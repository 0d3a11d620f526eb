"""Reading a Discourse forum: over HTTP, or from saved files."""
