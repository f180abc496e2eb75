"""A question hides its answer in the Bayes table and the pictures, and nothing more."""

import pytest

from nbcore.bayes.figures import heights, shares, unit_square
from nbcore.bayes.working import Stage
from nbcore.wording import documents
from nblearn.panels.bayes import BayesPanel
from nblearn.parts import Covered
from tests.nbcore.bayes.support import LOVE_DEAL, TEST


def asking(table, *names):
    class Given(BayesPanel):
        reveals = {"alarms": "joint.2"}  # noqa: RUF012

        def work(self):
            self.table = table
            return self.table_values()

    return Given({}, {}).hiding(names)


def shown(panel):
    (part,) = panel.parts("table")
    working = part.working
    assert part.stage is None
    rows = [
        " ".join(working.cell(row, c).text + working.mark(row, c) for c in working.columns)
        for row in range(2)
    ]
    return *rows, working.normalizer().text


@pytest.mark.parametrize(
    ("name", "first", "second", "normalizer"),
    [
        ("posterior.1", "0.5 0.1 0.8 0.08 0.04 ?", "0.5 0.5 0.2 0.1ML 0.05 ?", "0.09"),
        ("map", "0.5 0.1 0.8 0.08 0.04 ?", "0.5 0.5 0.2 0.1ML 0.05 ?", "0.09"),
        ("normalizer", "0.5 0.1 0.8 0.08 0.04 ?", "0.5 0.5 0.2 0.1ML 0.05 ?", "?"),
        ("joint.1", "0.5 0.1 0.8 0.08 ? ?", "0.5 0.5 0.2 0.1ML 0.05 ?", "?"),
        ("alarms", "0.5 0.1 0.8 0.08 0.04 ?", "0.5 0.5 0.2 0.1ML ? ?", "?"),
        ("joint", "0.5 0.1 0.8 0.08 ? ?", "0.5 0.5 0.2 0.1ML ? ?", "?"),
        ("likelihood.2", "0.5 0.1 0.8 0.08 0.04 ?", "0.5 0.5 0.2 ? ? ?", "?"),
        ("factor.1.2", "0.5 0.1 ? ? ? ?", "0.5 0.5 0.2 0.1 0.05 ?", "?"),
        ("ml", "0.5 0.1 0.8 ? ? ?", "0.5 0.5 0.2 ? ? ?", "?"),
        ("prior.1", "? 0.1 0.8 0.08 ? ?", "? 0.5 0.2 0.1ML ? ?", "?"),
        ("name.1", "0.5 0.1 0.8 0.08 0.04 0.4444", "0.5 0.5 0.2 0.1ML 0.05 0.5556MAP", "0.09"),
    ],
)
def test_only_the_answer_and_what_follows_from_it_is_hidden(name, first, second, normalizer):
    assert shown(asking(LOVE_DEAL, name)) == (first, second, normalizer)


def test_a_lone_observations_factor_is_its_likelihood():
    assert shown(asking(TEST, "likelihood.1")) == shown(asking(TEST, "factor.1.1"))
    assert shown(asking(TEST, "likelihood.1"))[0] == "0.01 ? ? ?"


def test_the_pictures_and_the_copied_working_give_nothing_away():
    (part,) = asking(TEST, "likelihood.1", "prior.2").parts("square")
    parts = shares(part.working, 2)
    assert unit_square(parts).widths == (None, pytest.approx(0.1))
    assert heights(parts) == [0.5, 0.5]
    text = documents.as_text(part.working)
    assert "P(positive | not sick) = 0.1" in text
    assert not any(each in text for each in ("0.0", "0.9", "0.108", "MAP", "ML"))


def test_a_whole_part_can_be_hidden_and_a_table_stops_at_its_stage():
    panel = asking(TEST, "bars", "joint.1")
    assert panel.parts("bars") == [Covered()]
    assert panel.parts("table.joint")[0].stage is Stage.JOINT
