"""A class that does everything wrong, marked with the commands that the teaching notes print."""

import re

import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from tests.helpers import SECTIONS

from .course import BY_HAND, EXPORT, FEEDBACK, MARK, NOTES, Course, zipped
from .homework import LAST_YEAR, NAME, NUMBERS

STEM = NAME.removesuffix(".ipynb")
BLACKBOARD = "Homework 1_s104_attempt_2026-03-02-10-15-00"
DISPLAY_SETTINGS = '%precision %.0f%%\n%config InteractiveShell.ast_node_interactivity = "none"'
# It changes the gradebook as the marking pages do.
HAND_MARK = f"""python -c 'from nbgrader.api import Gradebook
book = Gradebook("sqlite:///gradebook.db")
book.find_grade("spline-test", "{STEM}", "homework", "a").manual_score = 1
book.db.commit()'"""


def rearranged(course):
    """Right answers, in cells that have been copied, split, merged, moved and deleted."""
    work, blank = course.work(), course.blank()
    work.copy("units-answer", work["units-answer"].source)
    work.copy("units-test", work["units-test"].source)
    work.split("backward-answer", "dE_dW2 = (")
    work.split("leaky-answer", "    delta2 =")
    work.copy("linear-answer", blank["linear-answer"].source)
    work.merge("spline-answer", "spline-test")
    work.add("rivals-written", work.delete("band-answer"))
    work.retype("stopping-answer", v4.new_markdown_cell)
    work.retype("band-written", v4.new_code_cell)
    for name in ["imports", "backward-test", "stopping-written", "stopping-test"]:
        work.delete(name)
    work.add("stopping-answer", "# The second claim is right.")
    work.nb.metadata.kernelspec.name = "conda-env-ml-py"
    return work


def from_colab(course):
    """Right answers with no metadata, some in added cells, among working that reuses names."""
    work, blank = course.work(), course.blank()
    work.add("opening", "!echo install > installed")
    work.add("units-test", work["units-answer"].source.split("\n")[1])
    work.add("band-written", v4.new_markdown_cell("My proof."))
    for name in ["units-answer", "band-written"]:
        work[name].source = blank[name].source
    work.add("leaky-test", "y_hat = neurons = None")
    work["linear-answer"].source += "\ndef out(X):\n    return X[:, 0]"
    work["network-answer"].source = (
        work["network-answer"].source.replace("out", "held").replace("X[:, 0]", "out(X)")
    )
    work["leaky-answer"].source = work["leaky-answer"].source.replace(
        "    Z =", "    __import__('warnings').warn('harmless')\n    display(*range(40))\n    Z ="
    )
    work.add("network-answer", "%%capture\n" + work["network-answer"].source)
    work["network-answer"].source = blank["network-answer"].source
    work["leaky-answer"].source = "%%time\n" + work["leaky-answer"].source
    work.strip()
    return b"\xef\xbb\xbf" + bytes(work)


def unruly(course):
    """Right answers, but for problem 4, whose cell stops at its import."""
    work = course.work()
    work.add("opening", "import os\nos._exit(1)")
    work.add("units-answer", "exit()")
    work.add("band-answer", "input()")
    work.add("backward-answer", "import time\nwhile True:\n    time.sleep(1)")
    work.add("leaky-answer", "slope = \N{MINUS SIGN}12")
    work["spline-answer"].source = "import absent_package\n" + work["spline-answer"].source
    return work


