"""BIF, the Bayesian Interchange Format, as in version 0.15 and the bnlearn repository."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from nbcore.messages import Notice, counted, names, quoted
from nbcore.networks.formats.bif_states import IN_A_LIST, row_tokens, states_in
from nbcore.networks.formats.draft import Draft
from nbcore.networks.formats.labels import NOTE_START, identified, labels_in, note_of
from nbcore.networks.formats.scanner import Scanner, Token, check_length, grammar, unexpected
from nbcore.networks.formats.statements import (
    Definition,
    Labels,
    Numbers,
    Row,
    Variable,
    fault,
    position_in,
    unsupported,
)
from nbcore.networks.network import Network, Node
from nbcore.progress import Progress

_SIGNS = "()[]{},;|"
# The slashes of a web address in a property start no comment.
_WORD = rf'(?:://|[^\s"/{re.escape(_SIGNS)}]|/(?![/*]))++'
# Labels are kept in a comment, since pyAgrum refuses a property. It is read as one word.
_NOTE = f"// {NOTE_START}"
_GRAMMAR = grammar(
    rf"(?!{_NOTE})//[^\n]*|/\*.*?\*/", f"[{re.escape(_SIGNS)}]", rf"{_WORD}|{_NOTE}[^\n]*"
)
_IN_A_PROPERTY = "()[],|"


def read_bif(text: str, progress: Progress) -> Draft:
    scanner, draft = Scanner(text, _GRAMMAR, progress), Draft()
    while not scanner.at_end:
        keyword = scanner.take()
        match keyword.text.lower():
            case "network":
                draft.name = " ".join(token.text for token in scanner.until("{", _IN_A_PROPERTY))
                scanner.until("}", f"{_IN_A_PROPERTY};")
            case "variable":
                draft.declare(_variable(scanner, keyword.line))
            case "probability":
                draft.define(_definition(scanner, keyword.line))
            case ";":
                continue
            case _:
                raise unexpected(keyword, "“network”, “variable” or “probability”")
    return draft


def _variable(scanner: Scanner, line: int) -> Variable:
    name = " ".join(token.text for token in scanner.until("{"))
    states: list[str] = []
    position = None
    labels = Labels()
    while not scanner.skip("}"):
        keyword = scanner.take()
        if keyword.text.lower() == "type" and not states:
            states = _states(scanner, name)
        elif keyword.text.lower() == "property":
            position = position_in(_property(scanner)) or position
        elif keyword.text.startswith(_NOTE):
            labels = labels_in(keyword.text) or labels
        else:
            raise unexpected(keyword, "“property” or “}”" if states else "“type” or “property”")
    return Variable(name, line, states, position, labels)


def _states(scanner: Scanner, name: str) -> list[str]:
    kind = scanner.name("“discrete”")
    if kind.text.lower() != "discrete":
        raise unsupported(kind.line, name, kind.text)
    scanner.expect("[")
    count = scanner.name("the number of states")
    if not re.fullmatch("[0-9]{1,9}", count.text):
        raise unexpected(count, "the number of states")
    scanner.expect("]")
    scanner.expect("{")
    states = states_in(scanner.until("}", IN_A_LIST), int(count.text))
    scanner.skip(";")
    if len(states) != int(count.text):
        raise fault(
            count.line,
            f"{quoted(name)} declares {counted(int(count.text), 'state')} but lists "
            f"{len(states):,}. Make the two agree.",
        )
    return states


def _property(scanner: Scanner) -> str:
    return " ".join(token.text for token in scanner.until(";", _IN_A_PROPERTY))


def _definition(scanner: Scanner, line: int) -> Definition:
    scanner.expect("(")
    name = scanner.name("a node's name").text
    # The bar is optional. Names before a later one would make this a joint table of several nodes.
    scanner.skip("|")
    parents = [token.text for token in scanner.until(")", ",") if token.kind != "sign"]
    definition = Definition(name, line, parents, own_state_slowest=True)
    scanner.expect("{")
    while not scanner.skip("}"):
        _entry(scanner, definition)
    if definition.numbers and definition.rows:
        raise fault(line, f"{quoted(name)} has both a whole table and single rows. Keep one form.")
    return definition


def _entry(scanner: Scanner, definition: Definition) -> None:
    start = scanner.take()
    match start.text.lower():
        case "(":
            states, numbers = row_tokens(scanner)
            labels = states_in(states, len(definition.parents))
            definition.rows.append(Row(labels, start.line, _numbers(numbers, definition.name)))
        case "default":
            numbers = scanner.until(";", ",")
            definition.rows.append(Row(None, start.line, _numbers(numbers, definition.name)))
        case "table" if definition.numbers is None:
            definition.numbers = _numbers(scanner.until(";", ","), definition.name)
        case "property":
            _property(scanner)
        case _:
            raise unexpected(start, f"a row of {quoted(definition.name)}, or “}}”,")


def _numbers(tokens: Sequence[Token], name: str) -> Numbers:
    numbers = Numbers(name)
    for token in tokens:
        if token.kind != "sign":
            numbers.add(token.text, token.line)
    return numbers


def write_bif(network: Network) -> tuple[str, list[Notice]]:
    """With no positions: they would be properties, at which pyAgrum refuses the file."""
    network, labels = identified(network)
    lines = [f"network {_spelled(re.sub(r'[^A-Za-z0-9_]+', '_', network.name))} {{", "}"]
    for node in network:
        states = ", ".join(map(_spelled, node.states))
        lines += [
            f"variable {_spelled(node.name)} {{",
            f"  type discrete [ {len(node.states)} ] {{ {states} }};",
            *([f"  // {note_of(labels[node.name])}"] if node.name in labels else []),
            "}",
        ]
    for node in network:
        lines += _probability_block(network, node)
    text = "\n".join(lines) + "\n"
    check_length(text)
    return text, _notices(network)


def _probability_block(network: Network, node: Node) -> Iterator[str]:
    given = f" | {', '.join(map(_spelled, node.parents))}" if node.parents else ""
    yield f"probability ( {_spelled(node.name)}{given} ) {{"
    labels = product(*(map(_spelled, network[parent].states) for parent in node.parents))
    for states, row in zip(labels, node.rows.tolist(), strict=True):
        start = f"({', '.join(states)})" if states else "table"
        yield f"  {start} {', '.join(map(repr, row))};"
    yield "}"


def _spelled(name: str) -> str:
    if re.fullmatch(_WORD, name) and "//" not in name:  # Other programs would see a comment.
        return name
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _notices(network: Network) -> list[Notice]:
    texts = dict.fromkeys(text for node in network for text in (node.name, *node.states))
    odd = [text for text in texts if _spelled(text) != text]
    message = (
        f"BIF needs quotation marks round {names(odd, 3)}, which some other programs cannot read. "
        "XMLBIF has no such trouble."
    )
    return [Notice(message)] if odd else []
