"""No table of the reader's is lost, and each has its own choices."""

import pandas as pd
from playwright.sync_api import expect

import nnchap

from .tables import cells, drop, paste, with_python

BACK = "Back to my work"
OTHER = "<img src=x>"  # the name of a sheet


def assert_shows(lab, text, target):
    expect(lab.field("Your table")).to_have_value(text)
    assert lab.wait().settings["target"] == target


def test_going_back_brings_a_table_and_its_choices_together(reader):
    first, second = cells(0), cells(1).replace("a,b", "c,d")
    lab = paste(with_python(reader), first).wait()
    lab.choose("Predict", "b")
    assert_shows(paste(lab, second), second, "auto")
    assert_shows(lab.press("Undo"), first, "2")
    assert_shows(lab.press("Redo"), second, "auto")
    expect(lab.reload().message).to_contain_text("no link holds it")
    expect(lab.message).not_to_contain_text("copy its link")
    assert_shows(lab.press("Undo"), first, "2")
    assert_shows(lab.press(BACK), second, "auto")


def test_a_tables_choices_come_back_with_it_and_no_slip_loses_it(reader):
    lab = with_python(reader).set("idle", table="own", groups=1)  # as a shared link asks

    def assert_grouped(lab):
        expect(lab.wait().status).to_contain_text("60 rows in")
        expect(lab.field("Groups")).to_have_value("1")

    drop(lab, "slip.csv", cells(0, 4)).wait("error")
    assert_grouped(drop(lab, "right.csv", cells(0, 40) + cells(1, 20).removeprefix("a,b,y")))
    assert_grouped(lab.choose("Table", "diabetes").wait().choose("Table", "own"))
    lab.field("Your table").press_sequentially("ab")
    assert_grouped(lab.press("Put it back"))
    for name in ["wrong.csv", "worse.csv"]:
        drop(lab, name, cells(0, 4))
    lab.page.reload()
    assert_grouped(lab.press("Put it back").press("Put it back"))


def test_a_paste_ends_the_challenge_and_is_another_table_but_a_typed_digit_is_not(reader):
    lab = with_python(reader).challenge("straighten")
    expect(lab.goal).to_be_visible()
    paste(lab, cells(0)).field("Your table").press("5")
    expect(lab.button("Put it back")).to_be_hidden()
    lab.field("Your table").click()
    expect(paste(lab, cells(1, 30)).status).to_contain_text("Predicting y: 30 rows")
    expect(lab.goal).to_be_hidden()
    lab.field("Your table").fill(cells(2))
    for text in [cells(1, 30), cells(0) + "5", cells(2)]:
        expect(lab.press("Put it back").field("Your table")).to_have_value(text)


def test_unreadable_files_are_not_kept_and_push_no_table_out(reader):
    lab = paste(with_python(reader), cells(0))
    for name in ["a.xlsx", "b.xlsx", "c.xlsx"]:
        drop(lab, name, "PK\3\4" + name * 300_000).wait("error")
    paste(lab, cells(1)).page.reload()
    assert lab.page.evaluate("JSON.stringify(sessionStorage).length") < 10_000
    expect(lab.press("Put it back").field("Your table")).to_have_value(cells(0))


def test_a_file_is_kept_though_python_failed_to_load(reader):
    lab = with_python(reader)
    lab.page.evaluate("() => { window.nnchapPython = () => ({ verdict: 'No Python.' }) }")
    expect(drop(lab, "a.csv", cells(0)).root).to_contain_text("No Python.")
    expect(paste(lab, cells(1)).root).to_contain_text("Replaced: a.csv")
    lab.page.reload()
    expect(lab.press("Put it back").status).to_contain_text("12 rows")
    expect(lab.field("Your table")).to_have_attribute("placeholder", "From the file a.csv")


def test_each_sheet_is_one_table_with_its_own_choices(reader, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        for name, rows in {"Main": 14, OTHER: 12}.items():
            table = pd.DataFrame(nnchap.read_table(cells(0, rows)))
            table.to_excel(book, sheet_name=name, index=False)
        book.book.create_sheet("Empty")
    lab = with_python(reader)

    def assert_on(sheet, target):
        expect(lab.wait().field("Sheet").locator(":checked")).to_have_text(sheet)
        assert lab.settings["target"] == target

    expect(lab.field("Sheet")).to_be_hidden()
    lab.root.locator("[type=file]").set_input_files(path)
    expect(lab.status).to_contain_text("14 rows")
    lab.field("leave out b").check()
    lab.choose("Predict", "a").wait().field("Sheet").press("ArrowDown")
    expect(lab.status).to_contain_text("12 rows")
    expect(lab.field("Sheet")).to_be_focused()
    expect(lab.field("leave out b")).not_to_be_checked()
    assert "img" not in lab.copy("Copy link")
    assert_on(OTHER, "auto")
    lab.choose("Predict", "b")
    lab.press("Undo").press("Undo")
    assert_on("Main", "1")
    lab.press("Redo").press("Redo").page.reload()
    assert_on(OTHER, "2")
    lab.choose("Sheet", "Main")
    assert_on("Main", "1")
    expect(lab.root).to_contain_text(f"Replaced: book.xlsx, sheet {OTHER}")
    lab.press("Put it back")
    assert_on(OTHER, "2")
    lab.press("Put it back")
    assert_on("Main", "1")
    lab.choose("Sheet", "Empty")
    lab.wait("error").choose("Sheet", OTHER)
    assert_on(OTHER, "2")


def test_a_full_storage_drops_the_largest_table_and_says_so(reader):
    lab = paste(with_python(reader), cells(0))
    lab.page.evaluate("() => { window.desk = () => new Promise(() => {}) }")
    for name, size in [("a.csv", 2_900_000), ("b.csv", 2_000_000)]:
        drop(lab, name, "1" * size)
    expect(lab.message).to_contain_text("a reload would lose it")
    expect(paste(lab, cells(1)).message).to_contain_text("would lose the largest")
    lab.page.reload()
    expect(lab.root).to_contain_text("Replaced: b.csv")
    lab.press("Put it back").press("Put it back")
    expect(lab.field("Your table")).to_have_value(cells(0))


def test_the_tables_that_a_released_book_kept_open_whole(reader):
    records = {
        "table": ["#lab=table&table=own&target=1&v=1", "#lab=table&table=own&target=2&v=1"],
        "table:source": {"text": cells(0), "decimal": "."},
        "table:earlier": [{"source": {"text": cells(1)}, "choices": {"target": 1}}],
        "table:choices": {"own": {"target": 2}, "diabetes": {"target": 3}},
    }
    lab = with_python(reader).store("sessionStorage", records)
    assert_shows(lab, cells(0), "2")
    assert_shows(lab.press("Put it back"), cells(1), "1")
    assert_shows(lab.press("Undo").press("Undo"), cells(0), "1")
    lab.choose("Table", "diabetes")
    assert lab.settings["target"] == "3"
