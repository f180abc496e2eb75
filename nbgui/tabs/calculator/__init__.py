"""The Calculator tab: Bayes' rule on typed probabilities, in steps and in pictures."""
