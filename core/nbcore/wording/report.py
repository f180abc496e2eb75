"""The sentences of a report's first page, for a reader who has seen nothing else."""

from nbcore.evaluation.result import Evaluation
from nbcore.messages import quoted


def usual_title(result: Evaluation) -> str:
    return f"Can we predict {quoted(result.model.recipe.target)}?"


def subject(result: Evaluation) -> str:
    return f"{quoted(result.model.recipe.target, 40)} in {quoted(result.dataset.table.name, 40)}"
