"""Naive Bayes and Bayes' rule, with no window attached.

    result = nbcore.evaluate(frame, "species", nbcore.KFold(10))
    nbcore.predict(result.model, new_frame).to_frame()

The names here, with the attributes that the manual lists, are the public API. All else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nbcore.bayes.table import BayesTable as BayesTable
    from nbcore.evaluation.evaluate import evaluate as evaluate
    from nbcore.evaluation.result import Evaluation as Evaluation
    from nbcore.evaluation.testing import FoldsFrom as FoldsFrom
    from nbcore.evaluation.testing import Holdout as Holdout
    from nbcore.evaluation.testing import KFold as KFold
    from nbcore.evaluation.testing import LeaveOneOut as LeaveOneOut
    from nbcore.evaluation.testing import SeparateTest as SeparateTest
    from nbcore.insight.explanation import explain as explain
    from nbcore.messages import Notice as Notice
    from nbcore.messages import Refusal as Refusal
    from nbcore.model.naive_bayes import NaiveBayes as NaiveBayes
    from nbcore.model.predictions import Predictions as Predictions
    from nbcore.model.predictions import predict as predict
    from nbcore.model.recipe import Recipe as Recipe
    from nbcore.model.training import train as train
    from nbcore.storage.model_file import load_model as load_model
    from nbcore.storage.model_file import save_model as save_model
    from nbcore.tables.options import ReadOptions as ReadOptions
    from nbcore.tables.reader import read_table as read_table
    from nbcore.tables.table import Table as Table

# Each is imported on first use, so that the window can appear before pandas has loaded.
_HOMES = {
    "bayes.table": ("BayesTable",),
    "evaluation.evaluate": ("evaluate",),
    "evaluation.result": ("Evaluation",),
    "evaluation.testing": ("FoldsFrom", "Holdout", "KFold", "LeaveOneOut", "SeparateTest"),
    "insight.explanation": ("explain",),
    "messages": ("Notice", "Refusal"),
    "model.naive_bayes": ("NaiveBayes",),
    "model.predictions": ("Predictions", "predict"),
    "model.recipe": ("Recipe",),
    "model.training": ("train",),
    "storage.model_file": ("load_model", "save_model"),
    "tables.options": ("ReadOptions",),
    "tables.reader": ("read_table",),
    "tables.table": ("Table",),
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"nbcore.{home}"), name)
        raise AttributeError(f"module 'nbcore' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
