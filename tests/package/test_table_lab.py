"""The table lab's Python: its answers, its limits, and the code that it writes."""

import base64
import json
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pandas as pd
import pytest

import nnchap
from nnchap.book.mounts import packed
from nnchap.labs import TableLab
from nnchap.labs.table import DEFAULTS, stored_answers
from nnchap.labs.table_job import Desk
from nnchap.labs.table_plan import most_rows

ODD = ["<img src=x onerror=alert(1)>", "'); raise SystemExit #", r"$\frac{$ \N", "log(y)", "y"]
KINDS = ["<b>a</b>", "it's", "$x^$", "NA"]
WARDS = "ward,x,y\n" + "".join(f"p{k // 5},{k % 7},{k % 11}\n" for k in range(240))


def odd_text(rows=60):
    a, b = np.random.default_rng(1).uniform(1, 9, (rows, 2)).round(3).T
    lines = [f"{a[i]}\t{KINDS[i % 4]}\t{i % 10 + 0.5}\t{i % 2}\t{b[i]}" for i in range(rows)]
    return "\n".join(["\t".join(ODD), *lines])


def ask(source=None, desk=None, row=None, **settings):
    desk = desk or Desk()
    request = {"settings": DEFAULTS | {"table": "own", "width": 2} | settings, "source": source}
    reply = desk.reply({"id": 1, "request": request | {"row": row}})
    while "progress" in reply:
        reply = desk.reply({"id": 1})
    return json.loads(json.dumps(reply["answer"], allow_nan=False))


def assert_python_agrees(answer, **names):
    exec(answer["python"], names)
    scores = {name: round(score, 3) for name, score in names["result"].scores.items()}
    assert scores == answer["result"]["scores"]
    assert names["result"].verdict == answer["result"]["verdict"]


def test_the_stored_answers_are_small_and_the_logarithm_of_age_lifts_the_line():
    results = (each["answer"]["result"] for each in stored_answers())
    airfoil, concrete, diabetes, penguins, solved = results
    assert (airfoil["groups"], airfoil["verdict"], "map" in airfoil) == (106, "network", True)
    assert (concrete["groups"], round(concrete["scores"]["linear"], 2)) == (427, 0.60)
    assert solved["curves"][-1]["name"] == "log(age)"
    assert round(solved["scores"]["linear"], 2) == 0.81
    assert (diabetes["verdict"], penguins["target"]) == ("linear", "sex is male")
    assert len(packed(stored_answers())) < 50_000
    assert_python_agrees(stored_answers()[-1]["answer"])


def assert_python_finds(lab, **names):
    """The copied code uses the notebook's own name for the lab or its table."""
    with mock.patch("nnchap.labs.table.get_ipython", return_value=SimpleNamespace(user_ns=names)):
        lab._reply(None, {"forget": True}, None)
        assert_python_agrees(lab._desk.answer(lab._state()), **names)


@pytest.mark.parametrize(
    "settings",
    [
        {"logged": [1], "log_y": True, "groups": 3, "seed": 4},
        {"target": 2, "positive": 1, "left_out": [3, 4]},
        {"target": 4, "left_out": [2]},
    ],
)
def test_odd_names_and_cells_stay_text_and_copied_python_agrees(settings):
    answer = ask({"text": odd_text()}, **settings)
    assert [column["name"] for column in answer["table"]["columns"]] == ODD
    assert answer["table"]["head"][0][1] == KINDS[0]
    assert_python_agrees(answer)


def test_a_file_is_decoded_and_copied_python_reads_it_by_name(tmp_path, monkeypatch):
    data = odd_text().replace("it's", "café").encode("cp1252")
    (tmp_path / "it's.tsv").write_bytes(data)
    monkeypatch.chdir(tmp_path)
    answer = ask({"name": "it's.tsv", "base64": base64.b64encode(data).decode()})
    assert "café" in answer["table"]["columns"][1]["classes"]
    assert_python_agrees(answer)


def test_too_many_rows_are_refused_before_any_fit_and_a_sample_is_offered():
    source = {"text": odd_text(5_001)}
    request = {"settings": DEFAULTS | {"table": "own", "width": 1}, "source": source}
    refused = Desk().reply({"id": 1, "request": request})["answer"]
    assert (refused["offer"], refused["table"]["rows"]) == (5_000, 5_001)
    answer = ask(source, sample=True, width=1)
    assert answer["result"]["rows"] == 5_000
    assert any("sample of 5,000" in note for note in answer["notes"])
    assert_python_agrees(answer)
    assert most_rows(100, 32) >= 50


@pytest.mark.parametrize(
    ("text", "settings", "words"),
    [
        (None, {}, "Paste its cells"),
        ("a,b\n1,2\n3,5", {}, "too few"),
        (odd_text(), {"left_out": [1, 2, 3, 4]}, "No input is left"),
        (odd_text(), {"logged": [4]}, "no logarithm"),
        (odd_text(), {"groups": 4}, "only 2 groups"),
        ("a,b\n" + "".join(f"{i / 3},w{i}\n" for i in range(60)), {"target": 2}, "60 classes"),
        (WARDS, {"width": 8}, "'ward' counts as an input. If they are IDs"),
    ],
    ids=range(7),
)
def test_an_error_is_in_words_for_someone_who_writes_no_python(text, settings, words):
    error = ask(text and {"text": text}, **settings)["error"]
    assert words in error
    assert not any(code in error for code in ["Pass ", "np.", "X "])


