"""Forward sampling of a small network, one node at a time."""

from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import ClassVar

from nbcore.networks.sampling import draws
from nblearn.crowds import crowd_of
from nblearn.network_part import NetworkPart
from nblearn.panel import Inputs, Makers, read_whole
from nblearn.panels.network import STATES, NetworkPanel
from nblearn.parts import Cell, Changes, Crowd, Grid, Group, Option, Options, Part, Place, Remark
from nblearn.values import Value, count, probability

_MOST_DRAWS = 400
_ROWS_SHOWN = 3


class ForwardPanel(NetworkPanel):
    """`drawn` counts the nodes' turns so far, over all rows."""

    defaults: ClassVar[Inputs] = {**NetworkPanel.defaults, "drawn": "0", "seed": "0"}

    def work(self) -> dict[str, Value]:
        values = super().work()
        drawn = read_whole(self.text("drawn"), "the number of draws", 0, _MOST_DRAWS)
        seed = read_whole(self.text("seed"), "the seed", 0, 99)
        self._draws = list(islice(draws(self.network, seed), drawn))
        self._rows = [draw.row for draw in self._draws if draw.is_last]
        hits = sum(row[self.asked] == "yes" for row in self._rows)
        share = probability(Fraction(hits, len(self._rows))) if self._rows else "undefined"
        return values | {"rows": count(len(self._rows)), "hits": count(hits), "estimate": share}

    def makers(self) -> Makers:
        return super().makers() | {
            "draw": self._buttons,
            "walk": self._walk,
            "rows": self._last,
            "crowd": self._crowd,
        }

    def _crowd(self) -> Crowd | Remark:
        if not self._rows:
            return Remark("No row is finished yet. Press “Finish the row”.")
        yes = Group(f"{self.say('hits')} with {self.asked} = yes", 0, "solid")
        no = Group(f"{self.asked} = no", 1, "hollow")
        runs = [(yes if row[self.asked] == "yes" else no, 1) for row in self._rows]
        return crowd_of("One dot for each finished row", runs)

    def _buttons(self) -> Options:
        drawn, size = len(self._draws), len(self.network)
        row_end = (drawn // size + 1) * size
        goals = {"Next node": drawn + 1, "Finish the row": row_end, "10 rows": row_end + 9 * size}
        limit = f"At most {_MOST_DRAWS} nodes can be drawn here."
        made = (Option(words, _up_to(goal), limit) for words, goal in goals.items())
        return Options("Draw", tuple(made))

    def _walk(self) -> list[Part]:
        """A node's bars are the row of its table that it is drawn from. Nothing is observed."""
        draw = self._draws[-1] if self._draws else None
        states = draw.row if draw else {}
        bars = {
            node.name: chances
            for n, node in enumerate(self.network, 1)
            for r, chances in enumerate(node.rows)
            if self.network.row_labels(node, r) == tuple(map(states.get, node.parents))
            and not any(self.values.is_hidden(f"{state}.{n}.{r + 1}") for state in STATES)
        }
        beliefs = replace(self.beliefs, marginals=bars)
        picture = NetworkPart(self.network, {}, beliefs, lambda _: {}, draw)
        return [picture, Remark(draw.story if draw else "Nothing is drawn yet.")]

    def _last(self) -> Grid:
        names = self.network.order
        begun = [draw.row for draw in self._draws[-1:] if not draw.is_last]
        shown = [*self._rows, *begun][-_ROWS_SHOWN:]
        shown += [{}] * (_ROWS_SHOWN - len(shown))
        cells = tuple(tuple(Cell(row.get(name, "")) for name in names) for row in shown)
        return Grid("The latest rows", names, cells)


def _up_to(goal: int) -> Changes:
    return {Place("drawn"): str(goal)} if goal <= _MOST_DRAWS else {}
