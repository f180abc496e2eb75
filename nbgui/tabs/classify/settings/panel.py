"""The set-up's four steps. Each shows and changes its part of the session's form."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from nbgui import theme
from nbgui.store import Store
from nbgui.tabs.classify.settings.columns_box import ColumnsBox
from nbgui.tabs.classify.settings.steps import set_up_column
from nbgui.tabs.classify.settings.table_box import TableBox
from nbgui.tabs.classify.settings.target_box import TargetBox
from nbgui.tabs.classify.settings.testing_box import TestingBox
from nbgui.widgets.layout import down, panel, scrolling

# In a lower panel, the list of columns would show too few of them.
_HEIGHT_FOR_THE_LIST = 580


class SettingsPanel(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.table, self.target, self.columns = TableBox(store), TargetBox(store), ColumnsBox(store)
        self.testing = TestingBox(store)
        self.options, self.train = self.testing.options, self.testing.train
        steps = down(self.table, self.target, (self.columns, 1), spacing=12)
        self.setLayout(set_up_column(scrolling(panel(steps)), self.testing))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.columns.fold(self.height() < theme.scaled(_HEIGHT_FOR_THE_LIST))
