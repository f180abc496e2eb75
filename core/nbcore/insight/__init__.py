"""Looking inside a model: its fitted shapes, its regions, and its reasons for one row."""
