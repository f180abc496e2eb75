"""Shares the side pane's height between the chosen column's profile and the preparing steps."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from nbgui.tabs.classify.data.profile_pane import ProfilePane
from nbgui.widgets.layout import SnugArea, down, panel, rule

# The steps are sure of this share, if they need it. They also get what the profile leaves.
_STEPS_SHARE = 0.38
_MARGIN, _GAP = 16, 8


class SidePane(QWidget):
    def __init__(self, profile: ProfilePane, steps: QWidget) -> None:
        super().__init__()
        self._profile = profile
        line, inset = down(rule()), down(steps, None)
        for each in (line, inset):
            each.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self._steps = SnugArea(panel(inset))
        layout = down(profile, line, (self._steps, 1), spacing=_GAP)
        layout.setContentsMargins(0, _GAP, 0, 0)
        self.setLayout(layout)
        # The heights follow from this widget's, so they must not hold it to one.
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(1)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            width, room = self.width(), self.height() - 3 * _GAP - 1
            steps = min(self._steps.heightForWidth(width) + _GAP, round(_STEPS_SHARE * room))
            self._profile.setFixedHeight(
                max(min(self._profile.heightForWidth(width), room - steps), 1)
            )
        return super().event(event)
