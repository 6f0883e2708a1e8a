"""A file as people save it gives the clean table, or a message that names the cause."""

# ruff: noqa: RUF001

import csv
import gzip
import io
import re
from contextlib import suppress
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnchap.table import read as reading
from nnchap.table import rows as layout
from nnchap.table.read import read_table

NAN = float("nan")
CLEAN = "mass,town,cost\n3.5,Åre,1450\n12,San Juan,-80.25\n7.25,Åre,23000\n9,Orléans,610\n"
MASS, TOWN = [3.5, 12, 7.25, 9], ["Åre", "San Juan", "Åre", "Orléans"]
COST = [1450, -80.25, 23000, 610]
HEADER, BODY = CLEAN.split("\n", 1)
ALIGNED = 'mass  town  cost\n 3.5 Åre 1450\n12 "San Juan"  -80.25\n7.25 Åre 23000\n9 Orléans 610 \n'
UNNAMED = BODY.replace("3.5", "?")
TWO_LINES = 'Title\na,b\n1,"two\nlines"\n\n3,x\n'


def assert_holds(table, **columns):
    assert list(table) == list(columns)
    for name, values in columns.items():
        assert table[name].dtype == (object if isinstance(values[0], str) else float)
        np.testing.assert_array_equal(table[name], values)


def column(*cells):
    return read_table("n\tv\n" + "".join(f"1\t{cell}\n" for cell in cells))


def said(table):
    return " ".join(table.notes)


SAME = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "aligned": ALIGNED,
    "full-width digits": CLEAN.replace("3.5", "３．５"),
    "Windows": CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "padded": CLEAN.replace(",", " ,  ").replace("San J", "San\xa0J"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n,,\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators below the names": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "Markdown": "|" + f"{HEADER}\n---,:---,---\n{BODY}".replace(",", "|").replace("\n", "|\n|"),
}
SKIPPED = {
    "Parcels by town": "Parcels by town\n\n" + CLEAN,
    "Parcels,,": "Parcels,,\nSent by,post,\n" + CLEAN,
    "Year,2024": "Year,2024\n" + CLEAN,
    "sep=;": "sep=;\n" + CLEAN.replace(",", ";"),
    "In the post": "In the post\n" + CLEAN.replace(",", "\t"),
    ",,Money": ",,Money\n" + CLEAN,
    HEADER: CLEAN.replace("7.25", HEADER + "\n7.25"),
    "Total,,24979.75": CLEAN + "Total,,24979.75\n",
    "kg,,EUR": f"{HEADER}\nkg,,EUR\n{BODY}",
    "=" * 50 + " All": "=" * 50 + " All\n" + CLEAN,
    "# by post,2024": CLEAN.replace("7.25", "# by post,2024\n7.25"),
    "Count,4,": "Summary,,\nCount,4,\n\n" + CLEAN,
    "Skewness,,1.9": CLEAN + "\nMean,,6245\nSkewness,,1.9\n",
    "Min,,-80.25": CLEAN + "SD,,11187.5\nMin,,-80.25\nMax,,23000\n",
    ",2021,2022": f"{HEADER}\nkg,,EUR\n,2021,2022\n{BODY}",
    "Source: the post office": CLEAN + "\nSource: the post office\n",
}


@pytest.mark.parametrize("kind", SAME)
def test_the_same_table_however_it_is_typed(kind):
    table = read_table(SAME[kind])
    assert_holds(table, mass=MASS, town=TOWN, cost=COST)
    assert table.notes == ()


@pytest.mark.parametrize("line", SKIPPED)
def test_lines_round_the_table_are_skipped_and_quoted(line):
    table = read_table(SKIPPED[line])
    assert_holds(table, mass=MASS, town=TOWN, cost=COST)
    assert repr(line) in said(table)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "my parcels.csv"
    path.write_bytes(CLEAN.encode(encoding))
    assert_holds(read_table(path), mass=MASS, town=TOWN, cost=COST)
    assert_holds(read_table(str(path)), mass=MASS, town=TOWN, cost=COST)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["ÉÈÀ", "€5 Åre", "°C", "µg"])
