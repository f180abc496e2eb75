"""The line under a network: what is observed, and how probable that was."""

from PySide6.QtWidgets import QWidget

from nbcore.networks.notation import assignments, chance_of_evidence
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across
from nbgui.widgets.network.inquiry import Inquiry
from nbgui.widgets.text import Line

_INVITATION = "Nothing is observed. Click a state to observe it."


class EvidenceBar(QWidget):
    def __init__(self, inquiry: Inquiry) -> None:
        super().__init__()
        self._inquiry = inquiry
        self.observed = Line()
        self.chance = Line(strong=True)
        self.clear_button = button(
            "&Clear evidence", lambda: inquiry.observe({}), "Take back every observation"
        )
        self.setLayout(across((self.observed, 1), self.chance, self.clear_button, spacing=10))
        inquiry.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        evidence, beliefs = self._inquiry.evidence, self._inquiry.beliefs
        invitation = _INVITATION if self._inquiry.network else ""
        self.observed.setText(f"Observed: {assignments(evidence)}" if evidence else invitation)
        if self._inquiry.is_working:
            self.chance.setText("Working…")
        elif evidence and beliefs:
            self.chance.setText(chance_of_evidence(beliefs.log_evidence, beliefs.is_exact))
        else:
            self.chance.setText("")
        self.clear_button.setEnabled(bool(evidence))
