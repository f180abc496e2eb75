"""Bayes' rule as one table, and that table in words, formulas and figures. Pure Python."""
