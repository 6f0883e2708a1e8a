"""A workbook gives what its owner sees in it."""

import io
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from openpyxl.styles import Font

from nnchap.table.read import from_bytes

from .test_read_table import assert_holds

ROWS = [["w", "h"], [60, 1.125], [70, 1.75], [80, 2]]
COLUMNS = {"w": [60, 70, 80], "h": [1.125, 1.75, 2]}


def book(**sheets):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for title, rows in sheets.items():
        sheet = made.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return made


def saved(made):
    file = io.BytesIO()
    made.save(file)
    return file.getvalue()


def test_numbers_that_the_sheet_shows_alike_are_one_label():
    data = saved(book(Doses=[["dose"], [0.7], [0.1 + 0.2 + 0.4], ["none"], [3.3]]))
    assert set(from_bytes(data)["dose"]) == {"0.7", "none", "3.3"}


def test_the_sheet_is_the_first_full_one_or_the_one_asked_for(monkeypatch):
    day, contents = datetime(2020, 1, 8), [["Contents"], [1, "Houses"], [2, "Flats"]]
    data = saved(book(Contents=contents, Data=ROWS, More=[*ROWS, [1, 2]], Days=[["sold"], [day]]))
    assert_holds(from_bytes(data), COLUMNS, "This is the sheet 'Data'. The workbook also has")
    assert from_bytes(data, sheet="More").rows == from_bytes(data, sheet=2).rows == 4
    assert from_bytes(data, sheet="Days")["sold"].tolist() == [day]
    with pytest.raises(ValueError, match="no sheet 'data'"):
        from_bytes(data, sheet="data")
    monkeypatch.setattr("nnchap.table.workbook.MAX_UNPACKED", 1000)
    with pytest.raises(ValueError, match="unpacks to"):
        from_bytes(data)


def test_numbers_are_not_parsed_and_styles_count_for_nothing():
    made = book(Data=ROWS)
    made.active["XFD1"].font = made.active["A900000"].font = Font(bold=True)
    assert_holds(from_bytes(saved(made), decimal=","), COLUMNS)


@pytest.mark.parametrize(("form", "value"), [("0%", 0.125), ('0.00"%"', 12.5), (r"0\%", 12.5)])
def test_a_percentage_is_read_as_shown(form, value):
    made = book(Data=[["rate"], [value]])
    made.active["A2"].number_format = form
    assert from_bytes(saved(made))["rate"] == 12.5


def test_merged_cells_fill_their_places_as_pandas_writes_them():
    index = pd.MultiIndex.from_product([["oats", "hay"], [1, 2]], names=["feed", "week"])
    columns = pd.MultiIndex.from_product([["Before", "After"], ["pH", "N"]])
    file = io.BytesIO()
    pd.DataFrame(np.arange(16).reshape(4, 4), index, columns).to_excel(file)
    table = from_bytes(file.getvalue())
    assert list(table) == ["feed", "week", "Before pH", "Before N", "After pH", "After N"]
    assert table["feed"].tolist() == ["oats", "oats", "hay", "hay"]


def test_what_the_owner_cannot_see_or_we_cannot_is_noted():
    made = book(Data=[[*ROWS[0], "bmi"], *([*row, "=A2/B2^2"] for row in ROWS[1:])])
    made.active.row_dimensions[3].hidden = made.active.column_dimensions["B"].hidden = True
    for words in ["rows are read too: 3", "columns are read too: 'h'", "'bmi' have no saved"]:
        assert_holds(from_bytes(saved(made)), COLUMNS | {"bmi": [np.nan] * 3}, words)


@pytest.mark.parametrize(("old", "new"), [(b'r="A2"', b'r="A2" s="99"'), (b"</row>", b"")])
def test_a_damaged_workbook_is_refused_in_words(old, new):
    sound, file = zipfile.ZipFile(io.BytesIO(saved(book(Data=ROWS)))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as damaged:
        for name in sound.namelist():
            damaged.writestr(name, sound.read(name).replace(old, new))
    with pytest.raises(ValueError, match=r"no sound \.xlsx"):
        from_bytes(file.getvalue())
