"""A new rule of decision, which needs no new training."""

from dataclasses import replace

from nbcore.evaluation.payoff import Payoff, own_rule
from nbcore.model.costs import Stakes
from nbcore.model.decision import settled
from nbcore.model.rule import Rule
from nbgui.session.analysis import Analysis


def decided(now: Analysis, rule: Rule) -> Analysis:
    """The result follows; so does the form, if its target is the same."""
    result, made_from, form = now.result, now.made_from, now.form
    if result is None or made_from is None or made_from.recipe is None:
        return now
    if form.target == made_from.recipe.target:
        form = replace(form, rule=rule)
    made_from = replace(made_from, recipe=rule.into(made_from.recipe))
    return now.with_form(form).with_result(result.decided(rule), made_from)


def rule_of(now: Analysis) -> Rule:
    """The result's. The form's has the values of the other ways too, so it serves if it agrees."""
    assert now.result
    model, rule = now.result.model, now.form.rule
    if rule is None or not rule.fits(model.classes):
        return own_rule(model)
    recipe = settled(rule.into(model.recipe), model.classes, model.class_counts)
    return rule if recipe == model.recipe else own_rule(model)


def edit_name(shown: Payoff | None, new: Rule) -> str:
    """For the step to undo."""
    old = shown.rule if shown else new
    before, after = old.stakes or Stakes(), new.stakes or Stakes()
    edits = {
        "choose how to decide": old.way != new.way,
        "choose the class to look for": old.positive != new.positive,
        "set the top N": old.top != new.top,
        "set the threshold": old.threshold != new.threshold,
        "set the cost of a miss": before.miss != after.miss,
        "set the cost of a false alarm": before.false_alarm != after.false_alarm,
    }
    return next((name for name, differs in edits.items() if differs), "set the costs")
