"""The controls on the left, in the order of their use."""
