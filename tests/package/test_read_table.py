"""A file as people save it gives the clean table, or a message that names the cause."""

# ruff: noqa: RUF001

import csv
import gzip
import io
from contextlib import suppress
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnchap import read_table
from nnchap.table.read import MAX_BYTES, from_bytes

NAN = float("nan")
CLEAN = "mass,town,cost\n3.5,Åre,1450\n12,San Juan,-80.25\n7.25,Åre,23000\n9,Orléans,610\n"
HEADER, BODY = CLEAN.split("\n", 1)
TOWN = ["Åre", "San Juan", "Åre", "Orléans"]
COLUMNS = {"mass": [3.5, 12, 7.25, 9], "town": TOWN, "cost": [1450, -80.25, 23000, 610]}


def assert_holds(table, columns, words=""):
    """With no words, it must have no note."""
    assert list(table) == list(columns)
    np.testing.assert_equal({name: table[name].tolist() for name in table}, columns)
    assert words in " ".join(table.notes) if words else not table.notes


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r"), ""),
        (CLEAN.replace(",", " ,  ").replace("San J", "San\xa0J"), ""),
        (CLEAN.replace("é", "e\u0301").replace("3.5", "３．５"), ""),
        ("\n\n" + CLEAN.replace("\n", ",,\n,,\n  \n"), ""),
        ("|" + f"{HEADER}\n---,:---,---\n{BODY}".replace(",", "|").replace("\n", "|\n|"), ""),
        ("Parcels,,\nSent by,post,\nYear,2024\n,,Money\n" + CLEAN, "'Parcels,,' on line 1"),
        ("In the post\n\n" + CLEAN.replace(",", "\t"), "In the post"),
        ("Summary,,\nCount,4,\n\n" + CLEAN, "Count,4,"),
        (f"{HEADER}\nkg,,EUR\n,2021,2022\n{BODY}", "'kg,,EUR' on line 2, ',2021,2022'"),
        (CLEAN.replace("7.25", f"{HEADER}\n# by post,2024\n7.25"), "# by post,2024"),
        (CLEAN + "\nMean,,6245\nSkewness,,1.9\nSource: the post office\n", "Skewness"),
        (CLEAN + "SD,,11187.5\nMin,,-80.25\nMax,,23000\n", "Min,,-80.25"),
    ],
)
def test_the_same_table_however_it_is_typed_and_whatever_is_round_it(text, skipped):
    assert_holds(read_table(text), COLUMNS, skipped)


@pytest.mark.parametrize(
    ("encoding", "text", "words"),
    [
        ("utf-8-sig", CLEAN, ""),
        ("utf-16-le", CLEAN, ""),
        ("cp1252", "size m²,price" + "".join(f"\n{k},£{137 * k}" for k in range(60, 99)), "1252"),
        ("cp1251", "город;цена\nМосква;120\nКазань;155\nСамара;190\n", "1251"),
        ("cp1250", "město;počet žáků\nPlzeň;120\nTřebíč;155\nŽďár nad Sázavou;190\n", "1250"),
        ("cp1253", "πόλη;τιμή\nΑθήνα;120\nΠάτρα;155\nΘεσσαλονίκη;190\n", "1253"),
    ],
)
def test_an_encoding_is_found_and_named_or_given(tmp_path, monkeypatch, encoding, text, words):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "my towns.csv").write_bytes(text.encode(encoding))
    columns = {name: values.tolist() for name, values in read_table(text).items()}
    assert_holds(read_table("~/my towns.csv"), columns, words)
    with pytest.raises(ValueError, match="cannot be read as ascii"):
        read_table(tmp_path / "my towns.csv", encoding="ascii")