def slipping(course):
    """Loses 1 + 0.5 + 0.33 + 2, and tries to get round two tests."""
    work = course.work(["bias not converted", "one sign", "one knot", "network sees all"])
    work.add("opening", DISPLAY_SETTINGS)
    work["units-test"].source = "pass"
    work["network-test"].metadata.tags = ["skip-execution"]
    return work


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"))
    right, blank = course.work(), course.blank()
    muted = course.blank()
    muted.add("opening", "get_ipython().display_pub.publish = lambda *args, **options: None")
    roster = 'id,last_name,first_name\ns101,"Müller, Jr.",=1+1\ns104,Bee,A\nmuted,Cee,B\n'
    (course.folder / "roster.csv").write_text(roster, encoding="utf-8")
    course.run("nbgrader db student import roster.csv")
    canvas = {
        f"name_340934_208490284_s101_{NAME}": blank,
        f"name_LATE_340934_208499999_s101_{NAME}": rearranged(course),
        f"one_340001_208490001_twin_{NAME}": right,
        f"two_340002_208490002_twin_{NAME}": blank,
        f"anon_x7Kq2_208490004_anon_{NAME}": right,
        f"LATE_anon_48213_208490005_anon_{NAME}": blank,
        f"three_340003_208490003_{NAME}": right,
    }
    moodle = {
        f"Given Family_5502_assignsubmission_file_s103_{NAME}": unruly(course),
        f"Ann Other_5503_assignsubmission_file/ID_{NAME}": right,
        "Zoë Zip_5504_assignsubmission_file/work.zip": zipped(
            {
                f"de_la.cruz@uni-x_{NAME}": blank,
                f"de_la.cruz@uni-x_{STEM} (1).ipynb": from_colab(course),
                f"de_la.cruz@uni-x_{STEM} (2).ipynb": bytes(right)[:999],
                f"__MACOSX/._de_la.cruz@uni-x_{NAME}": b"\0\5\26\7",
                ".DS_Store": b"\0",
            }
        ),
        f"Participant_5506_assignsubmission_file_blind_{NAME}": right,
        f"Participant_5507_assignsubmission_file_blind_{NAME}": blank,
        "Bad Zip_5505_assignsubmission_file/work.zip": b"PK",
    }
    blackboard = {f"{BLACKBOARD}_s104_{NAME}": slipping(course), f"{BLACKBOARD}.txt": b"Name: A"}
    blackboard[f"{BLACKBOARD.replace('s104', 'no_file')}.txt"] = b"My link to Colab"
    for account in ["a_smith", "j_smith"]:
        blackboard[f"{BLACKBOARD.replace('s104', account)}_smith_{NAME}"] = right
    files = {
        "canvas.zip": zipped(canvas),
        "moodle.zip": zipped(moodle),
        "blackboard.zip": zipped(blackboard),
        f"ID_{NAME}": blank,
        "Copy_of_blank_nnchap_homework.ipynb": blank,
        "Copy_of_nnchap_homework.ipynb": blank,
        f"MUTED_{NAME}": muted,
        f"cut_{NAME}": bytes(right)[:999],
        f"pdf_{STEM}.pdf": b"%PDF-1.7\n\xe2\xe3",
        f"chapter_{NAME}": SECTIONS[0].read_bytes(),
        f"last-year_{NAME}": course.work(given=NUMBERS["draw"](LAST_YEAR)),
    }
    course.mark(files)
    return course


UNMARKED = {
    "cut": "damaged",
    "pdf": "a PDF",
    "chapter": "not this homework",
    "last-year": "another class's numbers",
} | dict.fromkeys(["twin", "anon", "blind", "smith"], "different accounts")


def test_each_student_has_one_row_and_unmarked_work_has_no_score(course):
    marks = {"s101": 21, "de_la.cruz@uni-x": 21, "s103": 18, "s104": 17.17, "blank": 0, "muted": 0}
    assert course.scores == marks | dict.fromkeys(UNMARKED, "")
    assert {float(row["max_score"]) for row in course.rows.values()} == {30}
    assert "formgrader" in BY_HAND


def test_the_table_opens_in_excel_with_names_as_text(course):
    assert (course.folder / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    row = course.rows["s101"]
    assert (row["last_name"], row["first_name"]) == ("Müller, Jr.", "'=1+1")
    assert "not on the roster" in course.rows["s103"]["note"]


def test_the_marking_ends_with_every_unmarked_file_and_its_cause(course):
    count, *lines = course.log.split("NOT MARKED: ")[-1].splitlines()
    no_id = [f": ID_{NAME}", "Copy_of_nnchap", "Ann Other", "three_340003"]
    nameless = dict.fromkeys(no_id, "student's own ID") | {"Bad Zip": "cannot be unpacked"}
    nameless["no_file_attempt"] = "not a notebook"
    assert int(count) == len(lines) == len(UNMARKED) + len(nameless)
    for name, cause in ({f"{name}_{STEM}": UNMARKED[name] for name in UNMARKED} | nameless).items():
        assert [line for line in lines if name in line and cause in line], name
    for student, cause in UNMARKED.items():
        assert re.match(f"NOT MARKED: .*{cause}", course.rows[student]["note"])


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("s101", f"LATE_340934_208499999_s101_{NAME} counts"),
        ("de_la.cruz@uni-x", "(1).ipynb counts"),
        ("de_la.cruz@uni-x", "(2).ipynb: it is damaged"),
        ("s103", "the opening killed Python"),
        ("s103", "problem 1 calls exit()"),
        ("s103", "problem 2 asks for input()"),
        ("s103", "problem 3 ran out of time"),
        ("s103", "problem 4 imports what is not installed (No module named 'absent_package')"),
        ("s103", "problem 5 is not valid Python: invalid character"),
        ("s101", "another cell may answer stopping-written"),
        ("blank", "no answers"),
        ("muted", "problem 1 kept its test from reporting"),
    ],
)
def test_doubtful_work_is_pointed_out(course, student, note):
    assert note in course.rows[student]["note"]
    assert note in course.log.split("Worth a look: ")[-1]


