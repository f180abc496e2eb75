"""GeNIe's XDSL. In a table the node's own state varies fastest, then the last parent's."""

from nbcore.messages import quoted
from nbcore.networks import limits
from nbcore.networks.formats.draft import (
    Definition,
    Draft,
    Numbers,
    Variable,
    fault,
    position_of,
    unsupported,
)
from nbcore.networks.formats.xml_tree import Element
from nbcore.networks.network import Position
from nbcore.progress import Progress


def read_xdsl(root: Element, progress: Progress) -> Draft:
    draft, positions = Draft(), _positions(root)
    draft.name = root.attributes.get("id", "")
    room = limits.TABLE_CELLS
    for element in root.one("nodes").children:
        name = element.attributes.get("id", "").strip()
        if element.tag not in ("cpt", "deterministic"):
            raise unsupported(element.line, name, element.tag)
        if "dynamic" in element.attributes:
            raise unsupported(element.line, name, "temporal")
        states = [state.attributes.get("id", "").strip() for state in element.all("state")]
        draft.declare(Variable(name, element.line, states, positions.get(name)))
        if element.tag == "cpt":
            numbers = element.one("probabilities").numbers(name, progress)
        else:
            numbers = _certainties(element.one("resultingstates"), name, states, room)
        room -= len(numbers.values)
        parents = element.optional("parents")
        line = (parents or element).line
        draft.define(Definition(name, line, parents.text.split() if parents else [], numbers))
    return draft


def _certainties(element: Element, name: str, states: list[str], room: int) -> Numbers:
    """A deterministic node lists the one state that each row gives."""
    results = element.text.split()
    if len(results) * len(states) > room:
        raise fault(
            element.line,
            f"{quoted(name)} takes the tables past {limits.TABLE_CELLS:,} probabilities. "
            "Use fewer parents or fewer states.",
        )
    for result in results:
        if result not in states:
            raise fault(
                element.line, f"{quoted(name)} has no state {quoted(result)}. Mend the spelling."
            )
    values = [float(state == result) for result in results for state in states]
    return Numbers(name, values, [element.line] * len(values))


def _positions(root: Element) -> dict[str, Position | None]:
    """GeNIe gives each box as left, top, right and bottom."""
    return {
        node.attributes.get("id", ""): position_of(*box[:2])
        for extensions in root.all("extensions")
        for node in extensions.descendants("node")
        for position in node.all("position")
        if len(box := position.text.split()) == 4
    }
