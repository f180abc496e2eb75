"""Hugin and GeNIe show a node or a state under a label, and know it by an id.

Here the label is its name, and the id is kept beside it. BIF and XMLBIF have no labels, so they
are saved under the ids, which other programs can read, with the labels in a note.
"""

import json
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from nbcore.formatting import exact
from nbcore.messages import Notice, names
from nbcore.networks.formats.statements import Labels
from nbcore.networks.network import Network, Node, can_be_name
from nbcore.tables.labels import label_key

NOTE_START = "nbgui labels = "
_STRING = r'"(?:[^"\\\0-\x1f]|\\["\\]|\\u[0-9a-f]{4})*+"'
_NOTE = re.compile(rf"(?:// )?{NOTE_START}(\[{_STRING}(?:, \[{_STRING}, {_STRING}\])*+\])\s*")
# Other programs split a property at its equals sign, and look for comments within comments.
_ESCAPED = {ord(sign): f"\\u{ord(sign):04x}" for sign in "=/{};"}


def labelled(network: Network, labels: Mapping[str, Labels]) -> tuple[Network, list[Notice]]:
    """`network` goes by ids, as do the keys of `labels`."""
    shown = _shown(network.names, [labels[name].node for name in network.names])
    nodes, unused = [], []
    for node in network:
        own = labels[node.name]
        wanted = [own.states.get(state, "") for state in node.states]
        states = _shown(node.states, wanted)
        pairs = zip((shown[node.name], *states.values()), (own.node, *wanted), strict=True)
        if any(_on_one_line(label) not in ("", name) for name, label in pairs):
            unused.append(shown[node.name])
        nodes.append(
            replace(
                node,
                name=shown[node.name],
                states=tuple(states.values()),
                parents=tuple(shown[parent] for parent in node.parents),
                id=node.name if shown[node.name] != node.name else None,
                state_ids={name: id_ for id_, name in states.items() if name != id_},
            )
        )
    message = (
        f"Ids are shown in place of some labels of {names(unused)}, which repeat another name, "
        "are too long or cannot be printed."
    )
    return replace(network, nodes=tuple(nodes)), [Notice(message)] if unused else []


def identified(network: Network) -> tuple[Network, dict[str, Labels]]:
    """The network under its ids, and the labels from which `labelled` gives it back."""
    ids = _ids(network.names, [node.id for node in network])
    nodes, labels = [], {}
    for node in network:
        states = tuple(_ids(node.states, list(map(node.state_ids.get, node.states))).values())
        parents = tuple(ids[parent] for parent in node.parents)
        nodes.append(Node(ids[node.name], states, parents, node.table, node.position))
        if (ids[node.name], states) != (node.name, node.states):
            labels[ids[node.name]] = Labels(node.name, dict(zip(states, node.states, strict=True)))
    return replace(network, nodes=tuple(nodes)), labels


def note_of(labels: Labels) -> str:
    listing = json.dumps([labels.node, *labels.states.items()], ensure_ascii=False)
    return NOTE_START + listing.translate(_ESCAPED)


def labels_in(note: str) -> Labels | None:
    found = _NOTE.fullmatch(note)
    if found is None:
        return None
    node, *states = json.loads(found[1])
    return Labels(node, dict(states))


def number_labels(values: Sequence[str], *, are_bounds: bool) -> list[str]:
    """For states that stand for numbers, or for the intervals between them.

    >>> number_labels(["0", "0", "17.50", "infinity"], are_bounds=True)
    ['0', '0 - 17.5', '17.5 - inf']
    """
    try:
        numbers = [float(value) for value in values]
    except ValueError:
        return []
    if any(map(math.isnan, numbers)):
        return []
    texts = list(map(exact, numbers))
    if not are_bounds:
        return texts
    return [low if low == high else f"{low} - {high}" for low, high in pairwise(texts)]


def _shown(ids: Sequence[str], labels: Sequence[str]) -> dict[str, str]:
    """For each id its label, unless that could be taken for another's label or id."""
    labels = list(map(_on_one_line, labels))
    label_uses, id_uses = Counter(labels), Counter(map(label_key, ids))

    def is_clear(label: str, id_: str) -> bool:
        key = label_key(label)
        return label_uses[label] == 1 and id_uses[key] == (key == label_key(id_))

    return {
        id_: label if can_be_name(label) and is_clear(label, id_) else id_
        for id_, label in zip(ids, labels, strict=True)
    }


def _ids(shown: Sequence[str], known: Sequence[str | None]) -> dict[str, str]:
    """For each name its id. Where edits have made the two clash, the names stand alone."""
    ids = [id_ or name for name, id_ in zip(shown, known, strict=True)]
    comes_back = not any(known) or list(_shown(ids, shown).values()) == list(shown)
    return dict(zip(shown, ids if comes_back else shown, strict=True))


def _on_one_line(label: str) -> str:
    return " ".join(filter(None, map(str.strip, re.split(r"[\t\r\n]", label))))
