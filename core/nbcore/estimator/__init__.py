"""The model as a scikit-learn estimator."""
