"""A test for a condition, taken once or several times, and a crowd that takes it."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import ClassVar, Literal

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.figures import apportioned
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Stage
from nblearn.panel import PERCENTAGES, Inputs, Makers, one_of, read_probability
from nblearn.panels.bayes import BayesPanel, posterior
from nblearn.parts import Cell, Crowd, Grid, Group, Options
from nblearn.sums import products, value_cell
from nblearn.values import Slip, Value, count, probability

_POPULATION = 1000
_RESULTS = ("positive", "negative")
SHARES = ("prevalence", "sensitivity", "specificity")
_GROUPS = ("true-positives", "false-negatives", "false-positives", "true-negatives")
_LOOKS: tuple[Literal["solid", "hollow"], ...] = ("solid", "hollow")
_SIGNS = {"positive": "+", "negative": "−"}


class DiagnosisPanel(BayesPanel):
    defaults: ClassVar[Inputs] = {
        "condition": "sick",
        "prevalence": "1%",
        "sensitivity": "90%",
        "specificity": "90%",
        "results": ("positive",),
    }
    cases = "people"
    reveals: ClassVar[Mapping[str, str]] = {
        "prevalence": "prior.1",
        "having": "prior.1",
        "lacking": "prior.2",
        "sensitivity": "likelihood.1",
        "specificity": "likelihood.2",
        "false-alarm-rate": "likelihood.2",
        "true-positives": "joint.1",
        "false-positives": "joint.2",
        "positives": "normalizer",
        "first-posterior": "posterior.1",
        "true-share": "posterior.1",
        "false-share": "posterior.2",
    }

    def work(self) -> dict[str, Value]:
        typed = [self.text(key) for key in SHARES]
        shares = [read_probability(self.text(key), f"the {key}") for key in SHARES]
        test = partial(Diagnosis, self.text("condition"), typed[0], typed[1], typed[2])
        results = [one_of(each, "a result", _RESULTS) for each in self.texts("results", 1, 6)]
        tests = [test(positive=result == 0).solve() for result in results]
        seen = [(each.observations[0].name, each.likelihoods) for each in tests]
        self.table = BayesTable(tests[0].hypotheses, tests[0].priors, seen)
        values = self.table_values() | self._headcount(*shares) | products(self.table)
        values |= {key: probability(share) for key, share in zip(SHARES, shares, strict=True)}
        values["first-posterior"] = posterior(tests[0], 0)
        values["first-result"] = seen[0][0]
        values["false-alarm-rate"] = probability(1 - shares[2])
        values["results"] = ", ".join(name for name, _ in seen)
        return values

    def makers(self) -> Makers:
        sliders: Makers = {
            key: partial(self.entry, key.capitalize(), key, PERCENTAGES) for key in SHARES
        }
        crowds: Makers = {
            "crowd": self._crowd,
            "crowd.tested": partial(self._tested, fade_negatives=False),
            "crowd.positive": partial(self._tested, fade_negatives=True),
            "crowd.having": partial(self._one_side, 0),
            "crowd.lacking": partial(self._one_side, 1),
            "crowd.only-positive": self._only_positives,
        }
        sums: Makers = {f"plain.{each.name.lower()}": partial(self._plain, each) for each in Stage}
        return super().makers() | sliders | crowds | sums | {"results": self._results}

    def _headcount(
        self, prevalence: Fraction, sensitivity: Fraction, specificity: Fraction
    ) -> dict[str, Value]:
        """The crowd in whole people, who always add up."""
        having, lacking = apportioned(
            [_POPULATION * p for p in (prevalence, 1 - prevalence)], _POPULATION
        )
        hits, misses = apportioned([having * sensitivity, having * (1 - sensitivity)], having)
        alarms, cleared = apportioned([lacking * (1 - specificity), lacking * specificity], lacking)
        self._counts: tuple[int, ...] = (hits, misses, alarms, cleared)
        cleared_instead = Slip(cleared, "Those are the ones that the test gets right.")
        positives = hits + alarms
        right = probability(
            Fraction(hits, positives) if positives else math.nan,
            Slip(Fraction(hits, having or 1), "That divides by all who have the condition."),
            Slip(Fraction(hits, _POPULATION), "That divides by everyone, not by the positives."),
            Slip(Fraction(hits, alarms or 1), "That divides by the false alarms alone."),
        )
        return {
            "true-share": right,
            "false-share": probability(1 - right.number),
            **{name: count(each) for name, each in zip(_GROUPS, self._counts, strict=True)},
            "false-positives": count(alarms, cleared_instead),
            "people": count(_POPULATION),
            "having": count(having),
            "lacking": count(lacking),
            "positives": count(positives),
        }

    def _crowd(self) -> Crowd:
        (yes, no), (hits, misses, alarms, cleared) = self.table.hypotheses, self._counts
        groups = (
            Group(f"{self.say('having')} {yes}", 0, "solid"),
            Group(f"{self.say('lacking')} {no}", 1, "hollow"),
        )
        title = f"{_POPULATION:,} people, before any test"
        return Crowd(title, groups, ((0, hits + misses), (1, alarms + cleared)), are_people=True)

    def _tested(self, *, fade_negatives: bool) -> Crowd:
        groups = tuple(
            Group(
                f"{self.say(name)} {self.table.hypotheses[at // 2]}, test {_RESULTS[at % 2]}",
                at // 2,
                "solid" if at % 2 == 0 else "faint" if fade_negatives else "hollow",
            )
            for at, name in enumerate(_GROUPS)
        )
        title = f"{_POPULATION:,} people, each tested once"
        if fade_negatives:
            title = f"The {self.say('positives')} of them who test positive"
        return Crowd(title, groups, tuple(enumerate(self._counts)), are_people=True)

    def _one_side(self, row: int) -> Crowd:
        """Only those who have the condition, or only those who lack it."""
        side = slice(2 * row, 2 * row + 2)
        groups = tuple(
            Group(f"{self.say(name)} {result}", row, look)
            for name, result, look in zip(_GROUPS[side], _RESULTS, _LOOKS, strict=True)
        )
        title = f"The {self.say(('having', 'lacking')[row])} who are {self.table.hypotheses[row]}"
        return Crowd(title, groups, tuple(enumerate(self._counts[side])), are_people=True)

    def _only_positives(self) -> Crowd:
        crowd = self._tested(fade_negatives=True)
        title = f"Only the {self.say('positives')} people who test positive"
        return Crowd(title, crowd.groups[::2], tuple(enumerate(self._counts[::2])), are_people=True)

    def _plain(self, stage: Stage) -> Grid:
        """The Bayes table with no symbols, and no heading beyond `stage`."""
        shown = [each.name.lower() for each in Stage if each <= stage and each != Stage.NORMALIZER]
        rows = [
            (
                Cell(name, tint=row),
                *(value_cell(self.values, f"{each}.{row + 1}") for each in shown),
            )
            for row, name in enumerate(self.table.hypotheses)
        ]
        if stage >= Stage.NORMALIZER:
            total = value_cell(self.values, "normalizer")
            rows.append((Cell("normalizer"), *(total if n == "joint" else Cell() for n in shown)))
        return Grid(
            f"The working so far, if you test {self.say('results')}", ("", *shown), tuple(rows)
        )

    def _results(self) -> Options:
        yes, no = _RESULTS
        series = ((yes,), (no,), (yes, yes), (yes, no), (yes, yes, yes))
        return self.choice(
            "Results", "results", {" ".join(_SIGNS[r] for r in each): each for each in series}
        )
