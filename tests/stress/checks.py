"""What must hold after every action of the monkey."""

import sys
import threading
import traceback
import warnings
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QtMsgType, qInstallMessageHandler

from nbcore.messages import Refusal
from nbcore.networks.exact import infer
from nbcore.preparing.prepared import applied_steps
from nbcore.wording.verdict import in_brief
from nbgui.session.predicting import work_of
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
            # A plot mutes these, but its thread may be drawing as the filters are swapped here.
            warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
            yield
    finally:
        sys.excepthook, threading.excepthook, sys.unraisablehook = hooks
        qInstallMessageHandler(handler)


def faults_on_screen(window):
    tabs = window.tabs
    if any(dialog.isVisible() for dialog in window.findChildren(ErrorDialog)):
        yield "The dialog for unexpected errors is open."
    if analysis := tabs.store.session.analysis:
        yield from _classify(tabs.workbench, analysis)
    if tabs.is_built("predict"):
        yield from _predict(tabs.predict, tabs.store.session)
    if tabs.is_built("networks"):
        yield from _networks(tabs.networks)


def _controls(panel, form):
    """What the settings show, beside what the session's form holds."""
    testing, priors, options = panel.testing, panel.options, form.testing.options
    yield panel.target.chooser.currentText(), form.target or ""
    yield panel.columns.model.names, tuple(form.suggestions)
    yield bool(testing.mode.currentIndex()), form.tuned
    yield priors.priors.currentData(), form.priors
    yield form.tuned or priors.smoothing.text(), form.tuned or form.smoothing
    yield from ((field.text(), form.typed_priors[name]) for name, field in priors.fields.items())
    yield testing.way.currentText(), form.testing.way.title
    yield from ((getattr(testing, n).value(), options[n]) for n in ("folds", "repeats"))
    yield priors.seed.value(), options["seed"]
    yield round(testing.share.value() / 100, 4), options["share"]
    yield priors.stratified.isChecked(), options["stratified"]
    yield testing.column.currentText(), options["column"] or ""


def _classify(bench, analysis):
    """The result's own record is compared with the controls, not the session's note of it."""
    result, summary = analysis.result, bench.pages.summary
    for shown, held in _controls(bench.panel, analysis.form):
        if shown != held:
            yield f"A control shows {shown!r} where the session holds {held!r}."
    if result is None or not bench.pages.isVisible():
        return
    if summary.isVisible() and summary.verdict.sentence.text() != in_brief(result)[0]:
        yield "The summary is of another result."
    if bench.remarks.stale.isVisible():
        return
    try:
        recipe, scheme = analysis.form.recipe(), analysis.form.testing.scheme()
    except Refusal as refusal:
        yield f"A result is shown as current for unsound settings: {refusal}"
        return
    made = result.model.recipe
    # These are found, unless they were chosen.
    found = (name for name in ("positive", "weights", "groups") if getattr(recipe, name) is None)
    made = replace(made, **dict.fromkeys(found))
    recipe = replace(recipe, steps=applied_steps(analysis.table))
    if result.dataset.table.source is not analysis.table.source:
        yield "A result is shown as current for another table."
    if (made, result.scheme) != (recipe, scheme.suited_to(result.dataset)):
        yield f"A result of {made}, {result.scheme} is shown as current for {recipe}, {scheme}."


def _predict(tab, session):
    view, case = tab.file, work_of(session).case
    if any(row.text() != case.get(name, "") for name, row in tab.form.rows.items()):
        yield "The form shows another case than the session holds."
    is_current = view.predictions and view.isVisible() and not view.stale.isVisible()
    if is_current and view.predictions.model is not tab.model:
        yield "Another model's predictions are shown as current."


def _networks(tab):
    inquiry, estimator = tab.document.inquiry, tab.estimate_page
    if tab.isVisible() and inquiry.beliefs and inquiry.beliefs.is_exact:
        shown, true = inquiry.beliefs.marginals, infer(inquiry.network, inquiry.evidence).marginals
        if shown.keys() != true.keys() or not all(np.allclose(shown[n], true[n]) for n in true):
            yield "The bars are for another network or other evidence."
    file = tab.document.file
    is_other = (file.network, file.evidence) != (inquiry.network, inquiry.evidence)
    if is_other and not inquiry.is_working:
        yield "The canvas shows another network or other evidence than the session holds."
    if estimator.found and estimator.found.counts[-1] != estimator.samples.value():
        yield "An estimate is shown for another number of samples."
