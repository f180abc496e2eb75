"""The Predict tab: use a model on a typed case or on a file."""
