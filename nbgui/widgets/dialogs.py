"""Questions for the user. Each returns at once, and calls back with the answer.

Qt's dialogs are named through their module, so that they load on first use and not at the start.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6 import QtWidgets
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from nbcore.messages import quoted

ALL_FILES = "All files (*)"
# All files first, since a table may have any ending or none, and no pattern matches none.
TABLE_FILES = (
    f"{ALL_FILES};;"
    "Tables (*.csv *.tsv *.txt *.tab *.dat *.data *.test *.xlsx *.xlsm *.xls *.ods *.arff *.gz)"
)
MODEL_FILES = "Models (*.json)"
NETWORK_ENDINGS = (".bif", ".bifxml", ".xmlbif", ".xml", ".net", ".xdsl")
NETWORK_FILES = f"Networks (*{' *'.join(NETWORK_ENDINGS)})"
TABLE_FORMATS = {"csv": "CSV", "xlsx": "Excel workbook"}
SAVE_FOLDER = "save_folder"
"""The window's property that holds the folder of the last save."""
_ARROWS = {
    "backButton": Qt.ArrowType.LeftArrow,
    "forwardButton": Qt.ArrowType.RightArrow,
    "toParentButton": Qt.ArrowType.UpArrow,
}


def ask_to_open(
    parent: QWidget,
    title: str,
    filters: str,
    chosen: Callable[[Path], object],
    near: Path | None = None,
) -> None:
    """`near` is a file in the folder to start from."""
    dialog = _file_dialog(parent, title, chosen)
    dialog.setNameFilters(list(dict.fromkeys([*filters.split(";;"), ALL_FILES])))
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFile)
    if folder := near.parent if near else _last_save_folder(parent):
        dialog.setDirectory(str(folder))
    _open(dialog)


def ask_to_save(
    parent: QWidget,
    title: str,
    endings: Mapping[str, str],
    name: Path,
    chosen: Callable[[Path], object],
) -> None:
    """`endings` maps each ending, such as csv, to its format's name. `name` is the one to offer.

    The dialog starts in the folder of the last save, or else in that of `name`.
    """

    def save(path: Path) -> None:
        parent.window().setProperty(SAVE_FOLDER, str(path.parent))
        chosen(path)

    dialog = _file_dialog(parent, title, save)
    ending_of = {f"{form} (*.{ending})": ending for ending, form in endings.items()}
    dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(ending_of))
    dialog.setDefaultSuffix(next(iter(endings)))
    dialog.filterSelected.connect(lambda picked: dialog.setDefaultSuffix(ending_of.get(picked, "")))
    if folder := _last_save_folder(parent) or (name.parent if name.is_absolute() else None):
        dialog.setDirectory(str(folder))
    dialog.selectFile(f"{name.name}.{next(iter(endings))}")
    _open(dialog)


def ask(
    parent: QWidget,
    title: str,
    question: str,
    answers: Mapping[str, Callable[[], object]],
    way_out: str = "Cancel",
    left: Callable[[], object] = lambda: None,
) -> None:
    """`answers` maps buttons' texts to their effects, the default first. Esc takes the way out."""
    box = _message_box(parent, QtWidgets.QMessageBox.Icon.Question, title, question)
    effects = {
        box.addButton(text, QtWidgets.QMessageBox.ButtonRole.AcceptRole): effect
        for text, effect in answers.items()
    }
    box.setDefaultButton(next(iter(effects)))
    box.addButton(way_out, QtWidgets.QMessageBox.ButtonRole.RejectRole)
    box.finished.connect(partial(_answer, box, effects, left))
    box.open()


def ask_about_changed_file(
    parent: QWidget, path: Path, save_as: Callable[[], object], overwrite: Callable[[], object]
) -> None:
    question = (
        f"{quoted(path.name)} may have been changed by another window or program since it was "
        "opened here. Saving over it would lose those changes."
    )
    ask(parent, "The file has changed", question, {"Save &as…": save_as, "&Overwrite": overwrite})


def inform(parent: QWidget, title: str, message: str) -> None:
    _message_box(parent, QtWidgets.QMessageBox.Icon.NoIcon, title, message).open()


def warn(parent: QWidget, title: str, message: str) -> None:
    _message_box(parent, QtWidgets.QMessageBox.Icon.Warning, title, message).open()


def _message_box(
    parent: QWidget, icon: QtWidgets.QMessageBox.Icon, title: str, text: str
) -> QtWidgets.QMessageBox:
    box = QtWidgets.QMessageBox(icon, title, "", parent=parent)
    box.finished.connect(box.deleteLater)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def _answer(
    box: QtWidgets.QMessageBox,
    effects: Mapping[Any, Callable[[], object]],
    left: Callable[[], object],
    _code: int,
) -> None:
    effects.get(box.clickedButton(), left)()


def _last_save_folder(widget: QWidget) -> Path | None:
    folder = widget.window().property(SAVE_FOLDER)
    # Unlike Path.is_dir, this takes a folder that may not be read for one that is gone.
    return Path(folder) if folder and os.path.isdir(folder) else None  # noqa: PTH112


def _open(dialog: QtWidgets.QFileDialog) -> None:
    dialog.open()
    # Qt's own dialog has black icons on these buttons; drawn arrows follow the theme.
    for name, arrow in _ARROWS.items():
        if button := dialog.findChild(QtWidgets.QToolButton, name):
            button.setArrowType(arrow)


def _file_dialog(
    parent: QWidget, title: str, chosen: Callable[[Path], object]
) -> QtWidgets.QFileDialog:
    dialog = QtWidgets.QFileDialog(parent, title)
    dialog.finished.connect(dialog.deleteLater)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog
