"""Help ▸ About: the version, and the credits."""

from PySide6.QtWidgets import QWidget

from nbgui import __version__
from nbgui.widgets.dialogs import inform
from nbresources import SAMPLES

_ICONS = "The icons are Lucide's, under the ISC licence."


def show_about(parent: QWidget) -> None:
    titles: dict[str, list[str]] = {}
    for sample in SAMPLES:
        titles.setdefault(sample.credit, []).append(sample.title.removesuffix(" (synthetic)"))
    credits = [f"{', '.join(group)}. {credit}" for credit, group in titles.items()]
    heading = f"nbgui {__version__}: a workbench for Naive Bayes and Bayes' rule. Its samples:"
    inform(parent, "About nbgui", "\n\n".join([heading, *credits, _ICONS]))
