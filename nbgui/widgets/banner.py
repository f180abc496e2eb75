"""A message in the page, beside what it is about, with a button for its cure where it has one."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtWidgets import QFrame, QLayout

from nbcore.messages import Refusal
from nbgui.widgets.buttons import button, icon_button
from nbgui.widgets.icons import Ink, Sign
from nbgui.widgets.layout import MARGIN, across
from nbgui.widgets.text import Text, menu_text

Tone = Literal["error", "stale", "warning", "note"]
"""The gravest first."""
Offer = tuple[str, Callable[[], object]]
"""A button's text, and what a click on it does."""

SIGNS: dict[Tone, tuple[str, Ink]] = {
    "error": ("circle-alert", "warning"),
    "stale": ("refresh-cw", "warning"),
    "warning": ("triangle-alert", "warning"),
    "note": ("info", "muted"),
}


class Banner(QFrame):
    """Hidden until `say` is called. It takes room, so what can wait belongs in `Notes` instead."""

    def __init__(self, tone: Tone, *, closable: bool = False, bare: bool = False) -> None:
        super().__init__()
        self._offer: Offer | None = None
        self._other: Offer | None = None
        self.label = Text()
        self.button = button("", self._take_offer, look="link")
        self.other = button("", lambda: self._other and self._other[1](), look="link")
        layout = across(Sign(*SIGNS[tone]), (self.label, 1), self.button, self.other)
        if not bare:
            self.setProperty("surface", "tile" if tone == "note" else "doubt")
            layout.setContentsMargins(12, 6, 8, 6)
        self.setLayout(layout)
        if closable:
            layout.addWidget(icon_button("x", "Dismiss this message", self.hide))
        self.hide()

    def say(self, message: str, offer: Offer | None = None, other: Offer | None = None) -> None:
        """An empty message hides it. The `other` offer is the second best."""
        self._offer, self._other = offer, other
        self.label.setText(message)
        self.setAccessibleName(message)
        for link, each in ((self.button, offer), (self.other, other)):
            link.setText(menu_text(each[0]) if each else "")
            link.setVisible(each is not None)
        self.setVisible(bool(message))

    def refuse(self, refusal: Refusal) -> None:
        self.say(refusal.message)

    def dismiss(self) -> None:
        """Hide, and let go of whatever the offer holds."""
        self._offer = self._other = None
        self.hide()

    def _take_offer(self) -> None:
        if self._offer:
            self._offer[1]()


def inset(banner: Banner) -> QLayout:
    """For the top of a page that has no margins. While the banner is hidden, it takes no room."""
    banner.setProperty("inset", True)
    layout = across(banner)
    layout.setContentsMargins(MARGIN, 0, MARGIN, 0)
    return layout