@pytest.mark.parametrize(
    ("lines", "names", "last", "words"),
    [
        # Names
        ("p,x/e,x/p,b", "column_1,column_2", list("xxb"), "Line 1 is read as values"),
        ("kind,cap/e,x/p,x", "kind,cap", list("xx"), ""),
        ("Ash,2020,6/Elm,2021,8", "column_1,column_2,column_3", [6, 8], "read as values"),
        ("t,t,,t_2/1,2,3,4", "t,t_2,column_3,t_2_4", [4], ""),
        ("# of rooms,#/3,1/4,2", "# of rooms,#", [1, 2], ""),
        ("rank,name,score/# 1,Ann,90/# 2,Bo,80", "rank,name,score", [90, 80], ""),
        ("# Weir/# year level/ 2020  1.5/ 2021  2.5  Draft", "year,level", [1.5, 2.5], "Words"),
        ("Visitors, all//,2020,2021/Ash,5,6/Elm,7,8", "column_1,2020,2021", [6, 8], "as names"),
        ("Survey,,March/name,age,score/A,1,2/B,3,4", "name,age,score", [2, 4], "Survey"),
        (",Income,Life/Land,(USD),(years)/A,5,60/B,7,70", "Land,Income,Life", [60, 70], "USD"),
        ("n,Old,,New,/,a,b,a,b/A,1,2,3,4/B,5,6,7,8", "n,Old a,Old b,New a,New b", [4, 8], ""),
        ('"a","b"/"1",2,3/"2",4,5', "column_1,a,b", [3, 5], ""),  # R's row names
        ('"","a"/"p",1/"q",2', "column_1,a", [1, 2], ""),
        ('"a"/"p" 1/"q" 2', "column_1,a", [1, 2], ""),
        # Cells
        ('a,b/1,"two/lines"//3,x', "a,b", ["two lines", "x"], "runs on"),
        ("a,b,c/5,1/7,2/6,4,damp", "a,b,c", ["", "", "damp"], "2 row(s) end in empty cells"),
        ('a\tb\tc/18.0   130.\t"vw golf"/25.0   95\tmg', "a,b,c", ["vw golf", "mg"], ""),
        ("Lot ID\tv/Lot 1\tNA/Lot 2\tx", "Lot ID,v", ["NA", "x"], ""),
        ('a,b/7.5,"1,3"/6,2', "a,b", ["1,3", "2"], "left as text"),
        ('a,b/1,"1,200"', "a,b", [1200], ""),
        ("a;b/0,5;1.200/1;-", "a,b", [1200, NAN], "missing: '-' on line 3"),
        ("a,b/3,42.000 €", "a,b", [42], "may be 42 or 42000"),
        # Rows that are real
        ("a,b,c/Y,3,4/Z,absent,absent/A,2,1/B,3,2", "a,b,c", ["4", "absent", "1", "2"], "text"),
        ("a,b,c,d" + "/A,1,2,3" * 12 + "/" + "/B,,,1" * 9, "a,b,c,d", [3] * 12 + [1] * 9, ""),
        ("a,b/A,1/B,2/C,3//D,4/Max,9", "a,b", [1, 2, 3, 4, 9], "Line 6 follows an empty line"),
        ("g,y/ctl,NA/ctl,1/ctl,NA/trt,3", "g,y", [NAN, 1, NAN, 3], ""),
        ("a,b,c/Good,1,4/Poor,3,2/Average,2,3/Average,5,7", "a,b,c", [4, 2, 3, 7], ""),
        ("a,b,c/SD,1,1/A,0,0/B,1,2" + "/C,0,1" * 7, "a,b,c", [1, 0, 2] + [1] * 7, ""),
        ("a,b,c/Shell,1,10/BP,2,5/Total,4,20", "a,b,c", [10, 5, 20], "do not sum up"),
        # Rows that sum up others
        ("a,b/N,1/N,2/N Total,3/S,5/S,6/S Total,11/Total,14", "a,b", [1, 2, 5, 6], "N Total"),
        ("a,b/N Total,3/N,1/N,2/S Total,11/S,5/S,6", "a,b", [1, 2, 5, 6], "N Total"),
        ("a,b,c/A,3,10/B,6,20/C,3,30/,12,60", "a,b,c", [10, 20, 30], ",12,60"),
        ("a,b,c/A,1,10/B,2,5/C,4,20/Mean,2.33,11.67/SEM,1,5", "a,b,c", [10, 5, 20], "SEM"),
    ],
)
def test_names_and_rows_are_found(lines, names, last, words):
    table = read_table(lines.replace("/", "\n"))
    *_, name = table
    assert ",".join(table) == names
    np.testing.assert_equal(table[name].tolist(), last)
    assert words in " ".join(table.notes) if words else not table.notes


