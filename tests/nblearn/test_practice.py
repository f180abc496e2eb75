import pytest

from nbcore.bayes.formula import as_text
from nblearn.answers import Mark, pose
from nblearn.markup import as_formula, as_plain, value_names
from nblearn.practice import MIXED, TOPICS, problem
from nblearn.worksheet import worksheet


@pytest.mark.parametrize("topic", TOPICS)
def test_problems_vary_and_their_working_ends_in_the_answer(topic):
    stories = set()
    for number in range(1, 21):
        step, example = problem(topic, 3, number)
        panel, question = example.panel(example.inputs, {}), step.question
        sources = " ".join((step.text, question.ask, question.hint, *question.working))
        assert set(value_names(sources)) <= set(panel.values.by_name)
        assert panel.rows_of_parts(step.show)
        answer = as_plain(question.answer, panel.values)
        assert as_text(as_formula(question.working[-1], panel.values)).endswith(answer)
        assert pose(question, panel.values).check(answer).mark is Mark.RIGHT
        stories.add(as_plain(step.text, panel.values))
    assert len(stories) >= 15


def test_a_seed_always_gives_the_same_worksheet():
    page = worksheet(MIXED, 1, 8)
    assert page == worksheet(MIXED, 1, 8) != worksheet(MIXED, 2, 8)
    assert all(page.count(topic.rstrip("?")) >= 2 for topic in TOPICS)
    assert "0.09 / (0.09 + 0.135) = 0.4" in page
    assert "Of all payments, 10% are fraudulent" in page
