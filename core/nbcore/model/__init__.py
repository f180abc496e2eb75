"""From a table and a recipe to a fitted model, and from a model to predictions."""
