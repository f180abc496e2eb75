"""Three views of Bayes' rule, drawn with QPainter so that they can follow a slider."""
