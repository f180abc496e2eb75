import pytest
from matplotlib.figure import Figure

from nbgui.plots.ticks import mark_units


@pytest.mark.parametrize(
    ("unit", "ends", "labels"),
    [
        ("h:mm", (8.9, 11.2), ["9:00", "9:30", "10:00", "10:30", "11:00"]),
        ("h:mm", (-1, 24), ["0:00", "5:00", "10:00", "15:00", "20:00"]),
        (
            "h:mm:ss",
            (0.01, 0.06),
            ["0:01:00", "0:01:30", "0:02:00", "0:02:30", "0:03:00", "0:03:30"],
        ),
    ],
)
def test_an_axis_of_times_has_round_ticks(unit, ends, labels):
    axes = Figure().add_subplot(xlim=ends)
    mark_units(axes.xaxis, unit)
    assert [label.get_text() for label in axes.get_xticklabels()] == labels