def column(cells):
    return read_table("n\tv\n" + "".join(f"1\t{cell}\n" for cell in cells))


@pytest.mark.parametrize(
    ("cells", "values", "words"),
    [
        ("$1,200|-$3.50|($1,000)|7|$12,34,567", [1200, -3.5, -1000, 7, 1234567], "its $ signs"),
        ("1.200,5 €|1 300 €|2'000|12,-|- €", [1200.5, 1300, 2000, 12, 0], "its € signs"),
        ("12%|7.5 %", [12, 7.5], "its % signs"),
        ("−4|5-|+6|2.5E-2|.5|3.|07", [-4, -5, 6, 0.025, 0.5, 3, 7], ""),
        ("58.0 p|49.9*", [58, 49.9], "without flags"),
        ("1,200|0,125", [1.2, 0.125], ""),
        ("1.200", [1.2], "read as a decimal point"),
        ("1.5|-|#DIV/0!|..|: c|n/a", [1.5] + [NAN] * 5, "missing: '-' on line 3"),
        ("118.7 bhp||-58 bhp", [118.7, NAN, -58], "its unit, bhp"),
        ("12kg|5kg", [12, 5], "its unit, kg"),
        ("₩500|₩70", [500, 70], "its ₩ signs"),
        ("2008-09|2012-13", [datetime(2008, 1, 1), datetime(2012, 1, 1)], ""),
        ("1/01/2000|1/01/2001", [datetime(2000, 1, 1), datetime(2001, 1, 1)], ""),
        ("2008 Q2|2012Q1", [datetime(2008, 4, 1), datetime(2012, 1, 1)], ""),
        # These stay as they were written.
        *((cells, None, "") for cells in ["4B|5B", "S01|S02", "4th|5th", "20s|30s", "5 kg|7 lb"]),
        *((f"1.5|{odd}|3.5", None, f"of {odd!r} on line 3") for odd in ["inf", "2,5", "007"]),
        ("24-01-13|24-01-14", None, "left as text"),
    ],
)
def test_cells_as_people_write_them(cells, values, words):
    cells = cells.split("|")
    assert_holds(column(cells), {"n": [1] * len(cells), "v": values or cells}, words)


DAYS = ["%Y/%m/%d %H:%M", "%m/%d/%y %I:%M %p", "%d.%m.%Y", "%a, %d-%b-%y", "%B %d, %Y", "%YM%m"]


@pytest.mark.parametrize("form", [*DAYS, "%Y-%m-%dT%H:%M:%S.%fZ", "%Y-%m", "%b-%y", "%b %Y"])
def test_dates_as_people_write_them(form):
    days = [datetime(2020, 1, 8, 15, 30, 0, 20_000), datetime(2021, 3, 25)]
    cells = [day.strftime(form) for day in days]
    assert column(cells)["v"].tolist() == [datetime.strptime(cell, form) for cell in cells]


