"""The textbook's tables of what training counted, and the rows behind each number."""
