"""The Data page: the table, and the ways to look into it."""
