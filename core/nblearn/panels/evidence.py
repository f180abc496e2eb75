"""Hypotheses that each give every outcome a probability, and a run of outcomes seen."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import ClassVar, cast

from nbcore.bayes.styles import typed_shares
from nbcore.bayes.table import BayesTable, likelihood_label, prior_label
from nbcore.bayes.working import Highlight
from nblearn.hypotheses.vote import predictive
from nblearn.panel import PERCENTAGES, Inputs, Makers, one_of, read_probability
from nblearn.panels.bayes import BayesPanel
from nblearn.parts import Axis, Cell, Changes, Chart, Grid, Option, Options, Place, Remark, Series
from nblearn.sums import products
from nblearn.values import Slip, Value, count, probability
from nblearn.word_tiles import pair_tiles, word_tiles

MOST_SEEN = 12
_PRIORS = {"As given": "given", "Uniform": "uniform"}


class EvidencePanel(BayesPanel):
    defaults: ClassVar[Inputs] = {
        "hypotheses": ("Chris", "Sara"),
        "priors": ("50%", "50%"),
        "prior-rule": "given",
        "outcomes": ("love", "deal", "life"),
        "likelihoods": (("0.1", "0.8", "0.1"), ("0.5", "0.2", "0.3")),
        "seen": ("love", "deal"),
    }
    grid_key = "likelihoods"
    grid_title = "Priors and likelihoods: click a number to change it"

    def work(self) -> dict[str, Value]:
        self.hypotheses = self.names("hypotheses", 2, 8)
        self.outcomes = self.names("outcomes", 1, 8)
        self.priors, self.chances = self._read_priors(), self.read_chances()
        self.seen = [
            one_of(each, "seen", self.outcomes) for each in self.texts("seen", 0, MOST_SEEN)
        ]
        self.table = self.work_table()
        values = self.table_values() | products(self.table)
        values["seen"] = " ".join(self.texts("seen")) or "nothing"
        values["seen-count"] = count(len(self.seen))
        for row, chances in enumerate(self.chances, 1):
            values |= {f"chance.{row}.{at}": probability(p) for at, p in enumerate(chances, 1)}
        values |= {f"outcome.{at}": name for at, name in enumerate(self.outcomes, 1)}
        return values | (self._predictions() if self.table.is_exact else {})

    def read_chances(self) -> Sequence[Sequence[Fraction]]:
        return [
            [
                read_probability(text, likelihood_label(outcome, name))
                for outcome, text in zip(self.outcomes, row, strict=True)
            ]
            for name, row in zip(self.hypotheses, self.typed_rows(), strict=True)
        ]

    def typed_rows(self) -> list[tuple[str, ...]]:
        return self.rows(self.grid_key, len(self.outcomes), *[len(self.hypotheses)] * 2)

    def work_table(self) -> BayesTable:
        return BayesTable(self.hypotheses, self.priors, self.observations(self.seen))

    def observations(self, seen: Sequence[int]) -> list[tuple[str, list[Fraction]]]:
        return [(self.outcomes[at], [row[at] for row in self.chances]) for at in seen]

    def changed(self, changes: Changes) -> Inputs:
        """A changed prior leaves the others to share the rest, in their old proportions."""
        inputs = dict(super().changed(changes))
        for place in (each for each in changes if each.key == "priors" and each.at):
            row, text = place.at[0], cast(str, changes[place])
            rest = 1 - read_probability(text, prior_label(self.hypotheses[row]))
            texts = typed_shares(rest, self.priors[:row] + self.priors[row + 1 :])
            inputs |= {"priors": (*texts[:row], text, *texts[row:]), "prior-rule": "given"}
        return inputs

    def makers(self) -> Makers:
        tiles: Makers = {
            f"pairs.{row + 1}": partial(pair_tiles, name, row, self.outcomes, chances, self.seen)
            for row, (name, chances) in enumerate(zip(self.hypotheses, self.chances, strict=True))
        }
        return (
            super().makers()
            | tiles
            | {
                "words": partial(
                    word_tiles, self.hypotheses, self.outcomes, self.chances, self.seen
                ),
                self.grid_key: self._grid,
                "prior": lambda: self.entry(f"P({self.hypotheses[0]})", "priors", PERCENTAGES, 0),
                "prior-rule": lambda: self.choice("Priors", "prior-rule", _PRIORS),
                "seen": self._seen,
                "history": self._history,
            }
        )

    def _read_priors(self) -> list[Fraction]:
        size = len(self.hypotheses)
        if one_of(self.text("prior-rule"), "the prior-rule", list(_PRIORS.values())):
            return [Fraction(1, size)] * size
        pairs = zip(self.hypotheses, self.texts("priors", size, size), strict=True)
        return [read_probability(text, prior_label(name)) for name, text in pairs]

    def _predictions(self) -> dict[str, Value]:
        posteriors = cast(Sequence[Fraction], self.table.posteriors)
        best = self.hypotheses.index(self.table.map[0])
        return {
            f"next.{at}": probability(
                predictive(posteriors, column),
                Slip(column[best], "That asks only the MAP hypothesis. The others count too."),
                Slip(
                    predictive(self.priors, column),
                    "That weighs by the priors. Use the posteriors.",
                ),
            )
            for at, column in enumerate(zip(*self.chances, strict=True), 1)
        }

    def _grid(self) -> Grid:
        lights = [
            Highlight.USED if at in self.seen else Highlight.PLAIN
            for at in range(len(self.outcomes))
        ]
        rows = tuple(
            (
                Cell(name, tint=row),
                Cell(self.say(f"prior.{row + 1}"), place=Place("priors", (row,))),
                *(
                    self.typed_cell(self.grid_key, row, at, highlight=lit)
                    for at, lit in enumerate(lights)
                ),
            )
            for row, name in enumerate(self.hypotheses)
        )
        return Grid(self.grid_title, ("", "prior", *self.outcomes), rows)

    def _seen(self) -> tuple[Options, Remark]:
        seen, place = self.texts("seen"), Place("seen")
        has_room, full = len(seen) < MOST_SEEN, f"There is room for only {MOST_SEEN}."
        options = (
            *(
                Option(each, {place: (*seen, each)} if has_room else {}, full)
                for each in self.outcomes
            ),
            Option("Undo", {place: seen[:-1]} if seen else {}, "Nothing has been seen.", "delete"),
            Option(
                "Reverse",
                {place: seen[::-1]} if len(seen) > 1 else {},
                "It takes two to reverse.",
                "arrow-left-right",
            ),
        )
        return Options("Add", options), Remark(f"Seen so far: {self.say('seen')}")

    def _history(self) -> Chart:
        tables = [BayesTable(self.hypotheses, self.priors)]
        for each in self.observations(self.seen):
            tables.append(tables[-1].then([each]))
        series = []
        for row, name in enumerate(self.hypotheses):
            points = tuple(
                (float(at), float(each.posteriors[row])) for at, each in enumerate(tables)
            )
            series += [Series("line", points, row), Series("dots", points, row, name)]
        x = Axis("pieces of evidence seen", 0, max(len(self.seen), 4), is_whole=True)
        y = Axis("", 0, 1, is_share=True)
        return Chart("Each posterior, as the evidence arrives", "", x, y, tuple(series))
