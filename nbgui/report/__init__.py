"""A result on paper: the report, and the command or code that repeats it."""
