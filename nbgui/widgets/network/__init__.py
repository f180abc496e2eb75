"""A Bayesian network on screen, whose states can be clicked to observe them."""