def test_text_that_is_unlike_prose(name, encoding):
    """So few letters may fit another Windows encoding. The note then says how to settle it."""
    data = f"{name},b\n1,{name}x\n2,z\n3,z\n".encode(encoding)
    table = reading.from_bytes(data)
    if encoding == "cp1252":
        assert "give read_table the encoding" in said(table)
        table = reading.from_bytes(data, encoding=encoding)
    assert_holds(table, **{name: [1, 2, 3]}, b=[name + "x", "z", "z"])


def test_rows_know_their_lines():
    assert read_table(TWO_LINES).lines == (3, 6)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        # Names
        ("p,x\ne,x\np,b\n", {"column_1": list("pep"), "column_2": list("xxb")}),
        ("kind,cap\ne,x\np,x\n", {"kind": list("ep"), "cap": list("xx")}),
        (UNNAMED, {"column_1": [NAN, *MASS[1:]], "column_2": TOWN, "column_3": COST}),
        ("x\n1.5\n2\n", {"x": [1.5, 2]}),
        ("t,t,,t_2\n1,2,3,4\n", {"t": [1], "t_2": [2], "column_3": [3], "t_2_4": [4]}),
        ("# of rooms,#\n3,1\n4,2\n", {"# of rooms": [3, 4], "#": [1, 2]}),
        (
            "# Gauge at weir\n# year level\n 2020  1.5\n 2021  2.5  Provisional\n",
            {"year": [2020, 2021], "level": [1.5, 2.5]},
        ),
        (
            ",Income,Life\nLand,(dollars),(years)\n,2021,2021\nA,5,60\nB,7,70\n",
            {"Land": ["A", "B"], "Income": [5, 7], "Life": [60, 70]},
        ),
        # Row names from R
        ('"a","b"\n"1",2,3\n"2",4,5\n', {"column_1": [1, 2], "a": [2, 4], "b": [3, 5]}),
        ('"","a"\n"p",1\n"q",2\n', {"column_1": ["p", "q"], "a": [1, 2]}),
        ('"a"\n"p" 1\n"q" 2\n', {"column_1": ["p", "q"], "a": [1, 2]}),
        ("a\np\t1\nq\t2", {"column_1": ["p", "q"], "a": [1, 2]}),
        # Cells
        (TWO_LINES, {"a": [1, 3], "b": ["two lines", "x"]}),
        ("a, b\n52,  2.5\n70,  3.0\n", {"a": [52, 70], "b": [2.5, 3]}),
        ("a,b,c\n5,1\n7,2\n6,4,damp\n", {"a": [5, 7, 6], "b": [1, 2, 4], "c": ["", "", "damp"]}),
        (
            'mpg\thp\tname\n18.0   130.\t"ford torino"\n25.0   95\t"fiat 128"\n9  80\tvw',
            {"mpg": [18, 25, 9], "hp": [130, 95, 80], "name": ["ford torino", "fiat 128", "vw"]},
        ),
        ("Lot ID\tv\nLot 1\t5\nLot 2\t6\n", {"Lot ID": ["Lot 1", "Lot 2"], "v": [5, 6]}),
        (
            "a,b\n1,NA\n?,x\nNA,\n,x\nn/a,y\n",
            {"a": [1, *[NAN] * 4], "b": ["NA", "x", "", "x", "y"]},
        ),
        ("a,b\naverage,1\naverage,2\n", {"a": ["average"] * 2, "b": [1, 2]}),
        ('a,b\n7.5,"1,3"\n6,2\n', {"a": [7.5, 6], "b": ["1,3", "2"]}),
    ],
)
def test_names_and_cells_are_found(text, columns):
    assert_holds(read_table(text), **columns)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TWO_LINES, "runs on"),
        (UNNAMED, "Line 1 is read as values"),
        ("Visitors, thousands\n\ntown,2020,2021\nAsh,5,6\nElm,7,8\n", "Line 3 is read as names"),
        ("Visitors, thousands\n\n,2020,2021\nAsh,5,6\nElm,7,8\n", "Line 3 is read as names"),
        ("t,t,,t_2\n1,2,3,4\n", "t_2, column_3, t_2_4"),
        ("n\tv\n1\t1.200\n", "read as a decimal point"),
        ("n\tv\n1\t24-01-13\n1\t24-01-14\n", "left as text"),
        ("rooms,price\n3,42.000 €\n2,38.500 €", "may be 42 or 42000"),
    ],
)
def test_a_guess_is_noted(text, words):
    assert words in said(read_table(text))


