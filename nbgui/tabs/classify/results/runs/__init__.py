"""The Runs page: the leaderboard, two runs side by side, their curves, and the column search."""

from nbgui.tabs.classify.results.runs.view import RunsView

__all__ = ["RunsView"]
