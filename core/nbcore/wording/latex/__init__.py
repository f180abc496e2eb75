"""Text, formulas and tables for pdflatex with amsmath alone, within an article's page."""
