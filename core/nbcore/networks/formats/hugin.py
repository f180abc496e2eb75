"""Hugin's NET language, as far as it describes discrete chance nodes."""

import re

from nbcore.messages import quoted
from nbcore.networks import limits
from nbcore.networks.formats.draft import Draft
from nbcore.networks.formats.labels import number_labels
from nbcore.networks.formats.scanner import Scanner, Token, grammar, unexpected
from nbcore.networks.formats.statements import (
    Definition,
    Labels,
    Numbers,
    Variable,
    fault,
    position_of,
    unsupported,
)
from nbcore.progress import Progress

_SIGNS = re.escape("(){}=;|,")
_GRAMMAR = grammar(r"%[^\n]*|//[^\n]*", f"[{_SIGNS}]", rf'[^\s"%{_SIGNS}]++')
_OTHER_NODES = ("continuous", "decision", "utility", "function", "instance", "temporal", "class")


def read_net(text: str, progress: Progress) -> Draft:
    scanner, draft = Scanner(text, _GRAMMAR, progress), Draft()
    while not scanner.at_end:
        keyword = scanner.take()
        if keyword.text == "discrete":
            keyword = scanner.take()
        if keyword.text == "net":
            draft.name = " ".join(token.text for token in _attributes(scanner).get("name", []))
        elif keyword.text == "node":
            draft.declare(_variable(scanner))
        elif keyword.text == "potential":
            draft.define(_definition(scanner, keyword.line))
        elif keyword.text in _OTHER_NODES:
            if scanner.next.text == "node":
                scanner.take()
            raise unsupported(keyword.line, scanner.take().text, keyword.text)
        else:
            raise unexpected(keyword, "“net”, “node” or “potential”")
    return draft


def _variable(scanner: Scanner) -> Variable:
    name = scanner.name("a node's name")
    attributes = {key: [t.text for t in value] for key, value in _attributes(scanner).items()}
    # Hugin lets states go unnamed.
    states = [text or f"state {n}" for n, text in enumerate(attributes.get("states", []), 1)]
    place = attributes.get("position", [])
    label = " ".join(attributes.get("label", [])).replace("\\n", "\n")
    position = position_of(*place) if len(place) == 2 else None
    # Hugin's y grows upwards.
    position = position and (position[0], -position[1])
    labels = Labels(label, dict(zip(states, _state_labels(attributes), strict=False)))
    return Variable(name.text, name.line, states, position, labels)


def _state_labels(attributes: dict[str, list[str]]) -> list[str]:
    """An unnamed state is shown as the number, interval or truth value that it stands for."""
    states, values = attributes.get("states", []), attributes.get("state_values", [])
    match attributes.get("subtype"):
        case ["boolean"]:
            meanings = ["false", "true"]
        case ["number" | "interval" as subtype]:
            meanings = number_labels(values, are_bounds=subtype == "interval")
        case _:
            return []
    if len(meanings) != len(states):
        return []
    return [state or meaning for state, meaning in zip(states, meanings, strict=True)]


def _definition(scanner: Scanner, line: int) -> Definition:
    scanner.expect("(")
    name = scanner.name("a node's name").text
    if scanner.skip("|"):
        parents = [token.text for token in scanner.until(")", ",") if token.kind != "sign"]
    else:
        parents = []
        scanner.expect(")")
    attributes = _attributes(scanner)
    if "model_data" in attributes and "data" not in attributes:
        raise fault(
            line,
            f"the table of {quoted(name)} is given as an expression, which is not supported. "
            "Have Hugin generate the table, and save the file again.",
        )
    numbers = Numbers(name)
    for token in attributes.get("data", []):
        numbers.add(token.text, token.line)
    return Definition(name, line, parents, numbers)


def _attributes(scanner: Scanner) -> dict[str, list[Token]]:
    """A block of `name = value;`, each value flattened into its words and strings."""
    scanner.expect("{")
    attributes = {}
    while not scanner.skip("}"):
        name = scanner.name("an attribute or “}”")
        if name.text in ("data", "states") and name.text in attributes:
            raise fault(name.line, f"{quoted(name.text)} is given twice. Remove one.")
        scanner.expect("=")
        attributes[name.text] = _value(scanner, name)
    return attributes


def _value(scanner: Scanner, name: Token) -> list[Token]:
    # An expression may compare with ==. Anywhere else, = means that a semicolon is missing.
    tokens = scanner.until(";", "(),=|" if name.text == "model_data" else "(),")
    depth = 0
    for token in tokens:
        if token.kind == "sign":
            depth += (token.text == "(") - (token.text == ")")
            if depth > limits.NESTING:
                raise fault(
                    token.line, f"brackets are nested over {limits.NESTING} deep. Remove some."
                )
    if depth:
        raise fault(name.line, f"the brackets of {quoted(name.text)} do not pair up. Mend them.")
    return [token for token in tokens if token.kind != "sign"]
