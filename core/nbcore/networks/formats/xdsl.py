"""GeNIe's XDSL. In a table the node's own state varies fastest, then the last parent's."""

import re

from nbcore.messages import Notice, quoted
from nbcore.networks.formats.draft import Draft
from nbcore.networks.formats.labels import number_labels
from nbcore.networks.formats.statements import (
    Definition,
    Labels,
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

_DEFAULT_STATE = re.compile(r"(?:State[0-9]+)?")
_AGRUM_ORDER = Notice(
    "pyAgrum wrote this XDSL file, and orders a table's rows unlike GeNIe. They were read in "
    "pyAgrum's order, with the first parent varying fastest."
)


def read_xdsl(root: Element, progress: Progress) -> Draft:
    draft, boxes = Draft(), _boxes(root)
    genie = next((each.attributes for each in root.descendants("genie")), {})
    draft.name = genie.get("name") or root.attributes.get("id", "")
    by_agrum = genie.get("app", "").startswith("aGrUM")
    for element in root.one("nodes").children:
        name = element.attributes.get("id", "").strip()
        if element.tag not in ("cpt", "deterministic"):
            raise unsupported(element.line, name, element.tag)
        if "dynamic" in element.attributes:
            raise unsupported(element.line, name, "temporal")
        states, state_labels = _states(element)
        box = boxes.get(name, Element("node", element.line))
        labels = Labels(next((each.text for each in box.all("name")), ""), state_labels)
        draft.declare(Variable(name, element.line, states, _position(box), labels))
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


def _states(node: Element) -> tuple[list[str], dict[str, str]]:
    """The ids and the labels. A state that stands for an interval or a number may have no id."""
    states = node.all("state")
    ids = [state.attributes.get("id", "").strip() for state in states]
    labels = [state.attributes.get("label", "") for state in states]
    for element in (*node.all("intervals"), *node.all("pointvalues")):
        meanings = number_labels(element.text.split(), are_bounds=element.tag == "intervals")
        if len(meanings) == len(states):
            for at, meaning in enumerate(meanings):
                if _DEFAULT_STATE.fullmatch(ids[at]):
                    ids[at], labels[at] = ids[at] or meaning, labels[at] or meaning
    return ids, dict(zip(ids, labels, strict=True))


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


def _boxes(root: Element) -> dict[str, Element]:
    """How each node is drawn, by its id."""
    return {
        node.attributes.get("id", ""): node
        for extensions in root.all("extensions")
        for node in extensions.descendants("node")
    }


def _position(box: Element) -> Position | None:
    """GeNIe gives a box as left, top, right and bottom."""
    sides = next((position.text.split() for position in box.all("position")), [])
    return position_of(*sides[:2]) if len(sides) == 4 else None
