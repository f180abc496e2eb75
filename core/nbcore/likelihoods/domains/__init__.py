"""What a likelihood takes its values to be: numbers, counts, labels or text."""
