"""Learning as inference over hypotheses, in exact fractions wherever that is possible."""