@pytest.mark.parametrize(
    ("text", "decimal", "value"),
    [
        ("a;b\n1;1.200\n", ",", 1200),
        ("a;b\n1;1.200\n", ".", 1.2),
        ("a\tb\n0.5\t1,200\n", None, 1200),
        ("a\tb\n0,5\t1,200\n", None, 1.2),
        ("a;b\n0,5;1.200\n", None, 1200),
        ('a,b\n1,"1,200"\n', None, 1200),
        ("a\tb\n1\t1.200\n", None, 1.2),
    ],
)
def test_the_caller_or_other_columns_or_the_separator_settle_the_decimal_mark(text, decimal, value):
    assert read_table(text, decimal=decimal)["b"] == value


@pytest.mark.parametrize("gap", ["-", ":", "---", "#NULL!", "#DIV/0!", "..", "–", ": c"])
def test_marks_for_a_gap(gap):
    table = column("1.5", gap, "3")
    np.testing.assert_array_equal(table["v"], [1.5, NAN, 3])
    assert f"missing: {gap!r} on line 3" in said(table)


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("N,3,10 N,5,20 N.Total,8,30 S,2,5 S,4,6 S.Total,6,11 Total,14,41", [10, 20, 5, 6]),
        ("Total,9,36 A,3,10 B,6,26", [10, 26]),
        ("A,3,10 B,6,20 C,3,30 ,12,60", [10, 20, 30]),
        ("Good,1,10 Poor,2,5 Fine,4,20 Average,2.33,11.67", [10, 5, 20]),
        ("Good,1,10 Poor,2,5 Fine,4,20 Average,3,8", [10, 5, 20, 8]),
        ("Good,1,4 Poor,3,2 Average,2,3 Average,5,7", [4, 2, 3, 7]),
        ("A,2015,10 B,2012,5 C,2011,20 Total,2020,70 Average,2013,9", [10, 5, 20, 70, 9]),
        ("SD,1,1 A,0,0 B,1,2" + " C,0,1" * 7, [1, 0, 2] + [1] * 7),
        ("E,1,2 E.Total,1,2 N,7,9 W,4,5 W,3,7 W.Total,7,12", [2, 9, 5, 7]),
        ("Ann,1,70 Max,2,85 Di,1,60", [70, 85, 60]),
        ("A,1,10 B,3,20 Mean,2,15 SEM,1,5 n,2,2", [10, 20]),
        ("Shell,1,10 BP,2,5 Total,4,20", [10, 5, 20]),
    ],
)
def test_a_total_is_known_by_its_label_and_its_numbers(rows, kept):
    assert read_table("\n".join(["a,b,c", *rows.split()]))["c"].tolist() == kept


