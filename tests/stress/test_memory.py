import gc
import weakref

from tests.stress.memory import open_and_train
from tests.support import sample


def test_an_earlier_table_and_its_result_are_freed(app, write):
    open_and_train(app.window, sample("picnics"), looks_around=True)
    earlier = [
        weakref.ref(each)
        for each in (app.analysis.table, app.analysis.result, app.analysis.result.model)
    ]
    open_and_train(app.window, write(sample("picnics").read_text()), looks_around=True)
    gc.collect()
    assert [each() for each in earlier] == [None] * 3
