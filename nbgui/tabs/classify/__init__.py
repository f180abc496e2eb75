"""The Classify tab: open a table, choose, train, and read the result."""
