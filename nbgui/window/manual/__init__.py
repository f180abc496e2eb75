"""The pages of docs/, read inside the program."""
