"""The code editors: their keys, and the promise that no move loses a reader's code."""

import random

import pytest
from playwright.sync_api import expect

from ..helpers import weekly
from .pages import LabPage
from .test_site import Cell
from .test_site import visitor as visitor

NAMES = ["run", "tanh_gradient"]
STORED = "nnchap:/site/chapters/3-multilayer.html:code:"
UNDO, REDO = "Control+z", "Control+Shift+z"
# The code before, the keys, and the code after. « and » are the ends of the selection.
KEYS = [
    ("      «»x", "Backspace", "    «»x"),
    ("    x «»", "Backspace", "    x«»"),
    (" abc«»", "Shift+Tab", "abc«»"),
    ("  «»     abc", "Shift+Tab", "«»    abc"),
    ("a\n«»", "Tab", "a\n    «»"),
    ("a«b\n  <c\n»d", "Tab", "    a«b\n    <c\n»d"),
    ("a«»", "Escape Tab Shift+Tab Tab x", "a«»"),
    ("  x«»", "Enter", "  x\n  «»"),
    ("if x:  # so«»", "Enter", "if x:  # so\n    «»"),
    ("# note:«»", "Enter", "# note:\n«»"),
    ("    ab«»", "Home", "    «»ab"),
    ("    ab«»", "Home Home", "«»    ab"),
    ("if a:\n    b\n    else«»", ":", "if a:\n    b\nelse:«»"),
    ("if a:\n  if b:\n    c\n  else«»", ":", "if a:\n  if b:\n    c\n  else:«»"),
    ("«»", f"a b Space c d {UNDO} {UNDO} {REDO} Control+y", "ab cd«»"),
    ("«»", f"a b ArrowLeft c {UNDO}", "a«»b"),
    ("abcd«»e", f"Backspace Backspace {UNDO}", "abcd«»e"),
    ("  a«»", f"Enter b c {UNDO} {UNDO}", "  a«»"),
]


@pytest.fixture
def page(visitor):
    """No lab starts, which keeps the reloads quick."""

    def leave_out_labs(page):
        page.context.route("**/lab*.js*", lambda js: js.fulfill(content_type="text/javascript"))

    return visitor.open("3-multilayer", prepare=leave_out_labs)


def test_the_keys_know_pythons_indents_and_undo_by_words(page):
    cell = Cell(page, "run")
    found = []
    for before, keys, _ in KEYS:
        cell.code.fill(before.replace("«", "").replace("»", ""))
        cell.code.press("Control+Home")
        ends = [before.index("«"), before.index("»") - 1]
        cell.code.evaluate("(box, ends) => box.setSelectionRange(...ends)", ends)
        for key in keys.split():
            page.keyboard.press(key)
        text, start, end = cell.code.evaluate("(b) => [b.value, b.selectionStart, b.selectionEnd]")
        found.append((before, keys, f"{text[:start]}«{text[start:end]}»{text[end:]}"))
    assert found == KEYS


def test_pasted_quotes_are_straightened_and_undo_takes_back_a_paste_or_a_reset(page):
    cell = Cell(page, "run")
    cell.code.fill("x = ")
    page.evaluate("(text) => navigator.clipboard.writeText(text)", "“a”\u00a0+ b")
    cell.code.press("Control+v")
    cell.press("Reset").code.press(UNDO)
    assert cell.text == 'x = "a" + b'
    cell.code.press(UNDO)
    assert cell.text == "x = "


def test_undo_in_a_lab_changes_no_code(visitor):
    page = visitor.open("3-multilayer")
    cell = Cell(page, "tanh_gradient")
    cell.code.fill("mine")
    page.locator(".lab-mount").scroll_into_view_if_needed()
    lab = LabPage(page, "xor").wait()
    for place in [lab.button("Reset"), lab.root.locator("input:visible").first]:
        place.press(UNDO)
        assert cell.text == "mine"


class Walk:
    """A reader with two tabs. Each move says what it should do to the code."""

    def __init__(self, page, seed):
        self.random = random.Random(seed)
        self.page, self.other = page, page.context.new_page()
        self.other.goto(page.url)
        self.code = {name: Cell(page, name).text for name in NAMES}
        self.stubs = dict(self.code)
        self.replaced = {name: set() for name in NAMES}  # must stay within reach for good
        self.author = dict.fromkeys(NAMES, page)  # the tab that last changed the code
        self.name = NAMES[0]

    @property
    def cell(self):
        return Cell(self.page, self.name)

    def accept(self, replaces=False):
        """The move was meant to change this editor's code."""
        old, new = self.code[self.name], self.cell.code.input_value()
        if new == old:
            return
        from_other_tab = self.author[self.name] not in (self.page, None)
        if (replaces or from_other_tab) and old.strip() and old != self.stubs[self.name]:
            self.replaced[self.name].add(old)
        self.code[self.name], self.author[self.name] = new, self.page

    def type(self):
        word = f"w{self.random.randrange(1000)}"
        self.cell.code.press(self.random.choice(["Control+End", "Control+Home", "Enter", "Space"]))
        self.page.keyboard.type(word)
        assert word in self.cell.code.input_value()
        self.accept()

    def undo(self):
        for _ in range(self.random.randint(1, 6)):
            self.cell.code.press(self.random.choice([UNDO, UNDO, REDO]))
            self.accept()

    def undo_outside(self):
        self.cell.button("Reset").focus()
        if self.random.random() < 0.5:
            self.page.evaluate("document.activeElement.blur()")
        for key in self.random.choices([UNDO, UNDO, REDO], k=3):
            self.page.keyboard.press(key)

    def reset(self):
        assert self.cell.press("Reset").text == self.stubs[self.name]
        self.accept(replaces=True)

    def bring_back(self):
        if self.replaced[self.name] - {self.code[self.name]}:
            self.cell.press("Bring my code back")
            self.accept(replaces=True)

    def other_editor(self):
        self.name = NAMES[1 - NAMES.index(self.name)]

    def other_tab(self):
        self.page, self.other = self.other, self.page
        self.page.bring_to_front()

    def reload(self):
        self.page.reload()
        self.author = dict.fromkeys(NAMES)  # what a tab opens with is its own to edit

    def check(self):
        stored = self.page.evaluate("({ ...localStorage })")
        for name in NAMES:
            for page in [self.page, self.other]:
                expect(Cell(page, name).code).to_have_value(self.code[name])
            assert stored.get(STORED + name, self.stubs[name]) == self.code[name]
            versions = {code for key, code in stored.items() if f"{name}:before-reset" in key}
            assert self.replaced[name] <= versions


@pytest.mark.parametrize("seed", [0, *weekly(1, 2, 3)])
def test_no_move_loses_code(page, seed):
    walk = Walk(page, seed)
    odds = {
        walk.type: 14,
        walk.undo: 5,
        walk.undo_outside: 6,
        walk.reset: 3,
        walk.bring_back: 2,
        walk.other_editor: 6,
        walk.other_tab: 4,
        walk.reload: 1,
    }
    for move in walk.random.choices(list(odds), list(odds.values()), k=200):
        print(move.__name__, walk.name)  # shown if the test fails
        move()
        walk.check()
    walk.reload()
    for name in NAMES:
        assert walk.replaced[name]
        assert walk.replaced[name] <= set(Cell(walk.page, name).versions())
