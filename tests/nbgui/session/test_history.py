from nbgui.session import history
from nbgui.session.history import History, Step
from nbgui.session.session import Session
from tests.nbgui.session.support import trained_session
from tests.support import sample


def test_a_run_of_one_name_merges_and_a_new_step_ends_redo():
    past = History.of(Session())
    for name in ("type", "type", "slide", "slide"):
        past = past.with_step(Step(Session(), name), merge=True)
    assert [step.name for step in past.steps] == ["", "type", "slide"]
    branched = past.undone().with_step(Step(Session(), "type"), merge=True)
    assert ([step.name for step in branched.steps], branched.to_redo) == (
        ["", "type", "type"],
        None,
    )


def test_the_oldest_steps_go_at_the_limits_but_never_the_last(monkeypatch):
    past, iris = History.of(Session()), trained_session(sample("iris"))
    for _ in range(history.MOST_STEPS + 5):
        past = past.with_step(Step(iris))
    monkeypatch.setattr(history, "MOST_BYTES", 0)
    assert past.with_step(Step(iris)).at == history.MOST_STEPS  # They share their table.
    past = past.with_step(Step(trained_session(sample("wine"))))
    assert [step.session for step in past.steps[:-1]] == [iris]
