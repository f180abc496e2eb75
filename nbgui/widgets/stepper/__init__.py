"""The one widget that walks through a Bayes table, whoever filled it."""

from nbcore.bayes.working import CLASSES, HYPOTHESES
from nbgui.widgets.stepper.stepper import ALL_STEPS, BayesStepper

__all__ = ["ALL_STEPS", "CLASSES", "HYPOTHESES", "BayesStepper"]
