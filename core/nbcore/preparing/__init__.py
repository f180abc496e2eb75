"""The steps that prepare a table, and the formulas in them, worked out on whole columns."""
