"""A form for each sort of step."""
