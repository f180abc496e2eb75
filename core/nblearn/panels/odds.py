"""A test in the odds form, and the decision that follows it."""

from nblearn.panels.diagnosis import DiagnosisPanel


class OddsPanel(DiagnosisPanel):
    pass
