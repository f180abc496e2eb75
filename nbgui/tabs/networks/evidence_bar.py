"""Under the canvas: what is observed, and how probable that was."""

from PySide6.QtWidgets import QWidget

from nbcore.networks.notation import assignments, chance_of_evidence
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import across, down
from nbgui.widgets.network.inquiry import Inquiry
from nbgui.widgets.text import Line


class EvidenceBar(QWidget):
    def __init__(self, inquiry: Inquiry) -> None:
        super().__init__()
        self._inquiry = inquiry
        self.observed, self.chance = Line(strong=True), Line(muted=True)
        self.clear_button = button(
            "&Clear evidence",
            lambda: inquiry.observe({}),
            "Take back every observation",
            look="link",
        )
        lines = down(self.observed, across((self.chance, 1), self.clear_button), spacing=0)
        lines.setContentsMargins(16, 8, 16, 8)
        self.setLayout(lines)
        inquiry.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        evidence, beliefs = self._inquiry.evidence, self._inquiry.beliefs
        self.observed.setText(assignments(evidence) or "No evidence")
        if self._inquiry.is_working:
            self.chance.setText("Working…")
        elif evidence and beliefs:
            self.chance.setText(chance_of_evidence(beliefs.log_evidence, beliefs.is_exact))
        else:
            invites = self._inquiry.network and not evidence
            self.chance.setText("Click a state to observe it." if invites else "")
        allow(self.clear_button, evidence, "Nothing is observed.")