def test_a_newer_request_replaces_an_older_one_and_a_table_can_be_forgotten():
    desk = Desk()
    assert "progress" in desk.reply({"id": 0, "request": {"settings": DEFAULTS}})
    assert ask({"text": odd_text()}, desk)["result"]["rows"] == 60
    assert "interrupted" in desk.reply({"id": 0})["answer"]["error"]
    desk.reply({"forget": True})
    with pytest.raises(ValueError, match="no table of your own"):
        desk.recipe("own")


def test_a_frame_gives_what_compare_gives_with_columns_by_name():
    frame = pd.read_csv(nnchap.table_path("penguins"))
    frame["island"] = frame["island"].astype("category")
    frame["day"] = pd.date_range("2020-01-01", periods=len(frame))
    lab = TableLab(frame, target="body_mass_g", left_out=["day"], width=2)
    assert (lab.target, lab.left_out) == (6, [8])
    assert lab.result.scores == nnchap.compare(frame.iloc[:, :7], "body_mass_g", width=2).scores
    lab.target, lab.positive, lab.left_out = "species", "Chinstrap", []
    assert lab.result.classes == ("(the rest)", "Chinstrap")
    assert TableLab(frame, target="sex", positive="female", width=1).result.classes[0] == "(male)"
    assert_python_finds(lab, mine=lab)
    assert_python_finds(lab, birds=frame)
    with pytest.raises(ValueError, match="Choose from"):
        lab.groups = "nest"


def test_the_still_picture_takes_odd_names_and_a_big_table_gets_none():
    data, metadata = TableLab(odd_text(), width=2)._repr_mimebundle_()
    assert data["image/png"]
    assert "onerror" not in json.dumps(metadata)
    data, _ = TableLab(np.random.default_rng(1).normal(size=(6_000, 2)))._repr_mimebundle_()
    assert "6,000 rows are too many" in data["text/plain"]


def test_a_row_is_predicted_in_the_tables_own_units():
    x, on = np.arange(1.0, 41), np.arange(40) % 2 == 0
    table = {"x": x, "on": on, "y": (1 + 2 * on) * x**2, "remark": ["odd"] + [""] * 39}
    desk, settings = TableLab(table)._desk, {"logged": [1], "log_y": True, "left_out": [4]}
    assert ask(desk=desk, **settings)["table"]["columns"][1]["classes"] == ["False", "True"]
    for row, key, words in [
        ({"1": 10, "2": "True"}, "prediction", "and 9 times in 10 between 299.9"),
        ({"1": 10, "2": "False"}, "prediction", "From the line: y 100"),
        ({"1": 900, "2": "True"}, "prediction", "far outside"),
        *(({"1": refused}, "error", "number above 0") for refused in [-1, None, "10"]),
    ]:
        assert words in ask(desk=desk, row=row, **settings)[key]


def test_either_of_two_classes_keeps_its_name_and_gets_its_own_probability():
    source = {"text": "x,won\n" + "".join(f"{k / 9},{'$!'[k + k % 17 > 40]}\n" for k in range(60))}
    first, second = (ask(source, positive=k)["result"] for k in (1, 2))
    assert (first["target"], second["target"]) == ("won is !", "won is $")
    rising, falling = (np.array(each["curves"][0]["line"]) for each in (first, second))
    assert rising[0] < 0.1 < 0.9 < rising[-1]
    assert rising + falling == pytest.approx(1, abs=0.002)
    slopes = nnchap.compare(nnchap.read_table(source["text"]), "won", width=2).coefficients
    assert dict(first["coefficients"][0])["x"] == pytest.approx(-slopes["x"], rel=1e-4)
    assert ask(source, row={"1": 6}, positive=1)["prediction"].startswith("From the line: ! ")
    # This label sorts before "(the rest)".
    assert ask({"text": odd_text()}, target=2, positive=1)["result"]["target"].endswith("is $x^$")


def test_any_sheet_is_read_and_all_are_listed_even_if_one_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pd.ExcelWriter("book.xlsx") as book:
        for name, rows in {"Main": 50, "Trials": 30, "Empty": 0}.items():
            x = np.arange(rows) / 7
            pd.DataFrame({"x": x, "y": x + x % 1}).to_excel(book, sheet_name=name, index=False)
    content = base64.b64encode((tmp_path / "book.xlsx").read_bytes()).decode()
    source = {"name": "book.xlsx", "base64": content}
    assert ask(source)["sheets"] == {"Main": True, "Trials": False, "Empty": False}
    refused = ask(source | {"sheet": "Empty"})
    assert ("error" in refused, refused["sheets"]["Empty"]) == (True, True)
    answer = ask(source | {"sheet": "Trials"})
    assert answer["result"]["rows"] == 30
    assert_python_agrees(answer)

    path = tmp_path / "book.xlsx"
    lab = TableLab(path, sheet="Trials", width=2)
    assert lab.result.rows == 30
    assert_python_finds(lab, path=path)
    for data in [None, odd_text(), lab.data]:
        with pytest.raises(TypeError, match="needs a workbook"):
            TableLab(data, sheet="Trials")
