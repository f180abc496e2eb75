"""The pictures of a Bayes table, judged by their pixels and their words."""

from itertools import pairwise

import pytest
from PySide6.QtGui import QColor

from nbcore.bayes.figures import shares
from nbcore.bayes.held_back import HeldBack
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Working
from nbgui import theme
from nbgui.widgets.pictures.bars import Bars
from nbgui.widgets.pictures.people import People
from nbgui.widgets.pictures.square import Square
from nbgui.widgets.pictures.tree import Tree
from nbgui.widgets.pictures.tree_layout import lay_out

FIRST = frozenset({0})
PICTURES = (Bars, People, Square, Tree)


def table(prior=0.2, likelihood=0.9, other=0.1):
    return BayesTable(
        ["sick", "well"], [prior, round(1 - prior, 9)], [("positive", [likelihood, other])]
    )


@pytest.fixture
def shown(qtbot):
    def show(kind, working, size=(870, 330)):
        picture = kind(headed=False)
        qtbot.addWidget(picture)
        picture.setFixedSize(*size)
        picture.show_working(working)
        return picture

    return show


def runs(image, y, row, start=0):
    """How many separate stretches of a hypothesis's solid colour lie along one line of pixels."""
    solid = QColor(theme.scheme().class_color(row)).rgb()
    line = "".join("x" if image.pixel(x, y) == solid else " " for x in range(start, image.width()))
    return len(line.split())


@pytest.mark.parametrize("kind", PICTURES)
@pytest.mark.parametrize(
    ("held", "changed"),
    [(HeldBack(likelihoods=FIRST), {"likelihood": 0.6}), (HeldBack(priors=FIRST), {"prior": 0.7})],
)
def test_a_picture_is_the_same_whatever_the_value_that_is_held_back(shown, kind, held, changed):
    def seen(given, held_back):
        picture = shown(kind, Working(given, held_back=held_back))
        return picture.grab().toImage(), picture.toolTip(), picture.accessibleDescription()

    assert seen(table(), held) == seen(table(**changed), held)
    assert seen(table(), HeldBack())[0] != seen(table(**changed), HeldBack())[0]


def test_a_held_back_posterior_leaves_the_counts_to_work_it_out_from(shown):
    text = shown(People, Working(table(), held_back=HeldBack(posteriors=FIRST))).toolTip()
    assert "180 / 260 = ?" in text and "80 / 260 = ?" in text and "%" not in text


def test_the_crowd_has_a_dot_for_each_who_tests_positive(shown):
    picture = shown(People, Working(table(0.01)))
    assert "sick: 10, of which 9 match; 9 / 108 ≈ 8.33%" in picture.accessibleDescription()
    image = picture.grab().toImage()
    _, picked, _, _ = picture._rooms(picture.canvas().adjusted(0, picture.line + 4, 0, 0))
    for row, count in enumerate((9, 99)):
        lines = range(int(picked.top()), int(picked.bottom()))
        across = [runs(image, y, row, int(picked.left())) for y in lines]
        assert sum(now for before, now in pairwise([0, *across]) if not before) == count


def test_a_large_crowd_says_what_a_dot_stands_for(shown):
    caption = shown(People, Working(table(1e-6, 1, 0.01))).caption()
    assert "A dot is 1,000 cases on the left, 10 on the right. A small one is fewer." in caption


@pytest.mark.parametrize("count", [1, 2, 5])
def test_the_tree_has_one_scale_and_its_labels_keep_apart(count):
    priors = [f"{2**at}/{2**count - 1}" for at in range(count)]
    given = BayesTable("abcde"[:count], priors, [("x", [0.9, 0.01, 0.5, 0.3, 0][:count])])
    layout = lay_out(shares(Working(given), 5), 0, 240, 15)
    scale = sum(trunk.thickness for trunk in layout.trunks)
    hits = [leaf for leaf in layout.leaves if leaf.is_hit]
    assert scale > 100
    assert [each.thickness / scale for each in layout.trunks] == pytest.approx(given.priors)
    assert [each.thickness / scale for each in hits] == pytest.approx(given.joints)
    for column in (layout.trunks, hits):
        assert all(b.label - a.label >= 15 for a, b in pairwise(column))
    assert all(0 <= each.end <= 240 - each.thickness for each in (*layout.trunks, *layout.leaves))


def test_a_density_is_not_counted_and_its_square_is_relative(shown):
    working = Working(BayesTable.from_logs("ab", [0.5, 0.5], [("mass", [-1, -2])], densities=[0]))
    for kind in (Tree, People):
        picture = shown(kind, working)
        assert picture.figures is None and "A density cannot be counted" in picture.toolTip()
    square = shown(Square, working)
    assert "relative" in square.caption()
    assert square.figures.widths == pytest.approx((1, 0.36787944))


@pytest.mark.parametrize("kind", PICTURES)
def test_odd_tables_paint_at_any_size_and_can_be_saved(shown, kind):
    many = [f"h{at}" for at in range(40)]
    for given in (
        table(0, 1, 1),
        BayesTable(["only"], [1]),
        BayesTable(many, ["1/40"] * 40, [("x", ["1e-9"] * 40)]),
        BayesTable.from_logs(many, [1 / 40] * 40, [("x", [-float("inf")] * 40)]),
        BayesTable.from_logs("ab", [0.5, 0.5], [("x", [900, -900])]),
    ):
        for size in ((30, 20), (300, 200)):
            picture = shown(kind, Working(given), size)
            picture.grab()
        assert b"<text" in picture.picture_menu.encoder("svg")()
