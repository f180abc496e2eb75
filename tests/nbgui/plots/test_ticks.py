from itertools import pairwise

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from nbgui.plots.ticks import SpacedLayout, name_categories


@pytest.mark.parametrize(("count", "inches", "kept"), [(3, 4, 3), (14, 3, 14), (24, 2, 8)])
def test_category_labels_never_overlap(count, inches, kept):
    figure = Figure((inches, 3), layout=SpacedLayout())
    axes = figure.add_subplot()
    name_categories(axes, [f"value {at}" for at in range(count)], inches * 96 - 53, 100)
    FigureCanvasAgg(figure).draw()
    boxes = [label.get_window_extent() for label in axes.get_xticklabels()]
    assert len(boxes) >= kept
    assert all(left.x1 <= right.x0 for left, right in pairwise(boxes))
