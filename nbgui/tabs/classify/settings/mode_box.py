"""The switch between the textbook model and the tuned one."""

from PySide6.QtWidgets import QRadioButton, QWidget

from nbcore.wording.results import MODES
from nbgui.store import Store
from nbgui.widgets.layout import across
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import tooltip


class ModeBox(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        textbook, tuned = QRadioButton(MODES[False]), QRadioButton(MODES[True])
        textbook.setToolTip(tooltip("Naive Bayes exactly as it is taught."))
        tuned.setToolTip(
            tooltip("Chooses a shape and a weight for each column. Slower, and usually better.")
        )
        self.setLayout(across(TermLink("Mode", "tuned-mode"), textbook, tuned, None, spacing=12))
        textbook.setChecked(True)
        tuned.toggled.connect(lambda is_on: store.fill_in(tuned=is_on))
        store.watch_analysis(
            lambda now: now.form.tuned,
            lambda now: (tuned if now.form.tuned else textbook).setChecked(True),
        )
