"""A file, pasted text or a DataFrame becomes a `Table`."""
