"""The user's work as one immutable value, with pure transitions. Nothing here imports Qt."""
