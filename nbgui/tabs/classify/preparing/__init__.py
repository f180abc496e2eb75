"""The preparing steps: their list, and the forms that make them."""
