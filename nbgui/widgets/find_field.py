"""A field to search with."""

from PySide6.QtWidgets import QLineEdit

from nbgui.widgets import icons


def find_field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name)
    field.setAccessibleName(name)
    field.addAction(icons.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    return field