def test_the_caller_can_settle_the_decimal_mark():
    assert [read_table("a;b\n1;1.200\n", decimal=mark)["b"] for mark in ",."] == [1200, 1.2]
    assert read_table("a\n1,5\n2,5\n", decimal=",")["a"].tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("a\tb\n1\t1,200\n", "'1,200' on line 2 may be 1200 or 1.2"),
        ("a;b\n1;1.200\n", "'1.200' on line 2 may be 1.2 or 1200"),
        ("a\tb\n1\t950\n2\t1.200\n", "'1.200' on line 3 may be 1.2 or 1200"),
        ('a,b\n"1,3",1.250\n2,1.500\n', "'1.250' on line 2 may be"),
        ("a,b\n1,5%\n2,0.05\n", "mixes units: '5%' on line 2, '0.05' on line 3"),
        ("a,b\n1,$5\n2,€5\n", "mixes units"),
        (CLEAN.replace("23000", "23,000"), "Line 4 has 4 cell"),
        (CLEAN.replace("12,", ""), "Line 3 has 2 cell"),
        (CLEAN + "4.5", "Line 6 has 1 cell"),
        ("a,b\n1,$235,045\n2,$310,500\n", "Line 1 has 2 cell"),
        ("t (s)   T (C)\n0   20.1\n10  22.4\n", "Line 2 has 2 cell"),
        ('a,b\n1,x\n2,"y\n3,z\n', "Line 3 opens a quote"),
        ('a,b\n1,"x\n' + "2,y\n" * 50_000, "Line 2 starts a huge cell"),
        (CLEAN + "\nPart two\n" + CLEAN, "two tables here, on lines 1 to 5 and 7 to 12"),
        (CLEAN + "p,q,r\n1,2,3\n4,5,6\n", "two tables here, on lines 1 to 5 and 6 to 8"),
        (f"{HEADER}\n", "no table"),
        ("1\n" * 1_000_001, "1,000,000 lines"),
        ("1,2,3,4,5\n" * 800_001, "4,000,000 cells"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        (b"PK\x03\x04\x14\x00", "no sound .xlsx"),
        (gzip.compress(CLEAN.encode(), mtime=0), "not text"),
        (b"%PDF-1.7\n1 0 obj\n", "not text"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_doubt_is_an_error_that_names_the_cause(monkeypatch, data, message):
    if len(data) > 1_000_000:
        monkeypatch.delattr("nnchap.table.rows._split")  # too much is refused before it is split
    with pytest.raises(ValueError, match=message):
        from_bytes(data) if isinstance(data, bytes) else read_table(data)


def test_a_missing_or_huge_file_is_refused_unread(tmp_path, monkeypatch):
    path = tmp_path / "large.csv"
    with pytest.raises(FileNotFoundError, match="more than one line"):
        read_table(path)
    path.write_bytes(bytes(MAX_BYTES + 1))
    monkeypatch.delattr("nnchap.table.read.from_bytes")
    for source in [path, "1\n" * MAX_BYTES]:
        with pytest.raises(ValueError, match="past the limit of 20,000,000"):
            read_table(source)


def test_a_table_shows_itself_and_knows_its_lines():
    table = read_table('Title\na,b\n1,"two\nlines"\n\n3,x\n')
    assert "2 rows and 2 columns\n  a  1, 3\n  b  'two lines', 'x'\nNote: " in repr(table)
    assert table.lines == (3, 6)
    with pytest.raises(KeyError, match="Choose from 'a', 'b'"):
        table["A"]


PIECES = st.sampled_from([*',,;\t "10.-=:/%$(e*a', "2020", "Total", "# ", "1,200", "Jan", "12:30"])


@settings(max_examples=400)
@given(st.lists(st.lists(PIECES).map("".join)).map("\n".join) | st.text())
def test_any_text_gives_a_table_or_a_value_error(text):
    with suppress(ValueError):
        table = read_table(f"{text}\n")
        assert {len(values) for values in table.values()} == {len(table.lines)}


@settings(max_examples=40)
@given(st.lists(PIECES, min_size=1, max_size=2).map("".join))
def test_no_pattern_backtracks(piece):
    """At this length, a pattern that did would take hours."""
    cell = piece * (20_000 // len(piece)) + "x"
    for text in [f"{cell}\na|b\n1|2\n", f"a|b\n1|2\n3|{cell}\n4|{cell[:90]}\n"]:
        with suppress(ValueError):
            assert read_table(text).lines


LABELS = st.from_regex(r'[xyzé][a-c,;|"]{0,3}( [a-c])?', fullmatch=True)
ROWS = st.tuples(st.floats(allow_infinity=False), LABELS, st.integers(-(10**9), 10**9))


@settings(max_examples=100)
@given(st.lists(ROWS, max_size=8), st.sampled_from(",;\t| "), st.sampled_from(["utf-8", "utf-16"]))
def test_what_csv_writes_is_read_back(rows, separator, encoding):
    rows = [("u", "v", "w"), (0.5, "x", 1), *rows]
    text = io.StringIO()
    quoting = csv.QUOTE_NONNUMERIC if separator == " " else csv.QUOTE_MINIMAL  # as R does
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    columns = {name: values for name, *values in zip(*rows, strict=True)}
    assert_holds(from_bytes(text.getvalue().encode(encoding)), columns)
