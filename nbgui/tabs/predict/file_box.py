"""The side panel's account of the classified file: how it was read, and which columns it has."""

from PySide6.QtWidgets import QWidget

from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbgui.tabs.predict.side import SIDE_MARGIN, heading
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.layout import down
from nbgui.widgets.text import Name, Text


class FileBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.choose = button("&Choose…", tip="Choose a file to classify", look="link")
        self.choose.setAccessibleName("Choose a file to classify")
        self.name, self.reading = Name(strong=True), Text(size="caption", muted=True)
        self.change = button("Change how it is read…", look="link")
        self.columns = Grid("The model's columns", by_rows=True, fills=True)
        about = down(self.name, self.reading, self.change, spacing=4)
        self.setLayout(down(heading("The file", self.choose), about, (self.columns, 1)))
        self.setContentsMargins(SIDE_MARGIN, 0, SIDE_MARGIN, SIDE_MARGIN)

    def show_file(self, model: NaiveBayes | None, predictions: Predictions | None) -> None:
        table = predictions.table if predictions else None
        self.name.setText(table.name if table is not None else "None yet")
        self.reading.setText("" if table is None else f"Read with: {table.reading.summary()}")
        self.reading.setHidden(table is None)
        allow(self.change, predictions, "Choose a file first.")
        model = predictions.model if predictions else model
        names = list(model.inputs) if model else []
        columns = [GridColumn("The model asks for", names.__getitem__)]
        if predictions:
            found = set(names) - set(predictions.matched.absent)
            names.sort(key=found.__contains__)
            columns = [
                GridColumn("Column", names.__getitem__),
                GridColumn(
                    "In the file",
                    lambda at: "yes" if names[at] in found else "no",
                    "A column that the file lacks says nothing.",
                    ink=lambda at: "muted" if names[at] in found else "warning",
                ),
            ]
        self.columns.show_columns(columns, len(names))
