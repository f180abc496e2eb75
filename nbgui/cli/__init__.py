"""The command line: a thin second face on the calls that the window makes."""
