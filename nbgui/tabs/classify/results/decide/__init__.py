"""The Decide page: from posteriors to action."""
