"""The plain words in a Bayes table: a line under each step's name, and notes under its numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from nbcore.bayes.working import Stage, Working
from nbcore.messages import counted

# More rows than this are too tall with a note under each number.
_MOST_NOTED = 3


@dataclass(frozen=True)
class Gloss:
    """`lines` has one for each `Stage`. `notes` say where a row's number at a stage comes from."""

    lines: tuple[str, ...]
    notes: Mapping[tuple[int, Stage], str] = field(default_factory=dict)


def brief_gloss(working: Working) -> Gloss:
    count = len(working.table.observations)
    likelihood = "Fit to the evidence" if count else "Nothing is observed"
    if working.has_density and not working.is_tuned:
        likelihood = "The curve's height"
    if count > 1:
        combined = "logs added" if working.in_logs else "multiplied"
        likelihood = f"{counted(count, 'factor')}, {combined}"
    rest = ("Prior × likelihood", "The joints, added", "Joint ÷ normalizer")
    if working.in_logs:
        rest = ("The two logs, added", "Log of the joints' sum", "Joint ÷ normalizer")
    return Gloss(("Before evidence", likelihood, *rest))


def worked_gloss(working: Working) -> Gloss:
    """With the sum behind each joint, the normalizer and each posterior.

    >>> from nbcore import BayesTable
    >>> table = BayesTable(["sick", "well"], ["1%", "99%"], [("positive", ["90%", "10%"])])
    >>> notes = worked_gloss(Working(table)).notes
    >>> [notes[0, stage] for stage in (Stage.JOINT, Stage.NORMALIZER, Stage.POSTERIOR)]
    ['0.01 × 0.9', '0.009 + 0.099', '0.009 ÷ 0.108']
    """
    lines, rows = brief_gloss(working).lines, range(len(working.table.hypotheses))
    if working.in_logs or working.ruled_out or len(rows) > _MOST_NOTED:
        return Gloss(lines)
    joints, notes = [working.joint(row).text for row in rows], {}
    for row, joint in enumerate(joints):
        notes[row, Stage.JOINT] = f"{working.prior(row).text} × {working.likelihood(row).text}"
        notes[row, Stage.NORMALIZER] = " + ".join(joints)
        notes[row, Stage.POSTERIOR] = f"{joint} ÷ {working.normalizer().text}"
    return Gloss(lines, notes)


def joint_sum(working: Working, row: int | None) -> str:
    """Such as `0.01 × 0.9 = 0.009`. Nothing for a pool of rows, or for a table in logs."""
    if row is None or working.in_logs:
        return ""
    prior, likelihood, joint = working.prior(row), working.likelihood(row), working.joint(row)
    end = replace(joint, exact=prior.exact and likelihood.exact and joint.exact).equals
    return f"{prior.text} × {likelihood.text} {end}"
