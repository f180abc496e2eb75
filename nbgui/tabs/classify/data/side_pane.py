"""Shares the side pane's height between the chosen column's profile and the preparing steps."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from nbgui import theme
from nbgui.tabs.classify.data.profile_pane import ProfilePane
from nbgui.widgets.layout import rule

# The steps are sure of this share, if they need it. They also get what the profile leaves,
# and scroll by themselves.
_STEPS_SHARE = 0.38
# In a low window that would leave the profile no bar.
_LEAST_PROFILE, _LEAST_STEPS = 340, 96
_MARGIN, _GAP = 16, 8


class SidePane(QWidget):
    """It has no layout, or each new profile would have the whole window laid out and painted."""

    def __init__(self, profile: ProfilePane, steps: QWidget) -> None:
        super().__init__()
        self._profile, self._rule, self._steps = profile, rule(), steps
        for part in (self._profile, self._rule, self._steps):
            part.setParent(self)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        width, room = self.width(), self.height() - 3 * _GAP
        steps = min(self._steps.heightForWidth(width), round(_STEPS_SHARE * room))
        steps = min(steps, max(room - theme.scaled(_LEAST_PROFILE), theme.scaled(_LEAST_STEPS)))
        profile = min(self._profile.heightForWidth(width), room - steps)
        self._profile.setGeometry(0, _GAP, width, profile)
        self._rule.setGeometry(_MARGIN, profile + 2 * _GAP, width - 2 * _MARGIN, 1)
        self._steps.setGeometry(0, profile + 3 * _GAP, width, room - profile)
