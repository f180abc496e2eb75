import html
import re
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from sklearn.naive_bayes import CategoricalNB

from nbcore.bayes.formula import as_text
from nblearn.answers import pose
from nblearn.loader import sources
from nblearn.marking import Mark
from nblearn.markup import as_formula, as_plain, sole_name, term_keys, value_names
from nblearn.practice import MIXED, TOPICS, fresh_seed, problem
from nblearn.worksheet import worksheet
from tests.nblearn.equations import equations, printed
from tests.nblearn.support import TERMS
from tests.pocket import follows, rounded_sums


def worked(topic, number):
    step, example = problem(topic, 3, number)
    return step, example.panel(example.inputs, {})


@pytest.mark.parametrize("topic", TOPICS)
def test_problems_vary_and_their_working_is_true_and_ends_in_the_answer(topic):
    stories, checked = set(), []
    for number in range(1, 21):
        step, panel = worked(topic, number)
        question, values = step.question, panel.values
        for _, source in sources(step):
            assert set(value_names(source)) <= set(values.by_name)
            assert set(term_keys(source)) <= set(TERMS)
        masked = panel.hiding(question.hidden)
        assert masked.rows_of_parts(step.show) and not question.hidden & set(panel.makers())
        told = as_plain(f"{step.text} {question.hint} {question.ask}", masked.values)
        assert "?" not in re.sub(r"(?<=[\w)])\?", "", told)
        answer = as_plain(question.answer, values)
        assert as_text(as_formula(question.working[-1], values)).endswith(answer)
        assert pose(question, values).check(answer).mark is Mark.RIGHT
        truth = values.by_name[sole_name(question.answer)]
        assert all(slip.gives != pytest.approx(truth.number, rel=5e-3) for slip in truth.slips)
        sums = (x for line in printed(step, values) for x in rounded_sums(line))
        assert [each for each in sums if not follows(*each)] == []
        stories.add((told, repr(panel.rows_to_send)))
        checked += [each for line in printed(step, values) for each in equations(line)]
    assert len(stories) >= 15
    assert checked and [text for text, is_true in checked if not is_true] == []


def test_counting_from_rows_agrees_with_scikit_learn():
    for number in range(1, 11):
        _, panel = worked("Counting from rows", number)
        rows, case = panel.inputs["rows"], panel.inputs["case"]
        cells = [[int(a == b) for a, b in zip(row, case, strict=False)] for row in rows]
        classes = [panel.inputs["classes"].index(row[-1]) for row in rows]
        peer = CategoricalNB(alpha=1e-12).fit(cells, classes).predict_proba([[1, 1]])[0, 0]
        assert float(panel.values.by_name["posterior.1"].number) == pytest.approx(peer)


def test_a_network_problem_agrees_with_a_sum_over_all_cases():
    for number in range(1, 11):
        _, panel = worked("A small network", number)
        nodes, joints = panel.inputs["nodes"], {True: 0, False: 0}
        for states in product((True, False), (True, False), (True,)):
            is_yes = {name: state for (name, *_), state in zip(nodes, states, strict=True)}
            chances = (
                Fraction(row[int("0" + "".join("10"[is_yes[x]] for x in parents), 2)])
                for (_, *parents), row in zip(nodes, panel.inputs["chances"], strict=True)
            )
            joints[states[0]] += prod(
                p if s else 1 - p for p, s in zip(chances, states, strict=True)
            )
        truth = joints[True] / sum(joints.values())
        assert panel.values.by_name["posterior.1"].number == pytest.approx(float(truth))


def test_a_seed_always_gives_the_same_worksheet():
    page = worksheet(MIXED, 1, len(TOPICS))
    assert page == worksheet(MIXED, 1, len(TOPICS)) != worksheet(MIXED, 2, len(TOPICS))
    assert all(page.count(topic.rstrip("?")) >= 2 for topic in TOPICS)
    assert "P(E) = 0.09 + 0.135 = 0.225<br>P(fraudulent | E) = 0.09 / 0.225 = 0.4" in page
    assert "Of all payments, 10% are fraudulent" in page


def test_only_the_key_has_the_seed_and_a_new_seed_is_no_default():
    seed = fresh_seed()
    problems, key = worksheet(MIXED, seed, 3).split("Answer key")
    assert str(seed) in key and str(seed) not in problems
    assert not re.search(f"{seed}|Answer key", worksheet(MIXED, seed, 3, has_key=False))
    assert len({fresh_seed() for _ in range(5)}) > 1 and seed >= 10**8


def test_a_worksheet_prints_the_rows_to_count():
    _, panel = worked("Counting from rows", 1)
    lines = re.findall("<tr>(.*?)</tr>", worksheet("Counting from rows", 3, 1))
    shown = [tuple(html.unescape(x).strip() for x in re.findall(">([^<]+)<", y)) for y in lines]
    assert shown == [panel.inputs["heading"], *panel.inputs["rows"]]


def test_the_evidence_of_a_problem_tells_and_its_formula_stays_on_one_line():
    _, example = problem(MIXED, 507158142, 9)
    table = example.panel(example.inputs, {}).table
    assert table.posteriors != table.priors and len(set(table.priors)) > 1
    assert "y = 2 + 2 × x".replace(" ", "\N{NO-BREAK SPACE}") in worksheet(MIXED, 507158142, 7)
