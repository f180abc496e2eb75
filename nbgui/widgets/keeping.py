"""Saving a model, from whichever tab holds one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from nbcore.evaluation.result import Evaluation
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.storage.model_file import save_model
from nbgui.widgets import dialogs, status
from nbresources import is_sample


def beside(path: Path | None, ending: str) -> Path:
    """A name to offer for a file that is made from the one at `path`, such as `train-model`."""
    if path is None:
        return Path(ending)
    name = f"{path.name.partition('.')[0]}-{ending}"
    return Path(name) if is_sample(path) else path.with_name(name)


def ask_to_save_model(
    parent: QWidget, kept: NaiveBayes | Evaluation, then: Callable[[Path], object]
) -> None:
    model = kept.model if isinstance(kept, Evaluation) else kept

    def write(path: Path) -> None:
        status.save(parent, path, lambda _: save_model(kept, path), lambda _: then(path))

    name = beside(model.trained_on.path, "model")
    dialogs.ask_to_save(parent, "Save the model", {"json": "nbgui model"}, name, write)
