"""The two pages of the Help menu."""

from PySide6.QtWidgets import QWidget

from nbgui import __version__
from nbgui.widgets.dialogs import inform
from nbresources import SAMPLES

_QUICK_START = """\
Classify: open a table, check the target, and click Train and test. Then click a cell of the \
confusion matrix to list its rows, and “Why?” to step through one.

Predict: type a new case, or classify a file and export the predictions.

Calculator: work Bayes' rule on your own numbers.

Learn: short lessons, from the prior to a whole prediction by hand.

Networks: build a Bayesian network, and question it.

A word with a dotted line under it opens the glossary. Right-click a table to copy it, or a \
picture to save it. Notes on your data are in the line at the foot. Esc cancels long work.

File ▸ Save keeps all your work in one project file, and Edit ▸ Undo takes back any step."""

_ICONS = "The icons are Lucide's, under the ISC licence."


def show_quick_start(parent: QWidget) -> None:
    inform(parent, "Quick start", _QUICK_START)


def show_about(parent: QWidget) -> None:
    titles: dict[str, list[str]] = {}
    for sample in SAMPLES:
        titles.setdefault(sample.credit, []).append(sample.title.removesuffix(" (synthetic)"))
    credits = [f"{', '.join(group)}. {credit}" for credit, group in titles.items()]
    heading = f"nbgui {__version__}: a workbench for Naive Bayes and Bayes' rule. Its samples:"
    inform(parent, "About nbgui", "\n\n".join([heading, *credits, _ICONS]))
