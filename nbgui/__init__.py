"""A desktop workbench for Naive Bayes and Bayes' rule."""

__version__ = "0.1.0"
