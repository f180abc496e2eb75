"""Questions for the user. Each returns at once, and calls back with the answer."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

TABLE_FILES = (
    "Tables (*.csv *.tsv *.txt *.tab *.dat *.data *.test *.xlsx *.xlsm *.xls *.ods *.arff *.gz)"
)
MODEL_FILES = "Models (*.json)"
ALL_FILES = "All files (*)"


def ask_to_open(
    parent: QWidget,
    title: str,
    filters: str,
    chosen: Callable[[Path], object],
    near: Path | None = None,
) -> None:
    """`near` is a file in the folder to start from."""
    dialog = _file_dialog(parent, title, chosen)
    dialog.setNameFilters([filters, ALL_FILES])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    if near:
        dialog.setDirectory(str(near.parent))
    dialog.open()


def ask_to_save(
    parent: QWidget,
    title: str,
    endings: Mapping[str, str],
    name: Path,
    chosen: Callable[[Path], object],
) -> None:
    """`endings` maps each ending, such as csv, to its format's name. `name` is the one to offer."""
    dialog = _file_dialog(parent, title, chosen)
    ending_of = {f"{form} (*.{ending})": ending for ending, form in endings.items()}
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(ending_of))
    dialog.setDefaultSuffix(next(iter(endings)))
    dialog.filterSelected.connect(lambda picked: dialog.setDefaultSuffix(ending_of.get(picked, "")))
    if name.is_absolute():
        dialog.setDirectory(str(name.parent))
    dialog.selectFile(f"{name.name}.{next(iter(endings))}")
    dialog.open()


def ask(
    parent: QWidget, title: str, question: str, answers: Mapping[str, Callable[[], object]]
) -> None:
    """`answers` maps buttons' texts to their effects, the default first. Cancel is added."""
    box = message_box(parent, QMessageBox.Icon.Question, title, question)
    effects = {
        box.addButton(text, QMessageBox.ButtonRole.AcceptRole): effect
        for text, effect in answers.items()
    }
    box.setDefaultButton(next(iter(effects)))
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.finished.connect(partial(_answer, box, effects))
    box.open()


def warn(parent: QWidget, title: str, message: str) -> None:
    message_box(parent, QMessageBox.Icon.Warning, title, message).open()


def message_box(
    parent: QWidget | None, icon: QMessageBox.Icon, title: str, text: str
) -> QMessageBox:
    box = QMessageBox(icon, title, "", parent=parent)
    box.finished.connect(box.deleteLater)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def _answer(box: QMessageBox, effects: Mapping[Any, Callable[[], object]], _code: int) -> None:
    if effect := effects.get(box.clickedButton()):
        effect()


def _file_dialog(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.finished.connect(dialog.deleteLater)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog
