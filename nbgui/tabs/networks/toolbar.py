"""Above the canvas: the network's name, and the buttons that edit it."""

from PySide6.QtWidgets import QWidget

from nbcore.networks.layout import arranged
from nbgui.tabs.networks.canvas import Canvas
from nbgui.tabs.networks.document import Document
from nbgui.widgets.buttons import ActionRow, allow, button
from nbgui.widgets.layout import across, caption
from nbgui.widgets.text import Name


class Toolbar(QWidget):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__()
        self._document, self._canvas = document, canvas
        self.title, self.edited = Name(size="heading"), caption("Edited", muted=True)
        adding = "Add a node. A double click on the canvas does it too."
        self.add_button = button("A&dd node", canvas.add_node, adding, look="quiet", icon="plus")
        arranging = "Arrange the nodes, parents above children"
        self.arrange_button = button(
            "A&rrange", self._arrange, arranging, look="quiet", icon="network"
        )
        edits = ActionRow(self.arrange_button, self.add_button)
        name = across(self.title, self.edited)
        row = across(name, (edits, 1), spacing=4)
        row.setContentsMargins(16, 8, 8, 0)
        self.setLayout(row)
        document.changed.connect(self._follow)

    def _arrange(self) -> None:
        self._document.edit("arrange the nodes", arranged)
        self._canvas.fit()

    def _follow(self) -> None:
        file, network = self._document.file, self._document.network
        self.title.setText(file.path.name if file.path else network.name)
        self.edited.setVisible(file.is_unsaved)
        allow(self.arrange_button, network, "There are no nodes to arrange.")
