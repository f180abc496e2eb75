"""Pictures drawn with QPainter, so that they can follow a slider."""
