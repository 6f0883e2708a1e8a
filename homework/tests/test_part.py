"""What the homework adds to the book, the site and the Makefile."""

import re
import shutil

from tests.helpers import read, soup

from .. import part
from .homework import LAST_YEAR, NAME, NUMBERS, cells


def assert_is_the_students_copy(path, seed):
    """Each cell is the source's with that seed's numbers, less all that is hidden."""
    expected = cells(NUMBERS["draw"](seed))
    found = {cell.id: cell for cell in read(path).cells}
    assert list(found) == list(expected)
    for name, cell in found.items():
        assert not cell.get("outputs")
        if name.endswith(("-answer", "-written")):
            secret = re.findall(r"### BEGIN SOLUTION\n(.*)### END", expected[name], re.DOTALL)
            lines = map(str.strip, (secret or [expected[name]])[0].split("\n"))
            assert not [line for line in lines if len(line) > 9 and line in cell.source]
        else:
            visible = expected[name].split("### BEGIN HIDDEN TESTS")[0]
            assert cell.source.strip() == visible.strip()
    assert not re.search("SOLUTION|HIDDEN|GIVEN|SEED", path.read_text())


def test_the_teaching_notes_keep_the_homeworks_addresses(book):
    page = soup(book / "chapters/teaching.html")
    assert page.select("#homework > #from-source-to-marks ~ #rubric-for-the-written-answers")


def test_the_site_links_to_the_students_copy_and_holds_nothing_hidden(site):
    [link] = soup(site / "chapters/teaching.html").select(f"a[href='../downloads/{NAME}']")
    assert_is_the_students_copy(site / "chapters" / link["href"], part.PUBLIC_SEED)
    for path in [*site.rglob("*.ipynb"), *site.rglob("*.html"), *site.rglob("*.py")]:
        assert not re.search(rb"BEGIN (SOLUTION|HIDDEN)", path.read_bytes()), path


def test_the_lecturers_seed_is_in_their_own_copy_and_never_on_the_site(tmp_path):
    course, site = tmp_path / "homework", tmp_path / "site"
    for name in ["source", "marking"]:
        shutil.copytree(part.COURSE / name, course / name)
    shutil.copy(part.COURSE / "nbgrader_config.py", course)
    text = (part.COURSE / "class_numbers.py").read_text()
    (course / "class_numbers.py").write_text(f"{text}\nCLASS_SEED = {LAST_YEAR}\n")
    part.write(None, site, "", course)
    assert [path.name for path in site.rglob("*.*")] == [NAME]
    assert_is_the_students_copy(site / "downloads" / NAME, part.PUBLIC_SEED)
    part.release(tmp_path, course)
    assert_is_the_students_copy(tmp_path / NAME, LAST_YEAR)
    assert not [*course.glob("release"), *course.glob("*.db")]
