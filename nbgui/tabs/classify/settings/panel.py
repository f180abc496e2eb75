"""The four steps and the Train button. Each shows and changes its part of the session's form."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QWidget

from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.tabs.classify.settings.columns_box import ColumnsBox
from nbgui.tabs.classify.settings.data_box import DataBox
from nbgui.tabs.classify.settings.mode_box import ModeBox
from nbgui.tabs.classify.settings.priors_box import PriorsBox
from nbgui.tabs.classify.settings.target_box import TargetBox
from nbgui.tabs.classify.settings.testing_box import TestingBox
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import down, panel, scrolling


class SettingsPanel(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.data = DataBox(store)
        self.target = TargetBox(store)
        self.columns = ColumnsBox(store)
        self.mode = ModeBox(store)
        self.priors = PriorsBox(store)
        self.testing = TestingBox(store)
        self.train = button("&Train and test", look="primary")
        self.train.setToolTip("Learn from the training rows, and test on the others (Ctrl+Return)")
        steps = down(
            *(self.data, _rule(), self.target, _rule()),
            *((self.columns, 1), self.mode, self.priors, _rule(), self.testing),
        )
        self.setLayout(down((scrolling(panel(steps)), 1), self.train, margin=4, spacing=8))
        self.setMinimumWidth(24 * self.fontMetrics().height())
        store.watch_analysis(lambda now: now.form.testing.is_untested, self._name_the_button)

    def _name_the_button(self, now: Analysis) -> None:
        self.train.setText("&Train" if now.form.testing.is_untested else "&Train and test")


def _rule() -> QFrame:
    rule = QFrame(frameShape=QFrame.Shape.HLine)
    rule.setForegroundRole(QPalette.ColorRole.Mid)
    return rule
