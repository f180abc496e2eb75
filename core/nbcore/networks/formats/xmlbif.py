"""XMLBIF 0.3. In a table the node's own state varies fastest, then the last parent's."""

from xml.etree import ElementTree

from nbcore.messages import Notice
from nbcore.networks.formats.draft import Draft
from nbcore.networks.formats.labels import identified, labels_in, note_of
from nbcore.networks.formats.statements import (
    Definition,
    Labels,
    Variable,
    fault,
    position_in,
    position_property,
    unsupported,
)
from nbcore.networks.formats.xml_tree import Element
from nbcore.networks.network import Network
from nbcore.progress import Progress


def read_xmlbif(root: Element, progress: Progress) -> Draft:
    network, draft = root.one("network"), Draft()
    if older := network.all("probability"):
        raise fault(
            older[0].line,
            "<probability> is from an XMLBIF older than 0.3, which is not supported. "
            "Save the network as XMLBIF 0.3.",
        )
    title = network.optional("name")
    draft.name = title.text if title else ""
    for element in network.all("variable"):
        draft.declare(_variable(element))
    for element in network.all("definition"):
        name, table = element.one("for").text, element.optional("table")
        parents = [given.text for given in element.all("given")]
        numbers = table.numbers(name, progress) if table else None
        draft.define(Definition(name, element.line, parents, numbers))
    return draft


def _variable(element: Element) -> Variable:
    name, kind = element.one("name").text, element.attributes.get("type", "nature")
    if kind.lower() not in ("nature", "chance", "discrete"):
        raise unsupported(element.line, name, kind)
    properties = [each.text for each in element.all("property")]
    position = next(filter(None, map(position_in, properties)), None)
    labels = next(filter(None, map(labels_in, properties)), Labels())
    states = [outcome.text for outcome in element.all("outcome")]
    return Variable(name, element.line, states, position, labels)


def write_xmlbif(network: Network) -> tuple[str, list[Notice]]:
    network, labels = identified(network)
    root = ElementTree.Element("BIF", VERSION="0.3")
    body = ElementTree.SubElement(root, "NETWORK")
    _add(body, "NAME", network.name)
    for node in network:
        variable = ElementTree.SubElement(body, "VARIABLE", TYPE="nature")
        _add(variable, "NAME", node.name)
        _add(variable, "OUTCOME", *node.states)
        if node.position:
            _add(variable, "PROPERTY", position_property(node.position))
        if node.name in labels:
            _add(variable, "PROPERTY", note_of(labels[node.name]))
    for node in network:
        definition = ElementTree.SubElement(body, "DEFINITION")
        _add(definition, "FOR", node.name)
        _add(definition, "GIVEN", *node.parents)
        rows = "".join(f"\n        {' '.join(map(repr, row))}" for row in node.rows.tolist())
        _add(definition, "TABLE", f"{rows}\n      ")
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n', []


def _add(parent: ElementTree.Element, tag: str, *texts: str) -> None:
    for text in texts:
        ElementTree.SubElement(parent, tag).text = text
