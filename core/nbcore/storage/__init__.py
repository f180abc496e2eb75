"""The files that users keep: models, recipes and exported predictions."""
