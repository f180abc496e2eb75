"""What the author of a table meant by its cells, where that is not what they literally say."""
