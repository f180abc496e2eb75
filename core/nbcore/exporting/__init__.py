"""Rows with their predictions, as a list to act on."""
