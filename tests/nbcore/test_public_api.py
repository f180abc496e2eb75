"""What is public here is kept for good."""

import subprocess
import sys

import nbcore
from tests.support import sample


def test_the_public_names():
    assert set(nbcore.__all__) == {
        *("read_table", "ReadOptions", "Table", "Recipe", "train", "NaiveBayes", "predict"),
        *("Predictions", "explain", "BayesTable", "evaluate", "Evaluation", "Holdout", "KFold"),
        *("export", "export_frame", "ExportOptions", "rivals", "Standings"),
        *("Derive", "Where", "Correct", "DropCopies"),
        *(
            "LeaveOneOut",
            "FoldsFrom",
            "InOrder",
            "SeparateTest",
            "save_model",
            "load_model",
            "Notice",
            "Refusal",
            "NaiveBayesClassifier",
        ),
    }
    assert all(getattr(nbcore, name).__name__ == name for name in nbcore.__all__)


def test_bayes_rule_loads_without_numpy():
    code = "import nbcore, sys; nbcore.BayesTable; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_scikit_learn_is_not_loaded_for_training():
    code = "import nbcore, sys; nbcore.train; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_caller_cannot_spoil_a_result_by_writing_to_its_arrays():
    result = nbcore.evaluate(sample("iris"), "species")
    predictions = nbcore.predict(result.model, sample("iris"))
    arrays = result.model.priors, result.rows, result.posteriors, result.confusion
    assert not any(each.flags.writeable for each in (*arrays, predictions.posteriors))
