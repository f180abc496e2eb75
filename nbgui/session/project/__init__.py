"""A session as a project: one file that holds all of it."""
