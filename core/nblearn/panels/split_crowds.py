"""The rows of the `splits` panel, drawn as people."""

from fractions import Fraction
from functools import partial
from typing import cast

from nblearn.crowds import OTHERS, crowd_of
from nblearn.panel import Makers, Panel
from nblearn.parts import Crowd, Group
from nblearn.values import Quantity


def crowd_makers(panel: Panel) -> Makers:
    first, second = panel.say("name.1"), panel.say("name.2")
    found = Group("found", 1, "solid")
    return {
        "crowd": partial(
            _crowd,
            panel,
            "All the rows",
            {
                "trained": Group("to train on", None, "hollow"),
                "tested": Group("held out", 2, "solid"),
            },
        ),
        "crowd.tested": partial(
            _crowd,
            panel,
            "The rows held out",
            {"right": Group("right", 2, "solid")},
            "tested",
            Group("wrong", None, "hollow"),
        ),
        "crowd.classes": partial(
            _crowd,
            panel,
            "All the rows",
            {
                "truly.1": Group(f"in class {first}", 0, "solid"),
                "truly.2": Group(f"in class {second}", 1, "solid"),
            },
        ),
        "crowd.confusion": partial(
            _crowd,
            panel,
            f"All the rows, filled in if predicted to be in class {second}",
            {
                "cell.1.1": Group(f"rightly called {first}", 0, "hollow"),
                "cell.1.2": Group("false alarms", 0, "solid"),
                "cell.2.1": Group("missed", 1, "hollow"),
                "cell.2.2": found,
            },
        ),
        "crowd.truly": partial(
            _crowd,
            panel,
            f"Those truly in class {second}",
            {"cell.2.2": found, "cell.2.1": Group("missed", 1, "hollow")},
        ),
        "crowd.predicted": partial(
            _crowd,
            panel,
            f"Those predicted to be in class {second}",
            {"cell.2.2": found, "cell.1.2": Group("false alarms", 0, "solid")},
        ),
        "crowd.compared": partial(
            _crowd,
            panel,
            "The rows that only one model gets right",
            {
                "only-counted": Group("only with counted priors", 2, "solid"),
                "only-set": Group("only with your priors", 3, "solid"),
            },
        ),
    }


def _crowd(
    panel: Panel, title: str, groups: dict[str, Group], total: str = "rows", rest: Group = OTHERS
) -> Crowd:
    """`groups` are by the names of the values that count them. `rest` makes up the `total`."""

    def size(name: str) -> Fraction:
        return Fraction(cast(Quantity, panel.values.by_name[name]).number)

    runs = [
        (Group(f"{panel.say(name)} {group.label}", group.tint, group.look), size(name))
        for name, group in groups.items()
    ]
    if left := size(total) - sum(map(size, groups)):
        runs.append((rest, left))
    return crowd_of(title, runs, are_people=True)