def test_seasons_and_quarters():
    for cells in [["2008-09", "2012-13"], ["2008 Q1", "2012Q1"]]:
        assert column(*cells)["v"].tolist() == [datetime(2008, 1, 1), datetime(2012, 1, 1)]


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d %H:%M",
        "%d/%m/%Y",
        "%m/%d/%y %I:%M %p",
        "%d.%m.%Y",
        "%d-%b-%y",
        "%B %d, %Y",
        "%a, %d %b %Y",
        "%Y-%m-%dT%H:%M:%SZ",
        "%Y-%m",
        "%b-%y",
        "%YM%m",
        "%Y-%m-%d %H:%M:%S.%f",
    ],
)
def test_dates_as_people_write_them(form):
    days = [datetime(2020, 1, 8, 15, 30, 0, 20_000), datetime(2021, 3, 25)]
    cells = [day.strftime(form) for day in days]
    assert column(*cells)["v"].tolist() == [datetime.strptime(cell, form) for cell in cells]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "größe;coût\nMünchen;120\nOrléans;155\nBesançon;190\n"),
        ("cp1251", "город;цена\nМосква;120\nКазань;155\nСамара;190\n"),
        ("cp1250", "město;počet žáků\nPlzeň;120\nTřebíč;155\nŽďár nad Sázavou;190\n"),
        ("cp1253", "πόλη;τιμή\nΑθήνα;120\nΠάτρα;155\nΘεσσαλονίκη;190\n"),
    ],
    ids=range(4),
)
def test_other_windows_encodings_are_read_and_named(tmp_path, monkeypatch, encoding, text):
    (tmp_path / "towns.csv").write_bytes(text.encode(encoding))
    monkeypatch.setenv("HOME", str(tmp_path))
    table = read_table("~/towns.csv")
    told = read_table("~/towns.csv", encoding=encoding)
    assert list(table) == list(read_table(text)) == list(told)
    assert encoding[2:] in said(table)
    with pytest.raises(ValueError, match="cannot be read as utf-8"):
        read_table("~/towns.csv", encoding="utf-8")


@pytest.mark.parametrize("names", ["size m²,price", "año,precio", "größe,Miete €", "città,età"])
def test_a_western_file_that_is_mostly_digits(names):
    text = names + "".join(f"\n{60 + k},£{4000 + 137 * k}" for k in range(40))
    table = reading.from_bytes(text.encode("cp1252"))
    assert list(table) == names.split(",")
    assert table[names.split(",")[1]].tolist() == [4000 + 137 * k for k in range(40)]


@pytest.mark.parametrize("form", ["{} bhp", "{}kg", "{}m", "{} m2", "{} °C", "{} sq ft", "₩{}"])
def test_a_unit_on_every_number_is_dropped_and_named(form):
    table = column(form.format("118.7"), "", form.format("-58"))
    np.testing.assert_array_equal(table["v"], [118.7, NAN, -58])
    assert form.format("").strip() in said(table)


@pytest.mark.parametrize(
    "cells", ["4B|5B", "S01|S02", "4th|5th", "20s|30s", "2a|3a", "5 kg|7 lb", "≥5|≥9"]
)
def test_labels_with_digits_stay_labels(cells):
    assert column(*cells.split("|"))["v"].tolist() == cells.split("|")


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("n,a,s/Y,33,4/Z,absent,absent/A,20,1/B,30,2", "n a s", 4),
        ("n,a,s/A,20,1/B,30,2/Z,<0.1,<0.2/Y,33,4", "n a s", 4),
        ("n,a,b,c,d" + "/A,1,2,3,4" * 12 + "/" + "/B,1,,," * 9, "n a b c d", 21),
        ("n,grade,s/A,good,1/B,good,2/C,good,3//D,average,4/Max,average,9", "n grade s", 5),
        ("g,y/ctl,NA/ctl,1/ctl,NA/ctl,2/trt,3", "g y", 5),
        ("Title/# rooms,price//1,90/2,95/3,99", "#_rooms price", 3),
        ("rank,name,score/# 1,Ann,90/# 2,Bo,80", "rank name score", 2),
        ("Survey,,March/name,age,score/A,1,2/B,3,4", "name age score", 2),
        ("n,a,s/A,20,1/B,30,2/C,40,6/N,3,3/SD,10,2.65/SE,5.77,1.53/Min,20,1", "n a s", 3),
        ("n,a,s/A,20,70/B,18,83/Max,20,61/Min,18,77", "n a s", 4),
        ("Visitors, thousands//town,2020,2021/Ash,5,6/Elm,7,8", "town 2020 2021", 2),
        ("Visitors, thousands//,2020,2021/Ash,5,6/Elm,7,8", "column_1 2020 2021", 2),
        ("Ash,2020,6/Elm,2021,8", "column_1 column_2 column_3", 2),
        ("Site,Old,,New,/,pH,N,pH,N/A,1,2,3,4/B,5,6,7,8", "Site Old_pH Old_N New_pH New_N", 2),
    ],
)
def test_no_real_row_or_name_is_lost(text, names, rows):
    table = read_table(text.replace("/", "\n"))
    assert list(table) == [re.sub(r"_(?=\D)", " ", name) for name in names.split()]
    assert table.rows == rows


