"""What the sections of Predict's side panel share."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton

from nbgui.widgets.layout import across, caption

SIDE_MARGIN = 16


def heading(title: str, *links: QPushButton) -> QHBoxLayout:
    return across(caption(title, size="heading"), None, *links)
