"""One cell of a result's confusion matrix, in words."""

from nbcore.evaluation.result import Evaluation
from nbcore.formatting import count_text, percent
from nbcore.messages import counted, quoted

# For two classes: by whether the row is of the class that is looked for, and is predicted to be.
_OF_TWO = {
    (True, True): "found",
    (True, False): "missed",
    (False, True): "false alarms",
    (False, False): "right",
}


def count(result: Evaluation, true: int, predicted: int) -> str:
    return count_text(result.confusion[true, predicted])


def shares(result: Evaluation, true: int, predicted: int) -> tuple[str, str]:
    """The cell's share of its true class: with a word for what those rows are, and bare."""
    share, wanted = (
        percent(result.matrix.row_shares[true, predicted], 0),
        result.model.class_of_interest,
    )
    word = "right" if true == predicted else "wrong"
    if len(result.classes) == 2:
        word = _OF_TWO[true == wanted, predicted == wanted]
    return f"{share} {word}", share


def sought(result: Evaluation) -> str:
    """Of two classes, the one that counts as found or missed."""
    wanted = quoted(result.classes[result.model.class_of_interest], 20)
    return f"Looking for {wanted}." if len(result.classes) == 2 else ""


def sentence(result: Evaluation, true: int, predicted: int) -> str:
    truth, answer = quoted(result.classes[true]), quoted(result.classes[predicted])
    if not (rows := result.matrix.support[true]):
        return f"No row of {truth} was tested."
    share = percent(result.matrix.row_shares[true, predicted])
    noun = "test" if result.held_out.has_repeats else "row"
    return (
        f"Of the {counted(rows, noun)} of {truth}, {count(result, true, predicted)} ({share}) "
        f"got the prediction {answer}."
    )
