"""The Networks tab's own picture, inside a lesson."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSizePolicy, QWidget

from nbcore.networks.independence import Independence
from nbcore.networks.network import Evidence
from nbgui.tabs.learn.views.controls import Apply
from nbgui.widgets.layout import down
from nbgui.widgets.network.inquiry import Inquiry
from nbgui.widgets.network.marks import Marks, draw_marks, path_marks
from nbgui.widgets.network.view import NetworkView
from nblearn.network_part import NetworkPart

_LEAST_HEIGHT = 260


class _PanelInquiry(Inquiry):
    """Leaves the working out to the lesson's panel, whose prose must follow each click."""

    _part: NetworkPart

    def __init__(self, apply: Apply, parent: QObject) -> None:
        super().__init__(parent)
        self._apply = apply

    def take(self, part: NetworkPart) -> None:
        self._part, self.network, self.wanted = part, part.network, part.evidence
        self._answer(part.beliefs)

    def observe(self, evidence: Evidence) -> None:
        self._apply(self._part.observing(evidence))


class NetworkPartView(QWidget):
    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self._inquiry = _PanelInquiry(apply, self)
        self.view = NetworkView(self._inquiry)
        self.view.setMinimumHeight(_LEAST_HEIGHT)
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(down(self.view))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_part(self, part: NetworkPart) -> None:
        self._inquiry.take(part)
        if isinstance(part.pointed_out, Independence):
            self.view.set_marks(path_marks(part.pointed_out))
        else:
            self.view.set_marks(draw_marks(part.pointed_out) if part.pointed_out else Marks())
