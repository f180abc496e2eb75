"""A panel's rows of buttons, and its choices of one among a few."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from nbgui.tabs.learn.views.controls import Apply, CaptionedControl
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.pages import Segments
from nbgui.widgets.text import menu_text
from nbgui.widgets.wrapping import Wrapping
from nblearn.parts import Choice, Options


class OptionsView(CaptionedControl):
    _options: Options

    def __init__(self, apply: Apply) -> None:
        super().__init__(apply)
        self.buttons: list[QPushButton] = []
        self._room = Wrapping()
        self.row.addWidget(self._room, 1)

    def show_part(self, options: Options) -> None:
        self._options = options
        self.label.setText(options.label)
        for at in range(len(self.buttons), len(options.options)):
            self.buttons.append(
                button("", partial(self._choose, at), icon=options.options[at].icon)
            )
            self.buttons[-1].setParent(self._room)
        for at, each in enumerate(self.buttons):
            each.setVisible(at < len(options.options))
        for each, option in zip(self.buttons, options.options, strict=False):
            each.setText(menu_text(option.label))
            each.setAccessibleName(f"{options.label}: {option.label}")
            allow(each, option.changes, option.obstacle)
        self._room.place()

    def _choose(self, at: int) -> None:
        self.apply(self._options.options[at].changes)


class ChoiceView(CaptionedControl):
    """Segments where they fit, and else a drop-down list."""

    _choice = Choice("", ())

    def __init__(self, apply: Apply) -> None:
        super().__init__(apply)
        self.segments, self.drop_down = Segments(""), chooser("")
        self.row.addWidget(self.segments)
        self.row.addWidget(self.drop_down, 1)
        self.row.addStretch()
        self.segments.currentChanged.connect(self._choose)
        self.drop_down.activated.connect(self._choose)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_part(self, choice: Choice) -> None:
        labels = [each.label for each in choice.options]
        with QSignalBlocker(self.segments):
            if labels != [each.label for each in self._choice.options]:
                while self.segments.count():
                    self.segments.removeTab(0)
                for label in labels:
                    self.segments.addTab(menu_text(label))
            self.segments.setCurrentIndex(choice.chosen)
        set_items(self.drop_down, labels, choice.chosen)
        self._choice = choice
        self.label.setText(choice.label)
        for each in (self.segments, self.drop_down):
            each.setAccessibleName(choice.label)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        room = self.width() - self.label.minimumWidth() - self.row.spacing()
        # Segments cannot show that nothing is chosen.
        is_whole = self.segments.sizeHint().width() <= room and self._choice.chosen >= 0
        self.segments.setVisible(is_whole)
        self.drop_down.setHidden(is_whole)

    def _choose(self, at: int) -> None:
        self.apply(self._choice.options[at].changes)
        self.show_part(self._choice)  # A refused change must not stay chosen.
