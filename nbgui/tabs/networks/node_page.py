"""One node: its name, its states, its parents and its table."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QVBoxLayout

from nbcore.messages import quoted
from nbcore.networks import editing, limits
from nbcore.networks.network import Node
from nbcore.networks.notation import term
from nbgui.tabs.networks import edits
from nbgui.tabs.networks.canvas import Canvas
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.page import MARGIN, Page
from nbgui.tabs.networks.table_editor import TableEditor
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import across, caption, down, finish_typing, panel
from nbgui.widgets.network.controls import offer
from nbgui.widgets.text import Line, Text

_LIST_ROWS = 4
_HOW = "Type 0.01, 1% or 1/100. Each row adds up to 1; with two states, the other follows."


class NodePage(Page):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document)
        self._canvas = canvas
        self.name = QLineEdit(maxLength=limits.NAME_LETTERS)
        self.name.setAccessibleName("The node's name")
        self.delete_button = button("Delete node", self._delete)
        self.states = _short_list("The node's states", self._remove_state)
        self.states.setToolTip("Double-click a state, or press F2, to rename it")
        self.add_state_button = button("Add", self._add_state)
        self.rename_state_button = button("Rename", self._edit_state)
        self.remove_state_button = button("Remove", self._remove_state)
        self.parents = _short_list("The node's parents", self._remove_parent)
        self.add_parent = chooser("Add a parent", "Draw an arrow from another node to this one", 5)
        self.add_parent.setPlaceholderText("Add…")
        self.remove_parent_button = button("Remove", self._remove_parent)
        self.heading = Line(strong=True)
        self.editor = TableEditor(document)
        self.error, self.unfinished = Banner("error"), Banner("warning")
        self._form = panel(self._form_layout())
        self._nothing = Text(muted=True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(down(self._form, self._nothing, margin=MARGIN))
        self.name.editingFinished.connect(self._rename)
        self.name.returnPressed.connect(canvas.setFocus)
        self.states.itemChanged.connect(self._rename_state)
        self.add_parent.textActivated.connect(self._add_parent)
        self.editor.table.complained.connect(self._complain)
        canvas.current_changed.connect(self.invalidate)

    @property
    def _node(self) -> Node | None:
        name, network = self._canvas.current, self.document.network
        return network[name] if name and name in network else None

    def start_naming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def finish_typing(self) -> None:
        if self.name.hasFocus():
            self._rename()
        finish_typing()

    def refresh(self) -> None:
        node, network = self._node, self.document.network
        self._form.setVisible(node is not None)
        self._nothing.setVisible(node is None)
        first = "Click a node's name" if network else "Add a node"
        self._nothing.setText(f"{first} to see its states and its table.")
        self.editor.table.show_node(network, node)
        self._complain("")
        if node is None:
            return
        if self.name.text() != node.name:
            self.name.setText(node.name)
        self.heading.setText(term(node))
        _fill(self.states, node.states, editable=True)
        _fill(self.parents, node.parents, editable=False)
        offer(self.add_parent, [name for name in network.names if name not in node.family])
        self.add_parent.setCurrentIndex(-1)
        self.add_parent.setEnabled(self.add_parent.count() > 0)
        self.remove_state_button.setEnabled(len(node.states) > 1)
        self.remove_parent_button.setEnabled(bool(node.parents))

    def _form_layout(self) -> QVBoxLayout:
        state_buttons = (self.add_state_button, self.rename_state_button, self.remove_state_button)
        for each in state_buttons:
            each.setAccessibleName(f"{each.text()} a state")
            each.setMinimumWidth(40)
        self.remove_parent_button.setAccessibleName("Remove the arrow from this parent")
        states = down(
            caption("States", self.states), self.states, across(*state_buttons), spacing=3
        )
        parent_buttons = across((self.add_parent, 1), self.remove_parent_button)
        parents = down(caption("Parents", self.parents), self.parents, parent_buttons, spacing=3)
        return down(
            across(caption("Name", self.name), (self.name, 1), self.delete_button),
            across((states, 5), (parents, 4), spacing=12),
            self.heading,
            (self.editor, 1),
            self.error,
            self.unfinished,
            Text(_HOW, muted=True, size="caption"),
            spacing=8,
        )

    def _complain(self, message: str) -> None:
        self.error.say(message)
        self.error.setVisible(bool(message))
        table = self.editor.table
        self.unfinished.say(table.unfinished(), ("Rescale", table.rescale_drafts))
        self.unfinished.setVisible(bool(table.drafts))

    def _rename(self) -> None:
        node, new = self._node, self.name.text()
        if node and new.strip() != node.name:
            label = f"rename {quoted(node.name)}"
            self.document.edit(label, lambda net: editing.rename_node(net, node.name, new))
            self.refresh()

    def _delete(self) -> None:
        if node := self._node:
            self._canvas.setFocus()
            edits.delete_node(self.document, node.name)

    def _set_states(self, label: str, node: Node, states: Sequence[str]) -> bool:
        return self.document.edit(label, lambda net: editing.set_states(net, node.name, states))

    def _add_state(self) -> None:
        node = self._node
        if node and self._set_states(
            "add a state", node, [*node.states, editing.unused_name("state", node.states)]
        ):
            self.states.setCurrentRow(len(node.states))
            self._edit_state()

    def _edit_state(self) -> None:
        self.states.setFocus()
        self.states.editItem(self.states.currentItem())

    def _rename_state(self, item: QListWidgetItem) -> None:
        if node := self._node:
            old = node.states[self.states.row(item)]
            rename = partial(editing.rename_state, name=node.name, old=old, new=item.text())
            self.document.edit("rename a state", rename)
            self.refresh()

    def _remove_state(self) -> None:
        if node := self._node:
            gone = node.states[self.states.currentRow()]
            self._set_states("remove a state", node, [s for s in node.states if s != gone])

    def _add_parent(self, parent: str) -> None:
        if node := self._node:
            edits.add_arrow(self.document, parent, node.name)
            self.add_parent.setCurrentIndex(-1)

    def _remove_parent(self) -> None:
        if (node := self._node) and node.parents:
            edits.delete_arrow(self.document, node.parents[self.parents.currentRow()], node.name)


def _short_list(name: str, delete: Callable[[], object]) -> QListWidget:
    box = QListWidget()
    box.setAccessibleName(name)
    box.setFixedHeight(_LIST_ROWS * (box.fontMetrics().height() + 2) + 6)
    box.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    shortcut = QShortcut(QKeySequence.StandardKey.Delete, box)
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.activated.connect(delete)
    return box


def _fill(box: QListWidget, texts: Sequence[str], *, editable: bool) -> None:
    """In place, since one of the items may be closing its editor."""
    with QSignalBlocker(box):
        while box.count() > len(texts):
            box.takeItem(len(texts))
        for place, text in enumerate(texts):
            item = box.item(place) or QListWidgetItem(box)
            item.setText(text)
            if editable:
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
    box.setCurrentRow(max(box.currentRow(), 0))
