"""Gathers a file's statements, and checks them against each other to make a network."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.messages import Notice, Refusal, counted, names, quoted
from nbcore.networks import limits
from nbcore.networks import network as graph
from nbcore.networks.formats.labels import labelled
from nbcore.networks.formats.statements import (
    Definition,
    Numbers,
    Variable,
    fault,
    too_many_numbers,
)
from nbcore.networks.network import Cycle, Network, Node
from nbcore.networks.notation import assignments
from nbcore.networks.rows import UNREMARKABLE_GAP, adds_up, normalized
from nbcore.progress import Progress


class Draft:
    def __init__(self) -> None:
        self.name = ""
        self.notices: list[Notice] = []
        self._variables: dict[str, Variable] = {}
        self._definitions: dict[str, Definition] = {}
        self._rescaled: list[str] = []
        # How many more probabilities the file may hold.
        self.room = limits.TABLE_CELLS

    def declare(self, variable: Variable) -> None:
        if earlier := self._variables.get(variable.name):
            raise _twice(variable.line, f"the node {quoted(variable.name)}", earlier.line)
        with _at(variable.line):
            graph.check_names(variable.name, variable.states)
            graph.check_size(len(self._variables) + 1, 0)
        self._variables[variable.name] = variable

    def define(self, definition: Definition) -> None:
        if earlier := self._definitions.get(definition.name):
            raise _twice(definition.line, f"the table of {quoted(definition.name)}", earlier.line)
        with _at(definition.line):
            graph.check_parent_count(definition.name, len(definition.parents))
            graph.check_size(len(self._definitions) + 1, 0)
        lists = [definition.numbers, *(row.numbers for row in definition.rows)]
        self.room -= sum(len(numbers.values) for numbers in lists if numbers)
        if self.room < 0:
            raise too_many_numbers(definition.line)
        self._definitions[definition.name] = definition

    def finish(self, name: str, progress: Progress) -> tuple[Network, list[Notice]]:
        """`name` is for a network that the file leaves unnamed."""
        self._check_graph()
        nodes: list[Node] = []
        for variable in self._variables.values():
            progress(len(nodes) / len(self._variables))
            definition = self._definitions[variable.name]
            states, parents = tuple(variable.states), tuple(definition.parents)
            table = self._table(definition, lambda: progress(len(nodes) / len(self._variables)))
            nodes.append(Node(variable.name, states, parents, table, variable.position))
        message = f"Rounded rows of {names(self._rescaled)} were scaled to add up to exactly 1."
        own_name = "".join(filter(str.isprintable, self.name if self.name != "unknown" else ""))
        network = Network(tuple(nodes), own_name or "".join(filter(str.isprintable, name)))
        network, unused = labelled(network, {n: each.labels for n, each in self._variables.items()})
        return network, self.notices + unused + ([Notice(message)] if self._rescaled else [])

    def _check_graph(self) -> None:
        cells = 0
        for definition in self._definitions.values():
            self._check_family(definition)
            cells += math.prod(self._shape(definition))
            with _at(definition.line):
                graph.check_size(len(self._variables), cells)
        for name, variable in self._variables.items():
            if name not in self._definitions:
                raise fault(variable.line, f"{quoted(name)} has no table. Give it one.")
        try:
            graph.topological_order({n: each.parents for n, each in self._definitions.items()})
        except Cycle as cycle:
            line = max(self._definitions[name].line for name in cycle.nodes)
            raise fault(line, _continued(cycle.message).replace(" would form", " form")) from None

    def _check_family(self, definition: Definition) -> None:
        name, line = quoted(definition.name), definition.line
        cure = "which the file does not declare. Declare it, or mend the spelling."
        if definition.name not in self._variables:
            raise fault(line, f"there is a table for {name}, {cure}")
        for parent in definition.parents:
            if parent not in self._variables:
                raise fault(line, f"{name} has the unknown parent {quoted(parent)}, {cure}")
            if definition.parents.count(parent) > 1:
                raise fault(line, f"{name} lists the parent {quoted(parent)} twice. Remove one.")

    def _shape(self, definition: Definition) -> tuple[int, ...]:
        family = (*definition.parents, definition.name)
        return tuple(len(self._variables[name].states) for name in family)

    def _table(self, definition: Definition, check: Callable[[], None]) -> Floats:
        shape = self._shape(definition)
        rows, lines = (self._labelled if definition.rows else self._unlabelled)(definition, shape)
        gaps = np.flatnonzero(np.abs(rows.sum(axis=1) - 1) > UNREMARKABLE_GAP)
        for row in gaps.tolist():
            check()
            if not rows[row].any() or not adds_up(rows[row].tolist()):
                raise fault(
                    int(lines[row]),
                    f"the probabilities of {self._row_name(definition, row)} add up to "
                    f"{rows[row].sum():.6g}. Change them so that they add up to 1.",
                )
        if len(gaps):
            self._rescaled.append(definition.name)
        return normalized(rows).reshape(shape)

    def _unlabelled(self, definition: Definition, shape: tuple[int, ...]) -> tuple[Floats, Ints]:
        numbers = definition.numbers or Numbers(definition.name)
        size, states = math.prod(shape), shape[-1]
        if len(numbers.values) != size:
            raise fault(
                numbers.lines[0] if numbers.lines else definition.line,
                f"the table of {quoted(definition.name)} has "
                f"{counted(len(numbers.values), 'number')}. Give it {size:,}: "
                f"{counted(size // states, 'row')} of {counted(states, 'state')}.",
            )
        values, lines = np.array(numbers.values), np.array(numbers.lines)
        if definition.own_state_slowest:
            return values.reshape(states, -1).T.copy(), lines[: size // states]
        return values.reshape(-1, states), lines[::states]

    def _labelled(self, definition: Definition, shape: tuple[int, ...]) -> tuple[Floats, Ints]:
        # One more row than the table has, for the default.
        rows = np.zeros((math.prod(shape[:-1]) + 1, shape[-1]))
        lines = np.zeros(len(rows), np.intp)
        for row in definition.rows:
            at = -1 if row.labels is None else self._place(definition, row.labels, row.line)
            if lines[at]:
                raise _twice(row.line, f"this row of {quoted(definition.name)}", int(lines[at]))
            if len(row.numbers.values) != shape[-1]:
                raise fault(
                    row.line,
                    f"a row of {quoted(definition.name)} has "
                    f"{counted(len(row.numbers.values), 'number')}. Give it {shape[-1]:,}, one "
                    "for each state.",
                )
            rows[at], lines[at] = row.numbers.values, row.line
        unlisted = np.flatnonzero(lines[:-1] == 0)
        if len(unlisted) and not lines[-1]:
            lacking = self._row_name(definition, int(unlisted[0]))
            raise fault(definition.line, f"there is no row for {lacking}. Add it.")
        rows[unlisted], lines[unlisted] = rows[-1], lines[-1]
        return rows[:-1], lines[:-1]

    def _place(self, definition: Definition, labels: Sequence[str], line: int) -> int:
        subject = f"a row of {quoted(definition.name)}"
        if len(labels) != len(definition.parents):
            raise fault(
                line,
                f"{subject} is labelled with {counted(len(labels), 'state')}. Give it "
                f"{len(definition.parents)}, one for each parent.",
            )
        place = 0
        for parent, label in zip(definition.parents, labels, strict=True):
            states = self._variables[parent].states
            if label not in states:
                raise fault(
                    line,
                    f"{subject} is labelled {quoted(label)}, which is no state of "
                    f"{quoted(parent)}. Use one of {names(states, 8)}.",
                )
            place = place * len(states) + states.index(label)
        return place

    def _row_name(self, definition: Definition, row: int) -> str:
        places = np.unravel_index(row, self._shape(definition)[:-1])
        pairs = zip(definition.parents, places, strict=True)
        given = assignments({name: self._variables[name].states[int(at)] for name, at in pairs})
        return f"{quoted(definition.name)} given {given}" if given else quoted(definition.name)


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise fault(line, _continued(refusal.message)) from None


def _continued(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def _twice(line: int, what: str, earlier: int) -> Refusal:
    return fault(line, f"{what} was already given on line {earlier:,}. Remove or rename one.")
