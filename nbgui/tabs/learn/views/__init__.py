"""The widget for each sort of part. A new one is a new file, and a line here.

A view is made from an `Apply`, through which it changes inputs, and has `show_part(part)`.
"""

from collections.abc import Callable
from typing import Any

from nbgui.tabs.learn.views import bayes, controls, crowd, garden, grid, network, options, tiles
from nbgui.tabs.learn.views.controls import Apply
from nbgui.widgets.pictures import chart
from nblearn import parts
from nblearn.network_part import NetworkPart

VIEWS: dict[type[parts.Part], Callable[[Apply], Any]] = {
    NetworkPart: network.NetworkPartView,
    parts.Chart: chart.ChartView,
    parts.Covered: controls.CoveredView,
    parts.Crowd: crowd.CrowdView,
    parts.Diagram: bayes.DiagramView,
    parts.Entry: controls.EntryView,
    parts.Garden: garden.GardenView,
    parts.Grid: grid.GridView,
    parts.Options: options.OptionsView,
    parts.Choice: options.ChoiceView,
    parts.Remark: controls.RemarkView,
    parts.Tiles: tiles.TilesView,
    parts.WorkedTable: bayes.WorkedTableView,
}
