"""One node: its name, its states, its parents and its table."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QListWidgetItem, QSizePolicy

from nbcore.messages import quoted
from nbcore.networks import editing, limits
from nbcore.networks.network import Node
from nbcore.networks.notation import term
from nbcore.networks.posteriors import Posteriors
from nbcore.wording.networks import node_opening
from nbgui import theme
from nbgui.tabs.networks import edits
from nbgui.tabs.networks.canvas import Canvas
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.name_list import NameList
from nbgui.tabs.networks.node_finder import NodeFinder
from nbgui.tabs.networks.page import Page
from nbgui.tabs.networks.posterior_list import PosteriorList
from nbgui.tabs.networks.table_editor import TableEditor
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import allow, button, icon_button
from nbgui.widgets.layout import across, caption, down, panel
from nbgui.widgets.text import Text
from nbgui.widgets.typing_in import finish_typing
from nbgui.widgets.verdict import Empty

_HOW = "Type 0.01, 1% or 1/100. Each row adds up to 1."
_NEARBY = "This node and its neighbours, as they now stand"
_MOST_STRETCH = 1000
# What the page needs beside the table's rows, for the neighbours to be worth listing.
_ROOMY_HEIGHT = 400


class NodePage(Page):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document)
        self._canvas = canvas
        self.name = QLineEdit(maxLength=limits.NAME_LETTERS)
        self.name.setAccessibleName("The node's name")
        self.delete_button = icon_button("trash-2", "Delete this node", self._delete)
        self.states = NameList("The node's states", self._remove_state)
        self.states.setToolTip("Double-click a state, or press F2, to rename it")
        self.add_state_button = icon_button("plus", "Add a state", self._add_state)
        self.rename_state_button = icon_button("pencil", "Rename this state", self._edit_state)
        self.remove_state_button = icon_button("minus", "Remove this state", self._remove_state)
        self.parents = NameList("The node's parents", self._remove_parent)
        self.add_parent = NodeFinder("plus", "Add a parent", self._strangers)
        self.remove_parent_button = icon_button(
            "minus", "Remove the arrow from this parent", self._remove_parent
        )
        self.heading = Text(strong=True)
        self.editor = TableEditor(document)
        self.error, self.unfinished = Banner("error"), Banner("warning")
        add_button = button("Add a node", canvas.add_node, look="primary", icon="plus")
        self._empty = Empty("waypoints", "", "", add_button)
        how = Text(_HOW, muted=True, size="caption")
        table = down(
            self.heading, (self.editor, _MOST_STRETCH), self.error, self.unfinished, how, spacing=4
        )
        self.nearby = PosteriorList(_NEARBY, document.inquiry, has_changes=False)
        self._nearby = panel(down(12, caption(_NEARBY, strong=True), self.nearby, spacing=4))
        self._nearby.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        table.addWidget(self._nearby, _MOST_STRETCH)
        table.addStretch(1)
        self.arrange(self._form(), (table, 1), empty=self._empty)
        self.name.editingFinished.connect(self._rename)
        self.name.returnPressed.connect(canvas.setFocus)
        self.states.itemChanged.connect(self._rename_state)
        self.add_parent.chosen.connect(self._add_parent)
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
        self.show_empty(node is None)
        self._empty.title.setText("No node is chosen" if network else "No nodes yet")
        self._empty.hint.setText(
            "Click a node's name to see its states and its table."
            if network
            else "A node is something uncertain, such as Rain. Arrows lead from causes to effects."
        )
        self.editor.table.show_node(network, node)
        self._complain("")
        if node is None:
            return
        if self.name.text() != node.name:
            self.name.setText(node.name)
            self.name.setCursorPosition(0)
        self.verdict.say(*node_opening(node))
        self.heading.setText(term(node))
        self.states.show_names(node.states, editable=True)
        self.parents.show_names(node.parents)
        for box in (self.states, self.parents):
            box.setCurrentRow(max(box.currentRow(), 0))
        allow(self.add_parent.button, self._strangers(), "There is no other node to add.")
        allow(self.remove_state_button, len(node.states) > 1, "A node needs a state.")
        allow(self.remove_parent_button, node.parents, "This node has no parents.")
        inquiry = self.document.inquiry
        shown = Posteriors(network, inquiry.evidence, inquiry.beliefs)
        self.nearby.show_lines(shown, shown.around(node.name))
        self._offer_nearby()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_nearby()

    def _offer_nearby(self) -> None:
        room = self.height() - self.editor.maximumHeight()
        self._nearby.setVisible(room >= theme.scaled(_ROOMY_HEIGHT))

    def _form(self) -> QGridLayout:
        form = QGridLayout()
        form.setSpacing(8)
        state_buttons = (self.add_state_button, self.remove_state_button, self.rename_state_button)
        for row, (label, field, buttons) in enumerate(
            (
                ("Name", self.name, (self.delete_button,)),
                ("States", self.states, state_buttons),
                ("Parents", self.parents, (self.add_parent.button, self.remove_parent_button)),
            )
        ):
            form.addWidget(caption(label, field), row, 0)
            form.addWidget(field, row, 1)
            form.addLayout(across(*buttons, None, spacing=0), row, 2)
        form.setColumnStretch(1, 1)
        return form

    def _strangers(self) -> list[str]:
        """The nodes that are not yet in its family."""
        node = self._node
        return [n for n in self.document.network.names if n not in node.family] if node else []

    def _complain(self, message: str) -> None:
        self.error.say(message)
        table = self.editor.table
        self.unfinished.say(table.unfinished(), ("Rescale", table.rescale_drafts))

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

    def _remove_parent(self) -> None:
        if (node := self._node) and node.parents:
            edits.delete_arrow(self.document, node.parents[self.parents.currentRow()], node.name)
