"""The headers of Qualtrics, SurveyMonkey and Orange, and the first rows that only resemble them."""

from functools import partial

import pytest

import nbcore
from nbcore import ReadOptions, read_table
from nbcore.messages import Cure
from nbcore.tables.declared import Declared
from tests.nbcore.reading.support import as_workbook, with_separator
from tests.support import said, values

BODY = "".join(
    f"{101 + n},{5 + n % 2 * 3}.{n % 7},{('Good', 'Poor', 'Fair')[n % 3]},{('No', 'Yes')[n % 2]}\n"
    for n in range(12)
)
QUESTIONS = 'Response ID,"Hours of sleep,\non most nights?",Your mood,Coffee?\n'
IMPORT_IDS = ",".join(f'"{{""ImportId"":""QID{n}""}}"' for n in range(4)) + "\n"
CODES = "ResponseId,Q1,Q2,Q3"
BIRDS = "ring,wing,health,fed"
# The header, and the names that it gives.
HEADERS = {
    "Qualtrics": (f"{CODES}\n{QUESTIONS}{IMPORT_IDS}", CODES),
    "Qualtrics, as in a workbook": (f"{CODES}\n{QUESTIONS}", CODES),
    "Qualtrics, questions deleted": (f"{CODES}\n{IMPORT_IDS}", CODES),
    "Qualtrics, own names": (f"{BIRDS}\n{QUESTIONS}{IMPORT_IDS}", BIRDS),
    "Qualtrics, legacy": ("V1,Q1,Q2,Q3\nResponseID,Sleep,Mood,Coffee\n", "V1,Q1,Q2,Q3"),
    "Qualtrics, legacy import IDs": (
        f"{CODES}\n{QUESTIONS}" + ",".join(["{'ImportId': 'QID1'}"] * 4) + "\n",
        CODES,
    ),
    "Qualtrics, questions alone": (
        "Q1,Q2_1,Q3,Q4\nYour number?,How long?,Mood,Any coffee?\n",
        "Q1,Q2_1,Q3,Q4",
    ),
    "SurveyMonkey": (
        "Respondent ID,Hours,Mood,Again?\n,Open-Ended Response,Response,Response\n",
        "Respondent ID,Hours,Mood,Again?",
    ),
    "SurveyMonkey, matrix": (
        "RespondentID,Rate us,,Again?\n,Speed,Food,Response\n",
        "RespondentID,Rate us - Speed,Rate us - Food,Again?",
    ),
    "SurveyMonkey, matrix alone": (
        "respondent_id,Rate us,,\n,Speed,Food,Price\n",
        "respondent_id,Rate us - Speed,Rate us - Food,Rate us - Price",
    ),
    "SurveyMonkey, merged cells filled": (
        "Respondent ID,Rate us,Rate us,Again?\nRespondent ID,Speed,Food,Response\n",
        "Respondent ID,Rate us - Speed,Rate us - Food,Again?",
    ),
    "SurveyMonkey, other": (
        "Respondent ID,Hours,Mood,\n,Response,Response,Other (please specify)\n",
        "Respondent ID,Hours,Mood,Mood - Other (please specify)",
    ),
    "SurveyMonkey, no ID": (
        "Age,Hours,Mood,Again?\nOpen-Ended Response,Response,Response,Response\n",
        "Age,Hours,Mood,Again?",
    ),
    "Orange": (f"{BIRDS}\ncontinuous,continuous,discrete,discrete\n,,,class\n", BIRDS),
    "Orange, letters": (f"{BIRDS}\nc,c,d,d\n,,,c\n", BIRDS),
    "Orange, lists": (f"{BIRDS}\nc,c,Good Fair Poor,No Yes\n,unit=cm,,class\n", BIRDS),
    "Orange, no roles": (f"{BIRDS}\nc,c,d,d\n,,,\n", BIRDS),
    "Orange, no row of roles": (f"{BIRDS}\nc,c,d,d\n", BIRDS),
    "Orange, no types": (f"{BIRDS}\n,,,\n,,,class\n", BIRDS),
    "Orange, some types": (f"{BIRDS}\n,,,d\n,,,class\n", BIRDS),
    "Orange, prefixes": ("C#ring,C#wing,health,cD#fed\n", BIRDS),
}
FORMS = {
    "commas": str,
    "tabs": partial(with_separator, "\t"),
    "semicolons": partial(with_separator, ";"),
    "workbook": as_workbook,
    "under a title": "Spring survey,,,\n\n".__add__,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", HEADERS)
def test_each_header_gives_names_and_no_rows(write, kind, form):
    header, names = HEADERS[kind]
    table = read_table(write(FORMS[form](header + BODY)))
    assert values(table) == values(read_table(write(f"{names}\n{BODY}")))
    assert len(table.file_notices) == 1 + (form == "under a title")
    assert kind.partition(",")[0] in table.file_notices[0].message
    assert table.file_notices[0].cure is Cure.CHANGE_READING


@pytest.mark.parametrize("kind", HEADERS)
def test_such_a_file_can_be_predicted_and_tested_on(write, kind):
    header, names = HEADERS[kind]
    path, target = write(header + BODY), names.rpartition(",")[2]
    model = nbcore.train(path, target)
    one_row = nbcore.predict(model, write(header + BODY.splitlines()[0], "new.csv")).table
    assert (len(one_row), ",".join(one_row.names)) == (1, names)
    tested = nbcore.evaluate(path, target, nbcore.SeparateTest(write(header + BODY, "test.csv")))
    assert (tested.rows_tested, tested.accuracy) == (12, 1)


@pytest.mark.parametrize("kind", ["Qualtrics", "SurveyMonkey, matrix", "Orange"])
def test_exports_that_were_joined_repeat_the_whole_header(write, kind):
    table = read_table(write((HEADERS[kind][0] + BODY) * 2))
    assert len(table) == 24
    assert "repeated" in said(table)


@pytest.mark.parametrize(
    ("kind", "rows", "name"),
    [
        ("Qualtrics", 14, "Q1"),
        ("SurveyMonkey, matrix", 13, "Rate us"),
        ("Orange", 14, "wing"),
        ("Orange, prefixes", 12, "C#wing"),
    ],
)
def test_saying_that_the_first_row_is_the_header_undoes_it(write, kind, rows, name):
    table = read_table(write(HEADERS[kind][0] + BODY), ReadOptions(header=True))
    assert (len(table), table.names[1]) == (rows, name)
    assert {column.declared for column in table.columns} == {Declared()}


def test_a_tick_box_holds_its_own_option(write):
    content = "Respondent ID,Drinks,,Terms\n,Tea,Milk,Agreed\n7,Tea,,Agreed\n8,,Milk,\n9,Tea,,\n"
    table = read_table(write(content))
    assert table.names[1:] == ("Drinks - Tea", "Drinks - Milk", "Terms - Agreed")
    assert len(table) == 3


@pytest.mark.parametrize(
    "header",
    [
        "a\tb\tc\td\te\tf\nd\tc\tstring\tcontinuous\t0 1 not\\ known\t\nclass\tw\tmeta\ti\n",
        "cD#a\twC#b\tmS#c\tiC#d\tD#e\tf\n",
    ],
)
def test_oranges_types_and_roles_are_declared(write, header):
    table = read_table(write(header + "1\t2\t3\t4\t0\t6\n2\t3\t4\t5\t1\t7\n" * 2))
    assert [column.declared for column in table.columns] == [
        Declared("text", "target"),
        Declared("number", "weights"),
        Declared("text", "aside"),
        Declared("number", "aside"),
        Declared("text"),
        Declared(),
    ]
    assert [column.type for column in table.columns] == ["text", "number"] * 3


def test_a_column_may_be_filled_down_through_oranges_header(write):
    content = (HEADERS["Orange"][0] + BODY).replace("\n", ",checked\n")
    assert len(read_table(write(content.replace("checked", "remark", 1)))) == 12


def test_oranges_letters_may_be_labels_too(write):
    assert len(read_table(write("cap,odor\nd,d\n,class\nc,d\nd,c\nd,d\n"))) == 3


@pytest.mark.parametrize(
    "content",
    [
        "cap,odor,site\nc,d,s\nc,m,w\nd,d,s\nc,m,s\nd,i,w\n",
        "q1,q2,q3\nd,d,d\nc,c,c\na,b,d\nb,d,a\nd,a,c\n",
        "size,kind,site\nc,x,y\n1.5,x,y\n2.5,z,y\n3.5,x,w\n4.5,z,w\n",
        "field,format\ntext,string\ntime,numeric\nname,string\n",
        "size,kind\nn,d\n1.5,a\n2.5,d\n3.5,a\n4.5,d\n",
        "rides,colours\nBus Bike,red blue\nBus,red\nBike,blue\nBus,blue\n",
        "who,says\nAnn Lee,see you\nmeta,class\nBo Ek,good day\nCy Oz,see you\n",
        "ID,outcome,later\n,Response,Response\n2,None,Response\n3,Response,None\n4,None,None\n",
        "patient,outcome\nAnn,Response\nBo,None\nCy,Progression\n",
        "Respondent ID,age,again\n,34,Yes\n2,45,No\n3,29,Yes\n4,51,No\n",
        "Respondent ID,mood,again\n,,Maybe\n2,Good,No\n3,Poor,Yes\n4,Good,No\n",
        "ID,dose,,kind\n,1.5,2.5,\n2,2.5,1.5,b\n3,1.5,3.5,a\n4,2.0,3.0,a\n",
        "Q1,Q2\nWhy not?,No\nIs it good?,Yes\nFine,No\nDull,Yes\n",
        "Q1,Q2\nWhy not?,No\nGood,Yes\nFine,No\nDull,Yes\n",
        "StartDate,ResponseId,Q1\n2024-01-05,R_1,4\n2024-01-06,R_2,5\n2024-01-07,R_3,3\n",
        'n,json\n1,"{""ImportId"":""a""}"\n2,"{""ImportId"":""b""}"\n3,{}\n',
        "C#,Java,hired\n1,0,a\n0,1,b\n1,1,a\n",
        "C#skill,Java,hired\n1,0,a\n0,1,b\n1,1,a\n",
        "C#4,D#4,tune\n1,0,a\n0,1,b\n1,1,a\n",
        "C#m,D#m,F#m,tune\n1,0,1,a\n0,1,1,b\n1,1,0,a\n",
    ],
)
def test_near_misses_keep_their_names_and_every_row(write, content):
    table = read_table(write(content))
    header, *rows = content.splitlines()
    assert table.names[0] == header.split(",")[0]
    assert len(table) == len(rows)


def test_a_title_over_a_header_with_no_first_name_is_no_question(write):
    table = read_table(write("Study ID,,\n,size,kind\n0,1.5,a\n1,2.5,b\n2,3.5,a\n"))
    assert table.names == ("Column 1", "size", "kind")