def test_too_much_is_refused_unread(tmp_path, monkeypatch):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(reading.MAX_BYTES + 1)
    monkeypatch.setattr(type(path), "read_bytes", lambda _: pytest.fail("It was read."))
    monkeypatch.setattr(layout, "_split", lambda *_: pytest.fail("It was split."))
    for source, limit in [
        (path, "past the limit of 20,000,000"),
        ("1\n" * reading.MAX_BYTES, "past the limit of 20,000,000"),
        ("1\n" * 1_000_001, "4,000,000 cells"),
        ("1,2,3,4,5\n" * 800_001, "4,000,000 cells"),
    ]:
        with pytest.raises(ValueError, match=limit):
            read_table(source)


PIECES = st.sampled_from(
    [*'\n\n\n,,;\t "10.-=:/%$(e*a', "2020", "Total", "# ", "1,200", "Jan", "12:30"]
)


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=40).map("".join) | st.text())
def test_any_text_gives_a_table_or_a_value_error(text):
    with suppress(ValueError):
        table = read_table(f"{text}\n")
        assert {len(values) for values in table.values()} == {len(table.lines)}


@settings(max_examples=40)
@given(st.lists(PIECES.filter(lambda piece: piece != "\n"), min_size=1, max_size=2).map("".join))
def test_no_pattern_backtracks(piece):
    """At this length, a pattern that did would take hours."""
    cell = piece * (20_000 // len(piece)) + "x"
    for text in [f"{cell}\na|b\n1|2\n", f"a|b\n1|2\n3|{cell}\n4|{cell[:90]}\n"]:
        with suppress(ValueError):
            assert read_table(text).lines


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$1,200", "$950.50", "-$3", "($1,000)", "7"], [1200, 950.5, -3, -1000, 7]),
        (["1.200,5 €", "1.300 €"], [1200.5, 1300]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["−4", "5-", "+6", "(7)"], [-4, -5, 6, -7]),
        (["1 200,5", "1\u202f300", "2'000"], [1200.5, 1300, 2000]),
        (["1e3", "2.5E-2", ".5", "3."], [1000, 0.025, 0.5, 3]),
        (["$235,045", "$12,34,567"], [235045, 1234567]),
        (["58.0 p", "49.9*", "3 e", "07"], [58, 49.9, 3, 7]),
        (["12,-", "13,50", "- €"], [12, 13.5, 0]),
        (["1,200", "0,125"], [1.2, 0.125]),
        (["1,200", "1,200,000"], [1200, 1200000]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    assert column(*cells)["v"].tolist() == values


@pytest.mark.parametrize(
    "cell", ["ask", "inf", "5 kg", "25 dr", "2 d", "2,5", "1_000", "007", "2024-01-31"]
)
def test_a_cell_that_keeps_a_column_from_being_numbers_is_named(cell):
    table = column("1.5", cell, "3.5")
    assert table["v"].tolist() == ["1.5", cell, "3.5"]
    assert f"because of {cell!r} on line 3." in said(table)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\n1\t950\n2\t1,200\n", "'1,200' on line 3 may be 1200 or 1.2"),
        ("a;b\n1;1.200\n", "'1.200' on line 2 may be 1.2 or 1200"),
        ("a,b\n1,5%\n2,0.05\n", "mixes units: '5%' on line 2, '0.05' on line 3"),
        ("a,b\n1,$5\n2,€5\n", "mixes units"),
        (CLEAN.replace("23000", "23,000"), "Line 4 has 4 cell"),
        (CLEAN.replace("12,", ""), "Line 3 has 2 cell"),
        ("a,b\n1,$235,045\n2,$310,500\n", "Line 1 has 2 cell"),
        (CLEAN + "4.5", "Line 6 has 1 cell"),
        ("x\n1,5\n2,5\n", "Line 1 has 1 cell"),
        ("a\tb\n1\t950\n2\t1.200\n", "'1.200' on line 3 may be 1.2 or 1200"),
        ('a,b\n"1,3",1.250\n2,1.500\n', "'1.250' on line 2 may be"),
        ('a,b\n1,x\n2,"y\n3,z\n', "Line 3 opens a quote"),
        ('a,b\n1,"x\n' + "2,y\n" * 50_000, "Line 2 starts a huge cell"),
        (CLEAN + "\nPart two\n" + CLEAN, "two tables here, on lines 1 to 5 and 7 to 12"),
        (CLEAN + "p,q,r\n1,2,3\n4,5,6\n", "two tables here, on lines 1 to 5 and 6 to 8"),
        ("t (s)   T (C)\n0   20.1\n10  22.4\n", "Line 2 has 2 cell"),
        (HEADER + "\n", "no table"),
        ("\n\n", "no table"),
    ],
    ids=lambda value: value[:30],
)
def test_doubt_is_an_error_that_names_the_line(text, message):
    with pytest.raises(ValueError, match=message):
        read_table(text)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\x03\x04\x14\x00", "no sound .xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\3", "Save it as .xlsx"),
        (gzip.compress(CLEAN.encode(), mtime=0), "not text"),
        (b"%PDF-1.7\n1 0 obj\n", "not text"),
        (b"", "no table"),
    ],
)
def test_files_that_hold_no_text_table(data, message):
    with pytest.raises(ValueError, match=message):
        reading.from_bytes(data)


