"""Preparing steps in words: in their list, in a preview, and in a report."""

from collections.abc import Sequence
from typing import NamedTuple

from nbcore.formatting import exact, figure, percent
from nbcore.formulas.spelling import name_text
from nbcore.messages import counted, listed, names, quoted, shortened
from nbcore.preparing.pointed import Call, Constant, Cutoff
from nbcore.preparing.prepared import StepReport, outcomes_of
from nbcore.preparing.preview import Preview
from nbcore.preparing.steps import Correct, Derive, DropCopies, Step, Where
from nbcore.tables.table import Table

_LETTERS, _NEW_COLUMN = 24, "New column"


class Summary(NamedTuple):
    title: str
    detail: str


def summary(step: Step, outcome: StepReport) -> Summary:
    if isinstance(step, Where):
        return Summary("Keep some rows", f"{shortened(step.formula, 120)}{_kept(outcome)}")
    if isinstance(step, DropCopies):
        but = (
            f"Alike but for {listed(step.ignoring, 3)}" if step.ignoring else "Alike in every cell"
        )
        return Summary("Drop copies", f"{but}{_kept(outcome)}")
    if isinstance(step, Correct):
        row, old = outcome.cell or (0, "")
        change = f" in row {row:,}: {_cell(old)} becomes" if row else " becomes"
        return Summary("Correct a cell", f"{step.column}{change} {_cell(step.value)}")
    if cutoff := Cutoff.of(step.formula):
        rule = f"{cutoff.column} of {exact(cutoff.cut)} or more is {_cell(cutoff.high)}"
        return Summary("Two classes", f"{step.name}: {rule}")
    call = Call.of(step.formula)
    return (call and _of_call(step.name, call)) or Summary(
        _NEW_COLUMN, f"{step.name} = {shortened(step.formula.lstrip('= '), 120)}"
    )


def _of_call(name: str, call: Call) -> Summary | None:
    values = call.values
    if call.function == "bands":
        cuts = listed(map(_plain, values), 6)
        return Summary("Bands", f"{name}: {call.column} cut at {cuts}")
    if call.column != name:
        return None
    if call.function == "relabel":
        groups: dict[Constant, list[str]] = {}
        for old, new in zip(values[::2], values[1::2], strict=True):
            groups.setdefault(new, []).append(_cell(old))
        changes = (f"{listed(old, 3)} to {_cell(new)}" for new, old in groups.items())
        return Summary("Merge or rename", f"{name}: {listed(changes, 3)}")
    if call.function == "pool":
        kept = listed(map(_plain, values[1:]), 4)
        return Summary("Pool rare levels", f"{name}: all but {kept} are {_cell(values[0])}")
    if call.function == "blank":
        return Summary("Means missing", f"{name}: {listed(map(_cell, values), 4)}")
    if call.function == "fill":
        return Summary("Fill missing cells", f"{name}: missing is {_cell(values[0])}")
    return None


def _plain(value: Constant) -> str:
    return shortened(value, _LETTERS) if isinstance(value, str) else exact(value)


def _cell(value: Constant) -> str:
    if not isinstance(value, str):
        return exact(value)
    return quoted(value, _LETTERS) if value.strip() else "missing"


def _kept(outcome: StepReport) -> str:
    kept = f": {outcome.rows_after:,} of {counted(outcome.rows_before, 'row')} stay"
    return kept if outcome.applied else ""


def standing(step: Step, outcome: StepReport) -> str:
    """Why it does nothing, or what is doubtful about it; or nothing."""
    if not step.is_on:
        return "Switched off."
    if outcome.waits_for:
        return f"It waits for the step that makes {quoted(outcome.waits_for, _LETTERS)}."
    return outcome.fault.message if outcome.fault else " ".join(_remarks(outcome))


def _remarks(outcome: StepReport) -> list[str]:
    return [each.message for each in outcome.remarks[:2]]


def step_choices(steps: Sequence[Step]) -> list[str]:
    """Among a model's settings."""
    return [counted(len(steps), "preparing step")] if len(steps) > 2 else list(map(_brief, steps))


def _brief(step: Step) -> str:
    if isinstance(step, Derive):
        return f"{name_text(step.name)} = {shortened(step.formula, 60)}"
    if isinstance(step, Where):
        return f"rows where {shortened(step.formula, 60)}"
    return (
        "copies dropped" if isinstance(step, DropCopies) else f"a cell of {step.column} corrected"
    )


def report_lines(table: Table) -> list[str]:
    """Each step that was applied, in full."""
    lines = []
    for outcome in outcomes_of(table):
        if isinstance(step := outcome.applied, Derive):
            title, detail = summary(step, outcome)
            formula = f"{name_text(step.name)} = {step.formula}"
            lines.append(
                formula if title == _NEW_COLUMN else f"{title}. {detail}. That is, {formula}"
            )
        elif isinstance(step, Where):
            lines.append(f"Keep the rows where {step.formula}{_kept(outcome)}")
        elif step:
            lines.append(": ".join(summary(step, outcome)))
    return lines


def effect(preview: Preview) -> Summary:
    """A sentence on what the step would do, and one on what else there is to know."""
    step, outcome, remarks = preview.step, preview.outcome, _remarks(preview.outcome)
    if isinstance(step, Correct):
        return Summary(f"{summary(step, outcome).detail}.", "Your file stays as it is.")
    if (made := preview.made) is None:
        return _effect_on_rows(preview, remarks)
    column = made.column
    holds = counted(made.different, "different date" if column.type == "date" else "level")
    if column.is_numeric and made.different > 1:
        low, high = (figure(each) for each in column.numbers().span[:2])
        holds = f"numbers from {low} to {high}"
    gaps = f"{counted(made.missing, 'cell') if made.missing else 'No cell'} will be missing."
    if not made.different:
        holds, gaps = "nothing", "No row gives a value. Check the marks or the formula."
    if preview.replaces:
        remarks.append("The rows that change are listed.")
    verb = (
        "will be replaced by" if preview.replaces and column.name not in step.reads else "will hold"
    )
    return Summary(f"{quoted(column.name, 40)} {verb} {holds}.", " ".join([gaps, *remarks]))


def _effect_on_rows(preview: Preview, remarks: list[str]) -> Summary:
    outcome, gone = preview.outcome, len(preview.rows)
    rows = counted(outcome.rows_before, "row")
    if not gone:
        why = "None is a copy of another." if isinstance(preview.step, DropCopies) else ""
        return Summary(f"All {rows} stay.", " ".join([why, *remarks]).strip())
    share = percent(outcome.rows_after / outcome.rows_before, 0)
    these = "This one goes:" if gone == 1 else f"These {gone:,} go:"
    return Summary(f"{outcome.rows_after:,} of {rows} stay ({share}). {these}", " ".join(remarks))


def unlisted(different: int, listed_count: int) -> str:
    """Under a list of levels."""
    message = f"The {listed_count:,} commonest of {different:,} are listed."
    return message if different > listed_count else ""


def too_many_kept(column: str, most: int) -> str:
    return f"More than {most:,} levels of {names([column])} would be kept. Raise the number."
