"""The one language of formulas: parsed, and never executed."""
