"""The edits that both the canvas and the side panel offer, each under its name in the history."""

from nbcore.messages import quoted
from nbcore.networks import editing, layout
from nbcore.networks.network import Position
from nbgui.tabs.networks.document import Document


def add_node(document: Document, near: Position) -> str | None:
    name = editing.unused_name("Node", document.network.names)
    spot = layout.free_spot(document.network, (round(near[0]), round(near[1])))
    added = document.edit("add a node", lambda network: editing.add_node(network, name, spot))
    return name if added else None


def delete_node(document: Document, name: str) -> None:
    document.edit(f"delete {quoted(name)}", lambda network: editing.remove_node(network, name))


def move_node(document: Document, name: str, position: Position, merge: bool = False) -> None:
    document.edit(
        f"move {quoted(name)}", lambda network: editing.move_nodes(network, {name: position}), merge
    )


def add_arrow(document: Document, parent: str, child: str) -> None:
    document.edit("add an arrow", lambda network: editing.add_arrow(network, parent, child))


def delete_arrow(document: Document, parent: str, child: str) -> None:
    document.edit("delete an arrow", lambda network: editing.remove_arrow(network, parent, child))
