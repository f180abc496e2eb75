"""Sessions that are made with no window, and all that a user could see of one."""

from dataclasses import fields
from pathlib import Path

import numpy as np

from nbcore.insight.explanation import explain_tested
from nbcore.insight.importance import importances
from nbcore.networks.formats.record import network_document
from nbcore.progress import unwatched
from nbcore.storage.model_file import model_document
from nbcore.wording import columns, results, rivals
from nbcore.wording.comparison import runs_verdict
from nbcore.wording.verdict import context
from nbgui.session.analysis import Analysis
from nbgui.session.candidates import candidates
from nbgui.session.opening import open_table
from nbgui.session.run import ScoredRun
from nbgui.session.session import Session


def trained(analysis):
    result = analysis.tested(analysis.choices, unwatched)
    return analysis.with_result(result, analysis.choices).with_run(
        ScoredRun.of(analysis.choices, result)
    )


def trained_session(origin, choices=None):
    loaded = open_table(origin, choices, None, unwatched)
    return Session(trained(Analysis(loaded.table, loaded.form)))


def seen(session):
    """By name, as plain values. Files go by their names, since a project may have moved."""
    found = {"problem": session.problem, "draft": session.draft, "brief": session.brief}
    found["models"] = [(each.title, each.is_in_use) for each in candidates(session)]
    found["model in use"] = session.model_in_use and _model(session.model_in_use)
    if now := session.analysis:
        found |= _analysis(now)
    if work := session.predicting:
        found["case"] = dict(work.case)
        if batch := work.batch:
            found["predictions"] = batch.predictions.posteriors.round(12).tolist()
            found["score"] = batch.score.matrix and batch.score.matrix.counts.tolist()
            found["batch"] = batch.is_exported, batch.predictions.model is session.model_in_use
    if file := session.network:
        found["network"] = network_document(file.network), dict(file.evidence), file.is_unsaved
    return found


def differences(first, second):
    first, second = seen(first), seen(second)
    return [
        f"{key}: {_parting(str(first.get(key)), str(second.get(key)))}"
        for key in first.keys() | second.keys()
        if first.get(key) != second.get(key)
    ]


def _parting(first, second):
    """Both, from just before where they part."""
    parts = (at for at, (x, y) in enumerate(zip(first, second, strict=False)) if x != y)
    start = max(next(parts, min(len(first), len(second))) - 100, 0)
    return f"{first[start:][:300]} became {second[start:][:300]}"


def _model(model):
    return model_document(model), model.notices, model.priors.tolist()


def _named(value):
    return value.name if isinstance(value, Path) else value


def _choices(choices):
    return choices.options, choices.recipe, {k: _named(v) for k, v in vars(choices.scheme).items()}


def _analysis(now):
    table, form = now.table, now.form
    testing = form.testing.with_options(data=_named(form.testing.file_in_use))
    scored = [run for run in now.runs if isinstance(run, ScoredRun)]
    found = {
        "table": (table.name, table.names, [*map(list, table.typed_rows())], table.notices),
        "reading": (table.reading.summary(), table.reading.options),
        **{f"form's {x.name}": getattr(form, x.name) for x in fields(form) if x.compare},
        "form's classes": None,
        "form's testing": testing,
        "staleness": (now.staleness, now.is_result_stale),
        "made from": now.made_from and _choices(now.made_from),
        "runs": [
            (
                x.title,
                x.note,
                x.last_number,
                x.settings,
                x.set_up,
                _choices(x.choices),
            )
            for x in now.runs
        ],
        "standings to restore": [x.has_rivals for x in now.runs],
        "cards": [(x.scores, x.card.matrix.counts.tolist(), x.card.log_loss) for x in scored],
        "curves": [x.card.curves and x.card.curves.gain.tolist() for x in scored],
        "comparisons": [runs_verdict(scored[0].outcome, x.outcome, ("A", "B")) for x in scored],
    }
    if learned := now.result or now.untested:
        found["model"] = _model(learned.model)
        found["ranking"] = columns.ranking(learned.model, importances(learned))
    if standings := now.standings:
        found["standings"] = rivals.table(standings), rivals.notes(standings), standings.waiting
    return found | (_result(now.result) if now.result else {})


def _result(result):
    entries = {0, len(result.rows) // 2, len(result.rows) - 1}
    roc = result.roc(0)
    return {
        "sentences": (results.headline(result), context(result), results.setting(result)),
        "figures": (results.overall_figures(result), results.class_figures(result)),
        "exactly": repr((result.interval, result.log_loss, result.mean_auc, result.verdict)),
        "posteriors": (result.rows.tolist(), result.posteriors.tolist()),
        "notices": result.notices,
        "roc": roc and [np.asarray(each).round(12).tolist() for each in vars(roc).values()],
        "why": [
            np.round(explain_tested(result, at).table.posteriors, 12).tolist() for at in entries
        ],
    }
