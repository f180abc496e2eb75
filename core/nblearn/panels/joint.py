"""A table of counts for two variables, with the cells that each rule uses lit up."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Highlight
from nbcore.messages import Refusal, quoted
from nblearn.crowds import OTHERS, crowd_of
from nblearn.hypotheses.joint import JointTable
from nblearn.panel import Inputs, Makers, Panel, one_of, read_number
from nblearn.panels.bayes import posterior
from nblearn.parts import Axis, Block, Cell, Changes, Chart, Crowd, Grid, Group, Place
from nblearn.values import Slip, Value, amount, probability, written_sum

Spot = tuple[int, int]


class JointPanel(Panel):
    """`row` and `column` name the picked cell.

    The values that start with `other.` are those of the cell one down and one across, so that a
    step can work one cell and ask about another.
    """

    defaults: ClassVar[Inputs] = {
        "rows": ("rain", "dry"),
        "columns": ("late", "on time"),
        "counts": (("24", "6"), ("14", "56")),
        "row": "",
        "column": "",
    }

    def work(self) -> dict[str, Value]:
        self._rows, self._columns = self.names("rows", 2, 5), self.names("columns", 2, 5)
        typed = self.rows("counts", len(self._columns), len(self._rows), len(self._rows))
        counts = [[read_number(text, "a count", 0) for text in row] for row in typed]
        lines = zip(
            (*self._rows, *self._columns), (*counts, *zip(*counts, strict=True)), strict=True
        )
        if empty := [name for name, line in lines if not any(line)]:
            raise Refusal(
                f"{quoted(empty[0])} never happens in this table. Raise one of its counts."
            )
        self._tallies, self._joint = counts, JointTable.from_counts(counts)
        a = one_of(self.text("row") or self._rows[0], "the row", self._rows)
        b = one_of(self.text("column") or self._columns[0], "the column", self._columns)
        self._picked, self._other = (a, b), ((a + 1) % len(counts), (b + 1) % len(counts[0]))
        self.table = self._table_for(b)
        others = {f"other.{name}": each for name, each in self._cell_values(*self._other).items()}
        return {
            "total": amount(sum(map(sum, counts))),
            "independence": "are" if self._joint == self._joint.if_independent() else "are not",
            **self._cell_values(a, b),
            **others,
        }

    def _table_for(self, b: int) -> BayesTable:
        joint, every = self._joint, range(len(self._rows))
        seen = (self._columns[b], [joint.given(row)[b] for row in every])
        return BayesTable(self._rows, [joint.marginal(row) for row in every], [seen])

    def _cell_values(self, a: int, b: int) -> dict[str, Value]:
        joint, counts, table = self._joint, self._tallies, self._table_for(b)
        cell, product = joint.cells[a][b], joint.if_independent().cells[a][b]
        one_cell = Slip(
            cell, "That is one cell, where both happen. Add up the whole line of cells."
        )
        return {
            "row": self._rows[a],
            "column": self._columns[b],
            "count": amount(counts[a][b]),
            "row-count": amount(sum(counts[a])),
            "column-count": amount(sum(row[b] for row in counts)),
            "joint": probability(
                cell,
                Slip(
                    product,
                    "That multiplies the two totals, which is right only if they are independent.",
                ),
            ),
            "row-total": probability(table.priors[a], one_cell),
            "column-total": probability(table.normalizer, one_cell),
            "row-cells": written_sum(joint.cells[a]),
            "column-cells": written_sum(table.joints),
            "given-row": probability(
                table.likelihoods[a],
                Slip(
                    table.posteriors[a],
                    "That is the other way round. Divide by the total of what is given.",
                ),
                Slip(
                    cell,
                    "That is the joint, which is not normalized yet. Divide it by the row's total.",
                ),
            ),
            "given-column": posterior(table, a),
            "product": probability(
                product, Slip(cell, "That is the true joint. Multiply the two totals instead.")
            ),
        }

    def makers(self) -> Makers:
        (a, b), last_row, last_column = self._picked, len(self._rows), len(self._columns)
        row_total, column_total = (a, last_column), (last_row, b)
        row, column = [(a, at) for at in range(last_column)], [(at, b) for at in range(last_row)]
        title = "Joint probabilities" + ("" if self._is_locked() else ": pick a cell")
        lit = partial(self._shares, self._joint, title)
        independent = self._joint.if_independent(), "If they were independent"
        return {
            "counts": self._counts,
            "areas": self._areas,
            "crowd": partial(self._crowd, [(a, b)], "All the cases, as dots"),
            "crowd.row": partial(self._crowd, row, f"Only those with “{self._rows[a]}”"),
            "crowd.column": partial(self._crowd, column, f"Only those with “{self._columns[b]}”"),
            "joint": partial(lit, (a, b), []),
            "joint.row": partial(lit, row_total, row),
            "joint.column": partial(lit, column_total, column),
            "joint.chain": partial(lit, (a, b), [row_total]),
            "joint.bayes": partial(lit, (a, b), [column_total]),
            "independent": partial(self._shares, *independent, (a, b), [row_total, column_total]),
        }

    def _crowd(self, kept: list[Spot], title: str) -> Crowd:
        """In a row, whose cells share a colour, only the picked cell is solid."""

        def group(a: int, b: int) -> Group:
            if (a, b) not in kept:
                return OTHERS
            if b == self._picked[1]:
                return Group(f"{self._rows[a]}, {self._columns[b]}", a, "solid")
            rest = (name for at, name in enumerate(self._columns) if at != self._picked[1])
            return Group(f"{self._rows[a]}, {' or '.join(rest)}", a, "hollow")

        cells = ((a, b, n) for a, row in enumerate(self._tallies) for b, n in enumerate(row))
        return crowd_of(title, [(group(a, b), size) for a, b, size in cells])

    def _areas(self) -> Chart:
        blocks, top = [], 1.0
        for a, row in enumerate(self._rows):
            bottom, left = top - float(self._joint.marginal(a)), 0.0
            for b, share in enumerate(self._joint.given(a)):
                corners = (left, top), (left + float(share), bottom)
                is_picked = (a, b) == self._picked
                blocks.append(Block(corners, a, f"{row}, {self._columns[b]}", is_picked))
                left += float(share)
            top = bottom
        caption = "Each cell's area, height × width, is its joint probability."
        whole = Axis("", 0, 1, is_share=True)
        return Chart("The same table, as areas", caption, whole, whole, blocks=tuple(blocks))

    def _is_locked(self) -> bool:
        """Picking would change an open question about the other cell."""
        return any(name.startswith("other.") for name in self.values.hidden)

    def _pick(self, a: int, b: int) -> Changes | None:
        if self._is_locked() or a == len(self._rows) or b == len(self._columns):
            return None
        return {Place("row"): self._rows[a], Place("column"): self._columns[b]}

    def _counts(self) -> Grid:
        cell = partial(self.typed_cell, "counts")
        return self._grid("Counts: click a number to change it", cell, ())

    def _shares(self, joint: JointTable, title: str, result: Spot, used: list[Spot]) -> Grid:
        rows = [(*row, sum(row)) for row in joint.cells]
        rows.append(tuple(map(sum, zip(*rows, strict=True))))
        names: dict[Spot, str] = {}
        for prefix, (a, b) in (("", self._picked), ("other.", self._other)):
            names[a, b] = prefix + ("joint" if joint is self._joint else "product")
            names[a, len(self._columns)] = f"{prefix}row-total"
            names[len(self._rows), b] = f"{prefix}column-total"

        lights = dict.fromkeys(used, Highlight.USED) | {result: Highlight.WORKED_OUT}

        def cell(a: int, b: int) -> Cell:
            name = names.get((a, b))
            text = self.say(name) if name else probability(rows[a][b]).shown().text
            return Cell(text, lights.get((a, b), Highlight.PLAIN), on_visit=self._pick(a, b))

        return self._grid(title, cell, ("total",))

    def _grid(self, title: str, cell: Callable[[int, int], Cell], more: tuple[str, ...]) -> Grid:
        columns = (*self._columns, *more)
        rows = tuple(
            (
                Cell(name, tint=a if a < len(self._rows) else None),
                *(cell(a, b) for b in range(len(columns))),
            )
            for a, name in enumerate((*self._rows, *more))
        )
        return Grid(title, ("", *columns), rows)
