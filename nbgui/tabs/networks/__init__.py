"""The Networks tab: build a Bayesian network, question it, see the working, and sample it."""
