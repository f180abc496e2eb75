"""Hypotheses with their posteriors, each of which names a label for a new case."""

from fractions import Fraction
from typing import ClassVar

from nbcore.bayes.figures import apportioned
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Highlight
from nbcore.messages import quoted
from nblearn.crowds import crowd_of
from nblearn.hypotheses.counting import smoothed
from nblearn.hypotheses.vote import leaders, weighted_vote
from nblearn.panel import PERCENTAGES, Inputs, Makers, Panel, one_of, read_probability
from nblearn.panels.bayes import winner
from nblearn.parts import Axis, Block, Cell, Chart, Crowd, Entry, Grid, Group
from nblearn.values import Slip, Sum, Value, probability

_TOKENS = 100


class VotePanel(Panel):
    defaults: ClassVar[Inputs] = {
        "hypotheses": ("h1", "h2", "h3"),
        "weights": ("40%", "30%", "30%"),
        "labels": ("yes", "no"),
        "says": ("yes", "no", "no"),
    }

    def work(self) -> dict[str, Value]:
        self._names, self._labels = self.names("hypotheses", 2, 6), self.names("labels", 2, 4)
        size = len(self._names)
        self._says = self.texts("says", size, size)
        for label in self._says:
            one_of(label, "a label", self._labels)
        pairs = zip(self._names, self.texts("weights", size, size), strict=True)
        self._posteriors = smoothed(
            [read_probability(w, f"the weight of {quoted(h)}") for h, w in pairs]
        )
        votes = dict.fromkeys(self._labels, Fraction(0)) | weighted_vote(
            self._posteriors, self._says
        )
        self._best = leaders(dict(zip(self._names, self._posteriors, strict=True)))
        won = leaders(votes)
        backs = [Fraction(each == won[0]) for each in self._says]
        self.table = BayesTable(self._names, self._posteriors, [(f"says {won[0]}", backs)])
        best_say = winner(tuple({self._says[self._names.index(name)] for name in self._best}))
        values: dict[str, Value] = {
            "map": winner(self._best),
            "map-says": best_say,
            "winner": winner(won),
            "agreement": "agree" if best_say == winner(won) else "disagree",
        }
        for at, (name, share) in enumerate(zip(self._names, self._posteriors, strict=True), 1):
            values |= {f"name.{at}": name, f"posterior.{at}": probability(share)}
            values[f"says.{at}"] = self._says[at - 1]
        for at, label in enumerate(self._labels, 1):
            heads = Slip(
                Fraction(self._says.count(label), size),
                "That counts heads. Weigh each by its posterior.",
            )
            other = Slip(1 - votes[label], "That is the weight of those who say otherwise.")
            values |= {f"label.{at}": label, f"vote.{at}": probability(votes[label], heads, other)}
            values[f"vote.{at}.products"] = self._products(label)
        return values

    def _products(self, label: str) -> Sum:
        pairs = zip(self._posteriors, self._says, strict=True)
        terms = (f"{probability(p).shown().text} × {int(said == label)}" for p, said in pairs)
        return Sum(" + ".join(terms))

    def makers(self) -> Makers:
        return {
            "weights": self._sliders,
            "hypotheses": self._grid,
            "crowd": self._crowd,
            "votes": self._chart,
        }

    def _crowd(self) -> Crowd:
        sizes = apportioned([_TOKENS * each for each in self._posteriors], _TOKENS)
        groups = (
            Group(f"{name} says {label}", at, "solid" if label == self._labels[0] else "hollow")
            for at, (name, label) in enumerate(zip(self._names, self._says, strict=True))
        )
        title = f"{_TOKENS} votes, shared out by posterior"
        return crowd_of(title, list(zip(groups, sizes, strict=True)))

    def _sliders(self) -> list[Entry]:
        return [
            self.entry(f"Weight of {name}", "weights", PERCENTAGES, at)
            for at, name in enumerate(self._names)
        ]

    def _grid(self) -> Grid:
        best = () if self.values.is_hidden("map") else self._best
        rows = tuple(
            (
                Cell(name, tint=at),
                Cell(
                    self.say(f"posterior.{at + 1}"),
                    Highlight.WORKED_OUT if name in best else Highlight.PLAIN,
                ),
                self.cycling_cell(self._labels, "says", at),
            )
            for at, name in enumerate(self._names)
        )
        return Grid(
            "The voters: click a label to change it", ("hypothesis", "posterior", "says"), rows
        )

    def _chart(self) -> Chart:
        reached, blocks = dict.fromkeys(self._labels, 0.0), []
        for at, (label, share) in enumerate(zip(self._says, self._posteriors, strict=True)):
            level, start = self._labels.index(label), reached[label]
            reached[label] += float(share)
            corners = (start, level - 0.35), (reached[label], level + 0.35)
            blocks.append(Block(corners, at, self._names[at]))
        names = tuple(
            f"{each}: {self.say(f'vote.{at}')}" for at, each in enumerate(self._labels, 1)
        )
        # A scale would let a sum that is held back be read off.
        is_asked = any(self.values.is_hidden(f"vote.{at + 1}") for at in range(len(names)))
        x = Axis("", 0, 1, ("",) if is_asked else (), is_share=True)
        y = Axis("", -0.5, len(names) - 0.5, names)
        return Chart("The weight behind each label", "", x, y, blocks=tuple(blocks))
