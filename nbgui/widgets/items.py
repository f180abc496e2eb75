"""What models, item views and whatever else is picked from by key have in common."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# The main one, and the keypad's.
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
CHOOSING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Space)