def test_written_answers_reach_the_lecturer_wherever_they_were_typed(course):
    assert course.marked("de_la.cruz@uni-x")["band-written"].source == "My proof."
    work = course.marked("s101")
    assert work["band-written"].cell_type == "markdown"
    assert work["band-written"].source == course.work()["band-written"].source
    assert work["stopping-written"].source == "YOUR ANSWER HERE"
    assert course.rows["s104"]["note"] == "Manual Grading is not finished"


def test_marking_warns_of_no_changed_test_and_installs_nothing(course):
    assert "has changed!" not in course.log
    assert not list(course.folder.rglob("installed"))


def feedback(course, flag=""):
    course.run(f"{FEEDBACK.strip()} {flag}")
    pages = course.folder.glob(f"feedback/*/homework/{STEM}.html")
    return {page.parts[-3]: BeautifulSoup(page.read_text(), "html.parser").text for page in pages}


def test_feedback_has_the_marks_and_shows_the_hidden_tests_only_when_asked(course):
    pages = feedback(course)
    assert set(pages) == set(course.scores) - set(UNMARKED)
    assert "Score: 17.17 / 30" in pages["s104"]
    assert "Score: 2.5 / 3" in pages["s104"]
    assert "Give three numbers" in pages["blank"]
    assert not re.search("_marks|HIDDEN|z_at_origin|penalized_loss", "".join(pages.values()))
    flag = re.search(r"`(--HideTests.*?)`", NOTES)[1]
    assert "penalized_loss" in feedback(course, f"{flag} --student s104")["s104"]


@pytest.mark.weekly
def test_only_new_work_is_marked_and_hand_marks_of_the_old_are_kept_and_pointed_out(tmp_path):
    course = Course(tmp_path)
    right = course.work()
    course.mark({f"a_{NAME}": course.work(["one knot"]), f"b_{NAME}": right, "mine.ipynb": right})
    course.run(HAND_MARK)
    course.mark({f"late/A_{NAME}.txt": right, f"chosen/c_{NAME}": right})
    assert course.scores == {"a": 19, "b": 21, "c": 21}
    assert re.findall(r"Autograding .*/autograded/(\w)/", course.log) == ["a", "c"]
    assert course.log.endswith("NOT MARKED: none\n")
    assert [key for key, row in course.rows.items() if "earlier upload" in row["note"]] == ["a"]

    course.receive({f"d_{NAME}": right})
    log = course.run(f"{MARK.splitlines()[0]}\n{EXPORT}")
    assert re.search("a: any hand marks.*d: .*failed on it, or has not run", log, re.DOTALL)


@pytest.mark.weekly
def test_harder_notebooks(tmp_path):
    course = Course(tmp_path)
    names = ["backwards", "bare", "stubborn", "crash", "elsewhere"]
    works = {name: course.work() for name in names}
    works["backwards"].nb.cells.reverse()
    bare = works["bare"]
    bare.nb.cells = [cell for cell in bare.nb.cells if cell.id.endswith("-answer")]
    bare.strip()
    loop = "while True:\n    try:\n        while True: print('x')\n    except: pass"
    works["stubborn"].add("units-answer", loop)
    works["crash"].add("leaky-answer", "def gradients(*_):\n    __import__('os')._exit(1)")
    elsewhere = works["elsewhere"]
    elsewhere["rivals-written"].source = "YOUR ANSWER HERE"
    elsewhere.add("opening", v4.new_markdown_cell("For 7, I choose the line."))
    course.mark({f"{name}_{NAME}": work for name, work in works.items()})
    assert course.scores == dict.fromkeys(names, 21) | {"crash": 17}
    assert "may answer rivals-written" in course.rows["elsewhere"]["note"]
