"""A small network of yes-or-no nodes, to click on and to question."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from typing import ClassVar

import numpy as np

from nbcore.bayes.probability import parse_probability
from nbcore.bayes.working import Highlight
from nbcore.messages import Refusal, counted, quoted
from nbcore.networks import editing, notation
from nbcore.networks.derivation import derive
from nbcore.networks.exact import infer
from nbcore.networks.independence import Independence, independence
from nbcore.networks.layout import arranged
from nbcore.networks.network import Evidence, Network, Node
from nbcore.networks.sampling import Draw
from nblearn.network_part import NetworkPart
from nblearn.panel import Inputs, Makers, Panel, one_of
from nblearn.parts import Cell, Changes, Grid, Part, Place, Remark
from nblearn.values import Slip, Value, count, probability, written_sum

STATES = ("yes", "no")
_MOST_NODES, _MOST_PARENTS, _MOST_STORIES = 8, 3, 8


class NetworkPanel(Panel):
    """A row of `nodes` is a name and its parents. Its row of `chances` is P(yes) for each
    combination of those, from all yes to all no. `seen` holds texts such as `Rain = yes`, and
    `story` names the nodes that are yes in one complete combination, whatever is seen.
    """

    defaults: ClassVar[Inputs] = {
        "nodes": (
            ("Cloudy",),
            ("Sprinkler", "Cloudy"),
            ("Rain", "Cloudy"),
            ("WetGrass", "Sprinkler", "Rain"),
        ),
        "chances": (("0.5",), ("0.1", "0.5"), ("0.8", "0.2"), ("0.99", "0.9", "0.9", "0")),
        "seen": (),
        "story": (),
        "ask": "",
        "other": "",
    }

    def work(self) -> dict[str, Value]:
        self.network = network = self._network()
        self.evidence = self._evidence()
        self.beliefs = infer(network, self.evidence)
        self.asked = self._node("ask", network.names[0])
        self._other = self._node("other", [n for n in network.names if n != self.asked][-1])
        if self.asked not in self.evidence:
            self.table = derive(network, self.asked, self.evidence).table
        chance = self.beliefs.probability_of_evidence
        whole_rows = "That counts every entry. The last of each row is whatever is left of 1."
        entries = Slip(sum(node.table.size for node in network), whole_rows)
        return {
            "asked": self.asked,
            "other": self._other,
            "evidence": notation.assignments(self.evidence) or "nothing",
            "evidence-chance": probability(chance),
            "joint": probability(chance * float(self.beliefs.marginals[self.asked][0])),
            "story": probability(self.story_chance(network.names)),
            "nodes": count(len(network)),
            "story-count": count(2 ** len(network)),
            "parameters": count(network.parameter_count, entries),
            "full": count(network.joint_parameter_count),
            **self._sum_of_stories("evidence-chance", self._fitting(self.evidence)),
            **self._sum_of_stories("joint", self._fitting_with_yes()),
            **self._node_values(),
            **self._independence_values(),
        }

    def changed(self, changes: Changes) -> Inputs:
        """Choosing Y's node for X, or X's for Y, swaps the two."""
        if changes in ({Place("ask"): self._other}, {Place("other"): self.asked}):
            changes = {Place("ask"): self._other, Place("other"): self.asked}
        return super().changed(changes)

    def makers(self) -> Makers:
        nodes = {name: name for name in self.network.names}
        tables: Makers = {f"table.{at + 1}": partial(self._grid, at) for at in range(len(nodes))}
        return tables | {
            "network": self.picture,
            "paths": self._paths,
            "stories": self._stories,
            "ask": partial(self.choice, "X", "ask", nodes),
            "other": partial(self.choice, "Y", "other", nodes),
        }

    def picture(self, pointed_out: Independence | Draw | None = None) -> NetworkPart:
        marginals = {
            name: self.beliefs.marginals[name]
            for n, name in enumerate(self.network.names, 1)
            if not self.values.is_hidden(f"belief.{n}")
        }
        beliefs = replace(self.beliefs, marginals=marginals)
        return NetworkPart(self.network, self.evidence, beliefs, _observing, pointed_out)

    def _network(self) -> Network:
        families = self.rows("nodes", None, 2, _MOST_NODES)
        network = _graph(tuple(families))
        rows = self.rows("chances", None, len(network), len(network))
        return replace(network, nodes=tuple(map(_with_table, network, rows)))

    def _evidence(self) -> Evidence:
        evidence = {}
        for text in self.texts("seen", 0, _MOST_NODES):
            name, _, state = text.rpartition("=")
            node = self.network.node_called(name or state)
            evidence[node.name] = node.state_called(state)
        return evidence

    def story(self) -> Evidence:
        yes = {self.network.node_called(name).name for name in self.texts("story", 0, _MOST_NODES)}
        return {name: "yes" if name in yes else "no" for name in self.network.names}

    def story_chance(self, nodes: Iterable[str]) -> float:
        return self.network.chance_of(self.story(), nodes)

    def _fitting(self, evidence: Evidence) -> list[Evidence]:
        names = self.network.names
        options = [(evidence[name],) if name in evidence else STATES for name in names]
        return [dict(zip(names, states, strict=True)) for states in product(*options)]

    def _fitting_with_yes(self) -> list[Evidence]:
        return [story for story in self._fitting(self.evidence) if story[self.asked] == "yes"]

    def _sum_of_stories(self, name: str, stories: list[Evidence]) -> dict[str, Value]:
        first = stories[: _MOST_STORIES + 1]
        chances = [self.network.chance_of(story, story) for story in first]
        return {
            f"{name}.stories": count(len(stories)),
            f"{name}.terms": written_sum(chances or [0.0], _MOST_STORIES),
        }

    def _node(self, key: str, default: str) -> str:
        names = self.network.names
        return names[one_of(self.text(key) or default, quoted(key), names)]

    def _node_values(self) -> dict[str, Value]:
        before, values = infer(self.network, {}).marginals, dict[str, Value]()
        unmoved = "That is its probability before anything is observed."
        for n, node in enumerate(self.network, 1):
            prior, belief = float(before[node.name][0]), float(self.beliefs.marginals[node.name][0])
            values[f"before.{n}"] = probability(prior)
            values[f"belief.{n}"] = probability(belief, Slip(prior, unmoved))
            for r, (yes, no) in enumerate(node.rows.tolist(), 1):
                values |= {f"yes.{n}.{r}": probability(yes), f"no.{n}.{r}": probability(no)}
        return values

    def _independence_values(self) -> dict[str, Value]:
        given = [name for name in self.evidence if name not in (self.asked, self._other)]
        self._answer = answer = independence(self.network, self.asked, self._other, given)
        reasons = (f"{path.text} is {path.status}. {path.reason}" for path in answer.paths[:2])
        return {
            "given": ", ".join(given) or "nothing",
            "independent": "yes" if answer.independent else "no",
            "why": " ".join(reasons) or answer.reason,
        }

    def _paths(self) -> list[Part]:
        if self.values.is_hidden("independent"):
            note = Remark("No path is marked open or blocked until you have answered.")
            return [self.picture(replace(self._answer, paths=())), note]
        return [self.picture(self._answer), Remark(self._answer.statement)]

    def _stories(self) -> Grid:
        """Those that fit the evidence. The ones that add up to `joint` are lit."""
        stories, rows = self._fitting(self.evidence), []
        for story in stories[:_MOST_STORIES]:
            light = Highlight.USED if story[self.asked] == "yes" else Highlight.PLAIN
            chance = probability(self.network.chance_of(story, story)).shown().text
            rows.append((*map(Cell, story.values()), Cell(chance, light)))
        title = "The stories that fit what is observed"
        if len(rows) < len(stories):
            title = f"The first {len(rows)} of the {len(stories)} stories that fit what is observed"
        return Grid(title, (*self.network.names, "probability"), tuple(rows))

    def _grid(self, at: int) -> Grid:
        node = self.network.nodes[at]
        rows = []
        for row in range(len(node.rows)):
            labels = self.network.row_labels(node, row)
            seen = tuple(self.evidence.get(parent) for parent in node.parents)
            highlight = Highlight.USED if labels and labels == seen else Highlight.PLAIN
            typed = self.typed_cell("chances", at, row, highlight=highlight)
            rows.append((*map(Cell, labels), typed, Cell(self.say(f"no.{at + 1}.{row + 1}"))))
        return Grid(notation.term(node), (*node.parents, "P(yes)", "P(no)"), tuple(rows))


def _observing(evidence: Mapping[str, str]) -> Changes:
    return {Place("seen"): tuple(f"{name} = {state}" for name, state in evidence.items())}


@lru_cache(maxsize=32)
def _graph(families: tuple[tuple[str, ...], ...]) -> Network:
    """Kept, so that the nodes stay where they are as the numbers change."""
    if not all(1 <= len(family) <= 1 + _MOST_PARENTS for family in families):
        raise Refusal(f"Give each row of “nodes” a name, and up to {_MOST_PARENTS} parents.")
    network = Network()
    for name, *_ in families:
        network = editing.add_node(network, name, None, STATES)
    for child, (_, *parents) in zip(network.names, families, strict=True):
        for parent in parents:
            network = editing.add_arrow(network, network.node_called(parent).name, child)
    return arranged(network)


def _with_table(node: Node, typed: tuple[str, ...]) -> Node:
    if len(typed) != len(node.rows):
        raise Refusal(
            f"{quoted(node.name)} has {counted(len(typed), 'chance')}. Give it {len(node.rows)}: "
            "one for each combination of its parents."
        )
    chances = [parse_probability(text, f"a chance of {quoted(node.name)}") for text in typed]
    rows = np.array([(chance, 1 - chance) for chance in chances], float)
    return replace(node, table=rows.reshape(node.table.shape))
