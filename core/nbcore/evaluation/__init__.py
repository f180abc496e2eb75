"""Testing a recipe: how rows are split, and how the predictions are measured."""
