"""The buttons that mend how a file is read, for any tab that opens one."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from nbcore.file_copy import File
from nbcore.messages import Cure
from nbcore.reading.expected import ExpectedTable
from nbcore.tables.options import ReadOptions
from nbgui.widgets.banner import Offer
from nbgui.widgets.reading_dialog import ReadingDialog


def reading_offer(
    parent: QWidget,
    cure: Cure | None,
    origin: File | str,
    options: ReadOptions,
    read: Callable[[ReadOptions], object],
    expected: ExpectedTable | None = None,
) -> Offer | None:
    """`read` reads the file again with other options."""

    def change() -> None:
        dialog = ReadingDialog(parent, origin, options, expected)
        dialog.chosen.connect(read)
        dialog.open()

    if cure is Cure.SKIP_DAMAGED:
        return "Go on with the rest", lambda: read(replace(options, skip_damaged=True))
    if cure is Cure.KEEP_CASE:
        return "Keep them apart", lambda: read(replace(options, keep_case=True))
    if cure is Cure.CHANGE_READING:
        return "Change…", change
    return None
