"""Lessons as data: their file format, the panels that they drive, and the checking of answers."""
