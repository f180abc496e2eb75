"""The parts of a project that are the core's: tables, models and results, and their containers."""

INDEX = "project.json"
