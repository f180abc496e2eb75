"""Examples that strike rules out of a version space, one at a time."""

from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import ClassVar

from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Highlight
from nbcore.messages import Refusal, counted
from nblearn.hypotheses.version_space import Rule, VersionSpace, accepts
from nblearn.panel import Inputs, Makers, Panel, one_of, read_whole, stops
from nblearn.parts import Cell, Changes, Crowd, Grid, Group, Option, Options, Place, Remark
from nblearn.values import Slip, Value, count, probability

_LABELS = ("no", "yes")
_MOST_EXAMPLES = 10
_MOST_LISTED = 10
Rows = tuple[tuple[str, ...], ...]


class VersionsPanel(Panel):
    """An attribute is its name and then its values; an example, its values and then yes or no."""

    defaults: ClassVar[Inputs] = {
        "attributes": (("Sky", "sun", "rain"), ("Air", "warm", "cold")),
        "examples": (("sun", "warm", "yes"),),
        "used": "1",
        "new": ("sun", "cold"),
    }

    def work(self) -> dict[str, Value]:
        attributes = self.rows("attributes", None, 1, 8)
        if any(len(set(row[1:])) < max(len(row) - 1, 2) for row in attributes):
            raise Refusal("An attribute needs a name, then two or more different values. Add them.")
        self._names = tuple(row[0] for row in attributes)
        self._values = tuple(row[1:] for row in attributes)
        self._examples = tuple(self.rows("examples", len(attributes) + 1, 1, _MOST_EXAMPLES))
        _space(self._values, self._examples)  # Those not yet in use must be sound too.
        self._used = read_whole(self.text("used"), "the number of examples", 0, len(self._examples))
        self._all, self._left = (_space(self._values, self._examples[:n]) for n in (0, self._used))
        size, left = len(self._all.rules), len(self._left.rules)
        yes = self._left.votes(self.texts("new"))
        values: dict[str, Value] = {
            "rules": count(size),
            "used": count(self._used),
            "left": count(left),
            "struck": count(size - left),
            "prior": probability(Fraction(1, size)),
            "normalizer": probability(Fraction(left, size)),
            "votes": count(yes),
            "posterior": "undefined",
            "vote": "undefined",
        }
        if (each := self._left.posterior) is not None:
            joint = "That is the joint, prior × 1, which is not normalized yet. Divide by P(E)."
            inverted = "That is P(E | H), the likelihood. The question asks for P(H | E)."
            values["posterior"] = probability(
                each, Slip(Fraction(1, size), joint), Slip(1, inverted)
            )
            values["vote"] = probability(
                yes * each, Slip(1 - yes * each, "That is the share for no.")
            )
            priors = (Fraction(left, size), Fraction(size - left, size))
            names = (f"{left:,} left", f"{size - left:,} struck out")
            self.table = BayesTable(names, priors, [("the examples", (1, 0))])
        return values

    def makers(self) -> Makers:
        return {
            "used": lambda: self.entry("Examples used", "used", stops(0, len(self._examples))),
            "examples": self._example_grid,
            "add": self._buttons,
            "space": self._crowd,
            "rules": self._rule_grid,
            "verdicts": self._verdicts,
            "case": self._case_grid,
            "new": self._new_grid,
        }

    def _example_grid(self) -> Grid:
        rows = tuple(
            (
                Cell(str(row + 1), Highlight.WORKED_OUT)
                if row < self._used
                else Cell("off", Highlight.TO_COME),
                *(
                    self.cycling_cell(each, "examples", row, at)
                    for at, each in enumerate((*self._values, _LABELS))
                ),
            )
            for row in range(len(self._examples))
        )
        return Grid("Examples: click a value to change it", ("", *self._names, "Label"), rows)

    def _buttons(self) -> Options:
        known, first = self._examples, self._examples[0]

        def option(label: str, examples: Rows) -> Option:
            changes: Changes = {Place("examples"): examples, Place("used"): str(len(examples))}
            limits = f"There must be from 1 to {_MOST_EXAMPLES} examples."
            return Option(label, changes if 1 <= len(examples) <= _MOST_EXAMPLES else {}, limits)

        opposite = (*first[:-1], _LABELS[first[-1] == "no"])
        options = (
            option("Add one", (*known, known[-1])),
            option("Contradict the first", (*known, opposite)),
            option("Remove the last", known[:-1]),
        )
        return Options("Examples", options)

    def _crowd(self) -> Crowd:
        groups = (
            Group(f"{self.say('left')} agree with the examples", 0, "solid"),
            Group(f"{self.say('struck')} struck out", None, "faint"),
        )
        title = f"All {self.say('rules')} rules, after {counted(self._used, 'example')}"
        return Crowd(title, groups, _runs(self._values, self._examples[: self._used]), False)

    def _rule_grid(self) -> Grid | Remark:
        rules, new = self._left.rules, self.texts("new")
        if not rules:
            return Remark("No rule agrees with all the examples.")
        rows = tuple(
            (*map(Cell, self._spelled(rule)), Cell(_LABELS[accepts(rule, new)], Highlight.USED))
            for rule in rules[:_MOST_LISTED]
        )
        title = "The rules left" if self._used else "All the rules"
        if len(rows) < len(rules):  # Then the votes cannot be counted off the list.
            title = f"The first {len(rows)} rules left. Of them all, {self.say('votes')} say yes."
        return Grid(title, (*self._names, "Says"), rows)

    def _verdicts(self) -> Grid | Remark:
        """What the latest example does to the rules that were left before it."""
        if not self._used:
            return Remark("No example is in use yet.")
        *case, label = self._examples[self._used - 1]
        rules, rows = _space(self._values, self._examples[: self._used - 1]).rules, []
        for rule in rules[:_MOST_LISTED]:
            says = _LABELS[accepts(rule, case)]
            light = Highlight.WORKED_OUT if says == label else Highlight.TO_COME
            texts = (*self._spelled(rule), says, "stays" if says == label else "out")
            rows.append(tuple(Cell(text, light) for text in texts))
        title = f"Example {self._used} is {', '.join(case)}, and its label is {label}"
        if len(rows) < len(rules):
            title = f"{title} (the first {len(rows)} rules)"
        return Grid(title, (*self._names, "Says", ""), tuple(rows))

    def _spelled(self, rule: Rule) -> list[str]:
        return ["(none)"] * len(self._names) if rule is None else [v or "(any)" for v in rule]

    def _case_grid(self) -> Grid:
        cells = (self.cycling_cell(each, "new", at) for at, each in enumerate(self._values))
        return Grid("A new case: click a value to change it", self._names, (tuple(cells),))

    def _new_grid(self) -> Grid:
        case = self._case_grid()
        row = (*case.rows[0], Cell(self.say("vote"), Highlight.WORKED_OUT))
        return Grid(case.title, (*case.headings, "P(yes)"), (row,))


@lru_cache(maxsize=64)
def _runs(values: Rows, examples: Rows) -> tuple[tuple[int, int], ...]:
    """All the rules in order, as runs of those left (0) and those struck out (1)."""
    left = set(_space(values, examples).rules)
    runs = groupby(int(rule not in left) for rule in _space(values, ()).rules)
    return tuple((group, len(list(run))) for group, run in runs)


@lru_cache(maxsize=64)
def _space(values: Rows, examples: Rows) -> VersionSpace:
    if not examples:
        return VersionSpace.of(values)
    *instance, label = examples[-1]
    return _space(values, examples[:-1]).after(instance, bool(one_of(label, "a label", _LABELS)))
