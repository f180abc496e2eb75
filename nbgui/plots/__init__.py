"""Charts of data, as matplotlib figures drawn from `nbcore` values."""
