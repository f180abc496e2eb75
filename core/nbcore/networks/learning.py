"""Learns a drawn graph's tables from a table of data, by counting."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nbcore.arrays import Ints
from nbcore.likelihoods.domains.labels import as_labels
from nbcore.messages import Notice, Refusal, counted, names, quoted
from nbcore.model.recipe import MOST_SMOOTHING
from nbcore.networks import editing, limits
from nbcore.networks.network import Network, Node, check_names
from nbcore.networks.rows import normalized
from nbcore.progress import Progress, unwatched, watched
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded, label_key
from nbcore.tables.table import Table


def learn_tables(
    network: Network, table: Table, smoothing: float, progress: Progress = unwatched
) -> tuple[Network, list[Notice]]:
    """P(state | parents) = (n + α) / (N + αK), for a node with K states.

    A node takes the column of its name or id. A row counts for a node if it has values for the
    node and all its parents.
    """
    if not 0 <= smoothing <= MOST_SMOOTHING:
        raise Refusal(f"The smoothing must be from 0 to {MOST_SMOOTHING:g}. The usual value is 1.")
    columns = _columns_of(network, table)
    learnable = [node.name for node in network if all(name in columns for name in node.family)]
    if not learnable:
        raise Refusal(
            f"Nothing can be learned: a node and its parents each need a column of the same name, "
            f"and {quoted(table.name)} has {names(table.names, 8)}. Rename the nodes to match."
        )
    notices: list[Notice] = []
    codes: dict[str, Ints] = {}
    # New states would spoil the table of a node that no count involves.
    involved = {name for child in learnable for name in network[child].family}
    for name in filter(involved.__contains__, columns):
        progress(len(codes) / len(involved))
        values = _values(columns[name])
        states, codes[name] = _matched(network[name], values)
        if states != network[name].states:
            network = editing.set_states(network, name, states)
            notices.append(Notice(f"{quoted(name)} now has the states {names(states, 8)}."))
    counts = {name: _counts(network[name], codes) for name in learnable}
    learned = {
        name: replace(network[name], table=normalized(each.astype(float) + smoothing))
        for name, each in counts.items()
    }
    return editing.with_nodes(network, learned), notices + _gaps(network, counts, len(table))


def with_columns(
    network: Network, table: Table, progress: Progress = unwatched
) -> tuple[Network, list[Notice]]:
    """The network with a new, unplaced node for each discrete column that it lacks."""
    present = {column.name for column in _columns_of(network, table).values()}
    before, unfit = len(network), []
    for column in watched(table.columns, progress):
        if column.name not in present:
            states = _values(column).texts
            if len(states) <= limits.LEARNED_STATES and _can_be_named(column.name, states):
                network = editing.add_node(network, column.name, None, states)
            else:
                unfit.append(column.name)
    reason = (
        f"a new node takes a column with 1 to {limits.LEARNED_STATES} different values, each of "
        f"up to {limits.NAME_LETTERS} printable characters"
    )
    if len(network) == before:
        raise Refusal(f"{quoted(table.name)} has no further column to add: {reason}.")
    return network, [Notice(f"Left out {names(unfit)}: {reason}.")] if unfit else []


def _columns_of(network: Network, table: Table) -> dict[str, Column]:
    found = ((node, table.find(node.name) or table.find(node.id or node.name)) for node in network)
    return {node.name: column for node, column in found if column}


def _can_be_named(name: str, states: Sequence[str]) -> bool:
    try:
        check_names(name, states)
    except Refusal:
        return False
    return True


def _values(column: Column) -> Coded:
    """The column's values as the classifier would see them, each on one line."""
    labels, _ = as_labels(column)
    return Coded(labels.codes, [" ".join(text.split()) for text in labels.texts])


def _matched(node: Node, values: Coded) -> tuple[tuple[str, ...], Ints]:
    """The states that cover the values, and each row's place among them.

    Values that the node lacks are added. If it has none of them, they replace its states.
    """
    meant = {id_: state for state, id_ in node.state_ids.items()} | {s: s for s in node.states}
    alike = {label_key(spelling): state for spelling, state in meant.items()}
    spelled = [meant.get(text) or alike.get(label_key(text), text) for text in values.texts]
    new = [text for text in dict.fromkeys(spelled) if text not in node.states]
    if len(new) > limits.LEARNED_STATES:
        raise Refusal(
            f"The column {quoted(node.name)} has {len(values.texts):,} different values, and a "
            f"node can take on at most {limits.LEARNED_STATES}. Group the values into ranges, "
            "or remove the node."
        )
    states = tuple(new) if 0 < len(new) == len(spelled) else (*node.states, *new)
    return states, values.recoded([states.index(text) for text in spelled])


def _counts(node: Node, codes: dict[str, Ints]) -> Ints:
    family = [codes[name] for name in node.family]
    complete = np.all([each >= 0 for each in family], axis=0)
    cells = np.ravel_multi_index([each[complete] for each in family], node.table.shape)
    return np.bincount(cells, minlength=node.table.size).reshape(node.table.shape)


def _gaps(network: Network, counts: dict[str, Ints], rows: int) -> list[Notice]:
    messages = []
    if kept := [name for name in network.names if name not in counts]:
        messages.append(f"Not learned, for want of a column for it or a parent: {names(kept)}.")
    if partly := [name for name, each in counts.items() if each.sum() < rows]:
        most = counted(rows - min(int(each.sum()) for each in counts.values()), "row")
        messages.append(f"Up to {most} with a missing cell did not count for {names(partly)}.")
    if unseen := [name for name, each in counts.items() if not each.any(axis=-1).all()]:
        messages.append(
            f"Some combinations of parents never occur for {names(unseen)}, and got even chances."
        )
    return [Notice(message) for message in messages]
