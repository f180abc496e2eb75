import threading

import pytest
from PySide6.QtCore import qWarning

from nbgui.tasks import Job
from nbgui.window.errors import ErrorDialog
from tests.stress.monkey import Fault, Monkey
from tests.stress.routes import ROUTES
from tests.support import sample


@pytest.fixture
def monkey(tmp_path):
    made = Monkey(tmp_path, seed=1)
    yield made
    made.stop()


def test_a_short_run_finds_no_fault(monkey):
    for _ in range(80):
        monkey.act()
    assert len(monkey.used) > 20


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route[-1])
def test_each_route_can_be_followed_to_its_end(monkey, route):
    assert monkey.follow_route(route).startswith("go to")


def test_exceptions_warnings_and_the_error_dialog_are_noticed(monkey):
    def raise_on_a_lane():
        Job(monkey.window).start(lambda _: 1 / 0, print)

    def raise_on_a_thread():
        thread = threading.Thread(target=[].pop)
        thread.start()
        thread.join()

    for action, words in (
        (raise_on_a_lane, "ZeroDivisionError"),
        (raise_on_a_thread, "IndexError"),
        (lambda: qWarning("careful"), "Qt warned: careful"),
        (lambda: ErrorDialog(monkey.window).add("details"), "unexpected errors"),
    ):
        with pytest.raises(Fault, match=words):
            monkey.act(action, wait=True)


def test_results_for_other_settings_are_noticed(monkey):
    tabs = monkey.window.tabs
    monkey.act(lambda: tabs.open_path(sample("penguins")), wait=True)
    monkey.act(tabs.workbench.train, wait=True)
    monkey.act(tabs.workbench.panel.options.seed.stepUp, wait=True)
    with pytest.raises(Fault, match="shown as current"):
        monkey.act(tabs.workbench.remarks.stale.hide)
    monkey.act(lambda: tabs.go_to("networks"))
    with pytest.raises(Fault, match="other evidence"):
        monkey.act(lambda: setattr(tabs.networks.document.inquiry, "evidence", {"Alarm": "yes"}))
