import gc
import weakref

from tests.stress.memory import open_and_train
from tests.support import sample


def test_an_earlier_table_and_its_result_are_freed_once_past_undoing(app, write, monkeypatch):
    monkeypatch.setattr("nbgui.session.history.MOST_BYTES", 0)
    monkeypatch.setattr("nbgui.window.recovery._DELAY_MILLISECONDS", 100)
    open_and_train(app.window, sample("picnics"), looks_around=True)
    earlier = [weakref.ref(each) for each in (app.analysis.table, app.analysis.result)]
    open_and_train(app.window, write(sample("picnics").read_text()), looks_around=True)
    app.qtbot.waitUntil(lambda: not app.window.recovery.is_behind)
    app.settle()
    gc.collect()
    assert [each() for each in earlier] == [None] * 2
