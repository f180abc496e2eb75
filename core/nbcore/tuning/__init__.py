"""The tuned mode: a shape, a weight and a correction for each column, from training rows alone."""
