"""Discrete Bayesian networks: their graphs, inference, sampling and files."""
