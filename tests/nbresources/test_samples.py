import nbcore
from tests.support import sample


def test_the_clinic_sample_is_768_by_9_with_no_header():
    table = nbcore.read_table(sample("clinic"))
    assert (len(table), len(table.columns), table.reading.has_header) == (768, 9, False)