def test_what_is_neither_a_file_nor_a_table(tmp_path):
    for source in [tmp_path, tmp_path / "absent.csv", "a,b," * 1000]:
        with pytest.raises(FileNotFoundError, match="more than one line"):
            read_table(source)
    with pytest.raises(TypeError, match="not a list"):
        read_table([[1, 2]])


def test_a_table_shows_itself_and_its_names():
    table = read_table("Title\n" + CLEAN)
    assert "4 rows and 3 columns\n  mass  3.5, 12, 7.25, 9" in repr(table)
    assert "Note: Skipped" in repr(table)
    with pytest.raises(KeyError, match="Choose from 'mass', 'town', 'cost'"):
        table["Cost"]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    rows=st.lists(
        st.tuples(
            st.floats(allow_infinity=False),
            st.from_regex(r'[xyzé][a-c,;|"]{0,3}( [a-c])?', fullmatch=True),
            st.integers(-(10**9), 10**9),
        ),
        max_size=8,
    ),
    separator=st.sampled_from(",;\t| "),
    encoding=st.sampled_from(["utf-8", "utf-16"]),
)
def test_what_csv_writes_is_read_back(rows, separator, encoding):
    rows = [(0.5, "x", 1), *rows]
    text = io.StringIO()
    quoting = csv.QUOTE_NONNUMERIC if separator == " " else csv.QUOTE_MINIMAL  # as R does
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([("u", "v", "w"), *rows])
    u, v, w = zip(*rows, strict=True)
    assert_holds(reading.from_bytes(text.getvalue().encode(encoding)), u=u, v=v, w=w)
