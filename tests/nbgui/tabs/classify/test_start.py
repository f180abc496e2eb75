import pytest

from tests.support import sample


@pytest.mark.parametrize(
    ("text", "place"), [("Work a Bayes problem", "calculator"), ("Take the course", "learn")]
)
def test_start_leads_to_the_other_places(app, text, place):
    app.click(text)
    assert app.window.tabs.current == place


def test_projects_come_first_and_leave_room_for_files(launch, write, tmp_path):
    app = launch()
    app.drop(write(sample("iris").read_text(), "R&D.csv"))
    for number in range(6):
        app.save_as(tmp_path / f"{number}.nbgui")
    later = launch()
    titles = [each.title for each in later.window.tabs.classify.start.recent_buttons]
    assert titles == ["5.nbgui", "4.nbgui", "3.nbgui", "2.nbgui", "R&D.csv"]
    later.click("5.nbgui")
    assert "150 rows, 5 columns" in later.text()


def test_a_button_that_cannot_work_says_why(app):
    app.drop(sample("iris"))
    (export,) = (each for each in app.bench.keep.children() if each.isWidgetType() and each.menu())
    assert not export.isEnabled() and "Click Train and test first" in export.toolTip()
    app.train()
    assert export.isEnabled() and "Save the model or a report" in export.toolTip()
