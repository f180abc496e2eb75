"""Working beside the five steps, as a column of cards."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from nbcore.wording.asides import Aside
from nbgui.widgets.layout import down
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.stepper.explanation import StepCard
from nbgui.widgets.text import Text

# The most that any problem shows at once.
_MOST_CARDS = 5


class Sums(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Further arithmetic")
        self.picture_menu = PictureMenu(self, "arithmetic", floats=False)
        self._titles = [Text(strong=True) for _ in range(_MOST_CARDS)]
        self.cards = list(map(StepCard, self._titles))
        self.setLayout(down(*self.cards, None, spacing=12))

    def show_asides(self, asides: Sequence[Aside]) -> None:
        for at, (title, card) in enumerate(zip(self._titles, self.cards, strict=True)):
            if at < len(asides):
                title.setText(asides[at].title)
                card.show_step(asides[at])
            card.setVisible(at < len(asides))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for card in self.cards:
            card.arrange(self.width())
