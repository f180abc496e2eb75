import pytest

from nbcore import Refusal, read_table
from tests.support import values

ARFF = """% A comment
@RELATION 'a test'
@attribute 'wind speed' NUMERIC
@attribute code {1, 2}
@attribute note string

@DATA
1.5, 2, 'it\\'s, fine' % remark
? 1 NA
% between rows
{0 3, 2 "two words"}
4,2,plain, {5}
"""


def test_arff(write):
    assert values(read_table(write(ARFF, "t.arff"))) == {
        "wind speed": [1.5, None, 3, 4],
        "code": ["2", "1", "1", "2"],
        "note": ["it's, fine", "NA", "two words", "plain"],
    }


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("? 1 NA", "?,1", "line 9 has 2 cells"),
        ("? 1 NA", "?,1,'NA", "line 9"),
        ("{0 3,", "{7 3,", "line 11"),
        ("note string", "note relational", "line 5"),
        (ARFF[ARFF.index("@DATA") :], "", "no @data"),
    ],
)
def test_damaged_arff_is_refused_by_line(write, old, new, words):
    with pytest.raises(Refusal, match=words):
        read_table(write(ARFF.replace(old, new), "t.arff"))
