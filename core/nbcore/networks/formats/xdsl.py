"""GeNIe's XDSL. In a table the node's own state varies fastest, then the last parent's."""

from nbcore.messages import Notice, quoted
from nbcore.networks.formats.draft import Draft
from nbcore.networks.formats.statements import (
    Definition,
    Numbers,
    Variable,
    fault,
    position_of,
    too_many_numbers,
    unsupported,
)
from nbcore.networks.formats.xml_tree import Element
from nbcore.networks.network import Position
from nbcore.progress import Progress

_AGRUM_ORDER = Notice(
    "pyAgrum wrote this XDSL file, and orders a table's rows unlike GeNIe. They were read in "
    "pyAgrum's order, with the first parent varying fastest."
)


def read_xdsl(root: Element, progress: Progress) -> Draft:
    draft, positions = Draft(), _positions(root)
    draft.name = root.attributes.get("id", "")
    makers = (genie.attributes.get("app", "") for genie in root.descendants("genie"))
    by_agrum = any(maker.startswith("aGrUM") for maker in makers)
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
            numbers = _certainties(element.one("resultingstates"), name, states, draft.room)
        parents = element.optional("parents")
        line = (parents or element).line
        listed = parents.text.split() if parents else []
        draft.define(Definition(name, line, listed[::-1] if by_agrum else listed, numbers))
        if by_agrum and len(listed) > 1:
            draft.notices = [_AGRUM_ORDER]
    return draft


def _certainties(element: Element, name: str, states: list[str], room: int) -> Numbers:
    """A deterministic node lists the one state that each row gives."""
    results = element.text.split()
    if len(results) * len(states) > room:
        raise too_many_numbers(element.line)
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
