"""The row over the table: its title, and its quiet actions."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from nbgui.widgets import icons
from nbgui.widgets.buttons import button, fit_texts, with_menu
from nbgui.widgets.layout import across, panel
from nbgui.widgets.text import Line


class Toolbar(QWidget):
    """Step through becomes Next, in the same place. Short of room, buttons lose their texts."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = Line(title, "heading")
        # In the order in which they lose their texts.
        self._texts: dict[QPushButton, str] = {}
        self.copy_button = self._button(
            "Copy working", "copy", "As text, Markdown or LaTeX (Alt+Y)"
        )
        self.formulas_button = self._button("Formulas", "sigma", "The formulas of all five steps")
        self.formulas_button.setCheckable(True)
        self.back_button = self._button("Back", "arrow-left", "Back one step (Alt+B, or ←)")
        self.all_button = self._button("Show all", "table", "Show all five steps (Alt+A)")
        self.next_button = self._button("Step through", "play", "One step at a time (Alt+N, or →)")
        self.style_button = button("", tip="How numbers are shown", look="quiet")
        self.style_button.setAccessibleName("Show numbers as")
        self.styles = with_menu(self.style_button)
        self.copies = with_menu(self.copy_button, arrow=False)
        self.navigation = panel(
            across(self.all_button, self.back_button, self.next_button, spacing=4)
        )
        QShortcut(QKeySequence("Alt+Y"), self.copy_button, self.copy_button.click)
        actions = (self.navigation, self.formulas_button, self.style_button, self.copy_button)
        self._row = across((self.title, 1), *actions, spacing=4)
        self._row.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._row)

    def show_stepping(self, is_stepping: bool) -> None:
        text = "Next" if is_stepping else "Step through"
        if not is_stepping and (self.back_button.hasFocus() or self.all_button.hasFocus()):
            self.next_button.setFocus()
        self.back_button.setVisible(is_stepping)
        self.all_button.setVisible(is_stepping)
        self._texts[self.next_button] = text
        self.next_button.setAccessibleName(text)
        self.next_button.setIcon(icons.icon("arrow-right" if is_stepping else "play"))
        self._fit()

    def show_style(self, name: str) -> None:
        self.style_button.setText(name)
        self._fit()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self._row.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _button(self, text: str, icon: str, tip: str) -> QPushButton:
        made = button(text, tip=tip, look="quiet", icon=icon)
        made.setAccessibleName(text)
        self._texts[made] = text
        return made

    def _fit(self) -> None:
        taken = self.title.sizeHint().width() + self.style_button.sizeHint().width() + 8
        fit_texts(self._texts, self.width() - taken)
        self.navigation.updateGeometry()
