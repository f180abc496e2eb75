"""A new rule of decision, which needs no new training."""

from dataclasses import replace

from nbcore.evaluation.payoff import own_rule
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
