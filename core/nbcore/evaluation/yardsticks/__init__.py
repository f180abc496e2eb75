"""The rivals from scikit-learn: what they are given, and how they are fitted."""
