"""What must hold after every action of the monkey."""

import sys
import threading
import traceback
import warnings
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QtMsgType, qInstallMessageHandler

from nbcore.evaluation import wording
from nbcore.evaluation.testing import KFold, LeaveOneOut
from nbcore.messages import Refusal
from nbcore.networks.exact import infer
from nbgui.window.errors import ErrorDialog

# The offscreen platform's remarks on itself, and QTest's on an event that nothing wanted.
_HARMLESS = ("This plugin does not support", "not accepted by receiving widget")


@contextmanager
def listening(faults):
    """Adds to `faults` each exception on any thread, and each warning of Python's or Qt's."""

    def raised(error):
        faults.append("".join(traceback.format_exception(error)))

    def qt_said(kind, _, message):
        if kind != QtMsgType.QtDebugMsg and not any(words in message for words in _HARMLESS):
            faults.append(f"Qt warned: {message}")

    hooks = sys.excepthook, threading.excepthook, sys.unraisablehook
    sys.excepthook = lambda kind, error, trace: raised(error)
    threading.excepthook = sys.unraisablehook = lambda report: raised(report.exc_value)
    handler = qInstallMessageHandler(qt_said)
    try:
        with warnings.catch_warnings(action="error"):
            yield
    finally:
        sys.excepthook, threading.excepthook, sys.unraisablehook = hooks
        qInstallMessageHandler(handler)


def faults_on_screen(window):
    tabs = window.tabs
    if any(dialog.isVisible() for dialog in window.findChildren(ErrorDialog)):
        yield "The dialog for unexpected errors is open."
    if tabs.workbench:
        yield from _classify(tabs.workbench)
    if tabs.is_built("predict"):
        yield from _predict(tabs.predict)
    if tabs.is_built("networks"):
        yield from _networks(tabs.networks)


def _classify(bench):
    """The result's own record is compared with the controls, not the tab's note of it."""
    result, summary = bench.result, bench.pages.summary
    if result is None or not bench.pages.isVisible():
        return
    if summary.isVisible() and summary.headline.text() != wording.headline(result):
        yield "The summary is of another result."
    if bench.stale.isVisible():
        return
    try:
        recipe, testing = bench.panel.recipe(), bench.panel.testing.testing()
    except Refusal as refusal:
        yield f"A result is shown as current for unsound settings: {refusal}"
        return
    made = result.model.recipe
    if recipe.positive is None:
        made = replace(made, positive=None)
    if isinstance(testing, KFold) and testing.folds == len(result.dataset.truth):
        testing = LeaveOneOut()
    if result.dataset.table is not bench.table:
        yield "A result is shown as current for another table."
    if (made, result.testing) != (recipe, testing):
        yield f"A result of {made}, {result.testing} is shown as current for {recipe}, {testing}."


def _predict(tab):
    view = tab.file
    is_current = view.predictions and view.isVisible() and not view.stale.isVisible()
    if is_current and view.predictions.model is not tab.model:
        yield "Another model's predictions are shown as current."


def _networks(tab):
    inquiry, estimator = tab.document.inquiry, tab.estimator
    if tab.isVisible() and inquiry.beliefs and inquiry.beliefs.is_exact:
        shown, true = inquiry.beliefs.marginals, infer(inquiry.network, inquiry.evidence).marginals
        if shown.keys() != true.keys() or not all(np.allclose(shown[n], true[n]) for n in true):
            yield "The bars are for another network or other evidence."
    if estimator.found and estimator.found.counts[-1] != estimator.samples.value():
        yield "An estimate is shown for another number of samples."
