"""Saves a typed table as a CSV file."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from nbcore.tables.typed_text import TypedText, plate_of
from nbgui.session.editing import save_text, text_of
from nbgui.session.session import Session
from nbgui.widgets import dialogs, status


def ask_to_save_table(parent: QWidget, session: Session) -> None:
    """The one in the editor, or else the one in use."""
    now, draft = session.analysis, session.draft
    typed = now.table.reading.pasted if now else None
    inputs = [now.table.reading.path, *now.test_copies] if now else []

    def write(path: Path) -> None:
        def work(_: object) -> None:
            text = text_of(draft) if draft else typed
            assert isinstance(text, TypedText)
            save_text(text, path, inputs)

        status.save(parent, path, work)

    if plate := draft.plate if draft else plate_of(typed):
        name = Path(plate.file_stem)
        dialogs.ask_to_save(parent, "Save the table", {"csv": "CSV file"}, name, write)
