import pytest

from nbcore import ReadOptions, read_table
from tests.nbcore.reading.support import ROWS, text
from tests.support import said, values


@pytest.mark.parametrize(
    ("content", "has_header"),
    [
        (text(rows=ROWS[1:]), False),
        ("red,big,yes\nblue,small,no\nred,small,no\nblue,big,yes\n", False),
        ("colour,size,ok\nred,big,yes\nblue,small,no\nred,small,no\nblue,big,yes\n", True),
        ("1,2\n5,3\n2,8\n", False),
        ("45,46,rare\n54,52,a\n57,20,a\n40,31,b\n44,39,b\n", False),
        ("town,2000,2010,2020\nAl,2500,1700,900\nBo,900,2200,800\nCy,1200,1100,3000\n", True),
        ("0.5,1.0,1.5,label\n0.3,0.9,1.2,0\n0.6,0.8,1.1,1\n0.2,0.5,1.9,0\n", True),
        (
            "message,spam\n"
            + "".join(f"hello there {n} times,{'spam' if n % 2 else 'ham'}\n" for n in range(30)),
            True,
        ),
        ("sky,windy,play\n" + "sun,windy,stay\nrain,calm,play\nsun,calm,play\n" * 9, True),
        ("name,score,grade\nAnn,absent,F\nBob,55,C\nCy,71,B\nDi,90,A\n", True),
        ("x,y,u,v,w\n1,5,u,v,w\n2,3,-,v,-\n4,8,u,-,w\n", True),
        ("?,2.5,a\n1.5,3.5,b\n2.5,1.5,a\n", False),
        ("oops,2.5,a\n1.5,3.5,b\n2.5,1.5,a\n3.5,2.0,b\n", False),
        ("name,2019,2020\nAl,2500,1700\nBo,900,2200\nCy,1200,1100\n", True),
        ("0,1,2,c\n.5,.1,1.7,c\n.2,.9,2.5,d\n.1,1.3,.2,c\n", True),
        ("a,x\na,x\nb,y\nb,y\na,x\n", False),
        ("2024-01-05,a\n2024-01-06,b\n2024-01-07,c\n", False),
        (
            "ham,see you at the usual place\nspam,win a big prize right now\nham,on my way home\n",
            False,
        ),
    ],
)
def test_header_or_none(write, content, has_header):
    table = read_table(write(content))
    assert table.reading.has_header == has_header
    assert len(table) == content.count("\n") - has_header
    assert (table.names[0] == "Column 1") != has_header


def test_a_doubtful_header_is_pointed_out_and_can_be_overruled(write):
    path = write("ant,red\nbee,blue\ncat,green\n")
    assert "taken as the header" in said(read_table(path))
    assert len(read_table(path, ReadOptions(header=False))) == 3


def test_unnamed_and_repeated_names(write):
    table = read_table(write(",dose,dose,dose (2),empty,\n1,2,3,4,,\n2,5,6,7,,\n"))
    assert table.names == ("Column 1", "dose", "dose (3)", "dose (2)", "empty")
    assert values(table)["dose (3)"] == [3, 6]
    assert "“dose”" in said(table)


def test_row_names_under_no_heading(write):
    table = read_table(write('"x" "kind"\n"1" 2.5 "a"\n"2" 3.5 "b"\n"3" 1.5 "a"\n'))
    assert values(table) == {"Column 1": [1, 2, 3], "x": [2.5, 3.5, 1.5], "kind": ["a", "b", "a"]}


def test_a_name_may_start_with_a_number_sign(write):
    assert read_table(write("# of kids,c\n1,a\n2,b\n")).names == ("# of kids", "c")
