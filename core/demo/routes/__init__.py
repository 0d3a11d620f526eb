"""The part of Discourse's read API that a mirror uses, as functions from a request to a reply."""
