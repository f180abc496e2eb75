"""The small controls that questions about a network share."""

import re
from collections.abc import Collection, Sequence

from PySide6.QtWidgets import QComboBox, QSpinBox

from nbcore.networks import limits
from nbcore.networks.editing import counterpart
from nbcore.networks.network import Network
from nbgui.widgets.text import tooltip

_SHORT_TERM = re.compile(r"\([^()]{1,44}\)")
# A line may break after a bar, even before a space that allows no break.
_JOINED = str.maketrans({" ": "\N{NO-BREAK SPACE}", "|": "|\N{WORD JOINER}"})


def unbroken(formula: str) -> str:
    """The formula, to be wrapped between its terms rather than inside one."""
    return _SHORT_TERM.sub(lambda term: term[0].translate(_JOINED), formula)


def offer(box: QComboBox, texts: Sequence[str], default: int = 0) -> None:
    """Fill a combo box, keeping its choice through a renaming."""
    old = [box.itemText(place) for place in range(box.count())]
    if old != list(texts):
        is_one_edit = len(set(old) - set(texts)) == 1
        chosen = counterpart(box.currentText(), old if is_one_edit else (), texts)
        box.clear()
        box.addItems(list(texts))
        box.setCurrentIndex(texts.index(chosen) if chosen else default % max(len(texts), 1))


def offer_nodes(box: QComboBox, network: Network, avoid: Collection[str] = ()) -> None:
    """The choice moves off a node in `avoid`, if there is another."""
    offer(box, network.names)
    others = [name for name in network.order if name not in avoid]
    if box.currentText() in avoid and others:
        box.setCurrentIndex(network.places[others[0]])


def count_box(name: str, value: int) -> QSpinBox:
    box = QSpinBox(minimum=1, maximum=limits.SAMPLES, value=value)
    box.setAccessibleName(name)
    box.setGroupSeparatorShown(True)
    box.setStepType(QSpinBox.StepType.AdaptiveDecimalStepType)
    return box


def seed_box() -> QSpinBox:
    box = QSpinBox(maximum=999_999_999)
    box.setAccessibleName("Seed")
    box.setToolTip(tooltip("The same seed always draws the same samples"))
    box.setMinimumWidth(60)
    return box
