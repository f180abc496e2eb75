"""A lesson's paragraphs and formulas, with the panel's values in them."""

import html
from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QLabel

from nbcore.lessons.markup import as_formula, as_html, as_plain
from nbcore.lessons.values import Values
from nbgui import theme
from nbgui.widgets.stepper.formula_view import FormulaView


class Prose(QLabel):
    """`linkActivated` gives a glossary key. The lesson's text is escaped before it gets here."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)

    def show_text(self, source: str, values: Values, title: str = "") -> None:
        heading = f'<p style="font-size: x-large"><b>{html.escape(title)}</b></p>' if title else ""
        page = heading + as_html(source, values)
        if page != self.text():
            flags = Qt.TextInteractionFlag
            links = flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard
            self.setTextInteractionFlags(links if "<a " in page else flags.NoTextInteraction)
            self.setText(page)
            self.setAccessibleName(f"{title} {as_plain(source, values)}".strip())

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):  # A link takes its colour when the text is set.
            page = self.text()
            self.clear()
            self.setText(page)
        super().changeEvent(event)


class Formulas(FormulaView):
    def show_formulas(self, sources: Sequence[str], values: Values) -> None:
        self.setVisible(bool(sources))
        if sources:
            first, *rest = (as_formula(source, values) for source in sources)
            self.set_formulas(first, tuple(rest))
