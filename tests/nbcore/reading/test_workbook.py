import pandas as pd
import pytest

from nbcore import ReadOptions, Refusal, read_table
from tests.nbcore.reading.support import CLEAN
from tests.support import said, values


def test_a_workbook_and_its_sheets(tmp_path):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path, engine="xlsxwriter") as book:
        pd.DataFrame({"Read me": []}).to_excel(book, sheet_name="Notes", index=False)
        pd.DataFrame(CLEAN).to_excel(book, sheet_name="Towns", index=False, startrow=2, startcol=1)
        other = {
            "code": ["01", "1"],
            "on": pd.to_datetime(["2024-01-05"] * 2),
            "sum": [0.1 + 0.2, 1],
        }
        pd.DataFrame(other).to_excel(book, sheet_name="Other", index=False)
    table = read_table(path)
    assert values(table) == CLEAN
    assert "“Notes” and “Other”" in said(table)
    table = read_table(path, ReadOptions(sheet="other"))
    assert sorted(table.column("code").labels().texts) == ["01", "1"]
    assert table.column("on").type == "date"
    assert values(table)["sum"] == [0.3, 1]
    with pytest.raises(Refusal, match="no sheet “Gone”"):
        read_table(path, ReadOptions(sheet="Gone"))
