"""What is being typed in the field that has the focus, whatever its sort."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

# By the names of Qt's classes, since loading those would delay the window.
_TEXT_PROPERTIES = {
    "QLineEdit": "text",
    "QAbstractSpinBox": "text",
    "QComboBox": "currentText",
    "QPlainTextEdit": "plainText",
}


def text_in(field: QObject) -> str | None:
    names = (name for kind, name in _TEXT_PROPERTIES.items() if field.inherits(kind))
    return next(map(field.property, names), None)


def finish_typing() -> None:
    """What is typed in a cell or a spin box counts only once its editor is left."""
    from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QLineEdit

    field = QApplication.focusWidget()
    viewport = field.parentWidget() if isinstance(field, QLineEdit) else None
    if isinstance(field, QAbstractSpinBox):
        field.interpretText()
    elif viewport and isinstance(grid := viewport.parentWidget(), QAbstractItemView):
        grid.setFocus()
