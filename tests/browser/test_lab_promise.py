"""The promise, under random use: what a reader made is on screen, or a button brings it back.

A piece of work is a drawing, a set of points or weights, or a table. An edit takes the place of the
piece that it changes. Any other move must leave every piece within reach.
"""

import random
from functools import partial

import pytest
from playwright.sync_api import expect

from nnchap.labs._rules import RULES

from ..engine.node import link
from .pages import PAGES, PHONE
from .tables import cells, drop, paste, with_python

BACK = "Back to my work"
# The settings that make up a piece. A lab with no handiwork has only its numbers.
PIECE = {
    "neuron": ["w1", "w2", "b"],
    "xor": ["points", "dropped", "neurons", "output_bias"],
    "curve": ["drawing"],
    "build": ["hinges", "end"],
    "overfit": ["seed"],
    "depth": ["seed"],
    "surface": ["seed"],
}
# What a link sets, beside a seed: it makes the lab ready for a hand, and quick to train.
READY = {
    "xor": {"step": 0, "data": "own", "points": [[0, 0, 0]]},
    "curve": {"target": "drawn", "steps": 5},
    "depth": {"weights": "trained"},
}
# Buttons that take a whole piece away, beside Reset.
WIPES = {
    "xor": ["Another", "Clear my points", "Set all to 0"],
    "curve": ["Clear"],
    "build": ["Clear"],
}
# Presses a button if one is named, and gives the lab's link, with no message to move the page.
# To find a button by its role would take most of the test's time.
PRESS = """async (name) => {
  const buttons = [...document.querySelectorAll("[data-lab] button")];
  const named = (text) => buttons.find((button) => button.textContent === text);
  if (name) await named(name).click();
  let link;
  navigator.clipboard.writeText = (text) => new Promise(() => (link = text));
  named("Copy link").onclick();
  delete navigator.clipboard.writeText;
  return link;
}"""
RECORDS = """(keys) => keys.flatMap(([storage, name]) =>
  JSON.parse(window[storage].getItem(`nnchap:${location.pathname}:${name}`)) ?? [])"""


class Monkey:
    """A reader who does anything, in either of two tabs."""

    def __init__(self, lab, seed):
        self.lab, self.kind, self.tabs = lab, lab.kind, [lab]
        self.random = random.Random(f"{lab.kind} {seed}")
        self.owed, self.known, self.log = [], {self.piece()}, []

    def piece(self, text=None):
        text = text or self.press(None)
        settings = dict(pair.split("=") for pair in text.split("#")[1].split("&"))
        return tuple(settings[name] for name in PIECE[self.kind])

    def kept(self, *keys):
        return {self.piece(text) for text in self.lab.page.evaluate(RECORDS, keys)}

    def any(self, selector):
        found = self.lab.root.locator(selector).locator("visible=true").all()
        return self.random.choice(found) if found else None

    def box(self):
        """By its id, since a late redraw may enable another box, and so change which is the nth."""
        found = self.any("[type=number]:enabled")
        return found and self.lab.page.locator(f"#{found.get_attribute('id')}")

    def place(self):
        return self.random.uniform(0.15, 0.85), self.random.uniform(0.15, 0.85)

    def path(self, length):
        """In pixels. It may start on one of the build lab's dots, which chance would seldom hit."""
        places = [self.lab.spot(*self.place()) for _ in range(length)]
        if self.kind == "build" and self.random.random() < 0.7:
            hinges, end = self.piece()
            dot = self.random.choice(hinges.split(";")) or f"2,{end}"
            places[0] = self.lab.at(*map(float, dot.split(",")))
        return places

    def press(self, name):
        return self.lab.page.evaluate(PRESS, name)

    def play(self, moves):
        for move in self.random.choices(self.moves(), k=moves):
            self.log.append(move.__name__)
            move()
            self.lab.drawn()
            self.check()
        self.reload()
        self.look()

    def begin(self):
        """So that even a short run has something to lose."""
        while not self.owed:
            self.menu()
            self.type_and_draw()

    def moves(self):
        hands = [self.type, self.type, self.finger, self.finger, self.mouse, self.type_and_draw]
        return [*hands, self.menu, self.wipe, *self.shared_moves()]

    def shared_moves(self):
        return [self.scene, self.link, self.undo, self.back, self.tab, self.slow]

    def slow(self):
        """These two take as long as a dozen other moves."""
        move = self.random.choice([self.reload, self.look])
        self.log[-1] = move.__name__
        move()

    def edit(self, action):
        before = self.piece()
        action()
        self.lab.drawn()
        after = self.piece()
        if after != before and before in self.owed:
            self.owed.remove(before)
        if after not in self.known:
            self.known.add(after)
            self.owed.append(after)

    def type(self, box=None):
        box = box or self.box()
        if not box:
            return
        text = self.random.choice(["1", "3", "8", "0.7", "-1,5", "200", "2.5", "1e", "12"])
        label = box.evaluate("(box) => box.labels[0].textContent")

        def enter():
            box.select_text()
            self.lab.page.keyboard.type(text)
            self.lab.page.keyboard.press(self.random.choice(["Enter", "Tab", "ArrowUp"]))

        sets_piece = {RULES[self.kind][name]["label"] for name in PIECE[self.kind]}
        self.edit(enter) if label in sets_piece | {"Value", "Knot", "Height"} else enter()

    def type_and_draw(self):
        """A finger leaves the focus in the box, and the number may not have been entered."""
        box = self.box()
        if box:
            box.select_text()
            is_seed = self.kind == "xor" and box.and_(self.lab.field("Seed")).count()
            if not is_seed:  # which replaces the weights, and is no edit of them
                self.edit(lambda: (self.lab.page.keyboard.type("8"), self.finger()))
            self.type(box if box.is_visible() and box.is_enabled() else None)

    def finger(self):
        self.edit(partial(self.lab.drag, *self.path(self.random.choice([1, 2]))))

    def mouse(self):
        start, end = self.path(2)
        self.edit(partial(self.lab.mouse, start, end if self.random.random() < 0.6 else start))

    def menu(self):
        """The controls that make a piece, or open the way to one."""
        if self.kind == "xor":
            self.press(self.random.choice(["Settings", "By hand"]))
            self.edit(partial(self.press, "Add circle"))
        elif self.kind == "build":
            self.edit(partial(self.press, "Add neuron"))
        elif self.kind == "curve":
            self.lab.field("Target").select_option("drawn")

    def wipe(self):
        self.press(self.random.choice(["Reset", *WIPES.get(self.kind, [])]))

    def scene(self):
        self.any(".nn-chips button").dispatch_event("click")

    def link(self):
        seed = {"b" if self.kind == "neuron" else "seed": self.random.randrange(20)}
        self.lab.follow(link(self.kind, READY.get(self.kind, {}) | seed))

    def undo(self):
        for name in self.random.choices(["Undo", "Undo", "Redo"], k=self.random.randint(1, 4)):
            self.press(name)

    def back(self):
        self.press(BACK)

    def reload(self):
        self.lab.page.reload()
        self.lab.more()

    def tab(self):
        if len(self.tabs) == 1:
            self.tabs.append(self.lab.second_tab().more())
        self.tabs.reverse()
        self.lab = self.tabs[0]
        self.lab.page.bring_to_front()

    def check(self):
        """By the records that the docs describe, since pressing the buttons would be a move."""
        piece = self.piece()
        self.known.add(piece)
        near = {piece} | self.kept(["sessionStorage", self.kind])
        far = self.kept(["localStorage", f"{self.kind}:aside"], ["localStorage", self.kind])
        assert set(self.owed) <= near | far, self.log
        if set(self.owed) - near:
            back = self.lab.root.locator(".nn-scenes > button")
            expect(back, str(self.log)).to_be_enabled(timeout=10_000)

    def look(self):
        """By the buttons alone."""
        missing = set(self.owed) - {self.piece()}
        for name in ["Undo"] * 20 + [BACK] * 101:
            if missing:
                missing -= {self.piece(self.press(name))}
        assert not missing, self.log


class TableMonkey(Monkey):
    """Tables stay in their tab, so each tab is owed its own. Each has choices that are its own."""

    def __init__(self, lab, seed):
        super().__init__(lab, seed)
        self.brought = {}

    def piece(self):
        box = self.lab.field("Your table")
        return box.input_value() or box.get_attribute("placeholder").removeprefix("From the file ")

    def moves(self):
        return [self.paste, self.paste, self.drop, self.type, self.finger, *self.shared_moves()]

    def bring(self, piece):
        self.owed = self.brought.setdefault(self.lab, [])
        self.owed.append(piece)

    def paste(self):
        text = cells(len(self.log))  # they all have one header
        paste(self.lab, text)
        self.bring(text)

    def drop(self):
        name = f"{len(self.log)}.csv"
        drop(self.lab, name, cells(len(self.log)))
        self.bring(name)

    def edit(self, action):
        action()

    def type(self):
        self.lab.enter("Seed", self.random.choice(["3", "8", "1.5"]))

    def check(self):
        self.owed = self.brought.get(self.lab, [])
        earlier = self.lab.page.evaluate(RECORDS, [["sessionStorage", "table:earlier"]])
        kept = {held["source"].get("text") or held["source"]["name"] for held in earlier}
        assert set(self.owed) <= kept | {self.piece()}, self.log

    def look(self):
        missing = set(self.owed) - {self.piece()}
        for _ in self.owed:
            if missing:
                self.press("Put it back")
                missing -= {self.piece()}
        assert not missing, self.log


@pytest.mark.parametrize("moves", [15, pytest.param(300, marks=pytest.mark.weekly)])
@pytest.mark.parametrize("kind", PAGES)
def test_no_run_of_moves_loses_work(reader, kind, moves):
    if kind == "table":
        monkey = TableMonkey(with_python(reader, **PHONE).more(), moves)
        monkey.paste()
    else:
        monkey = Monkey(reader.lab(kind, link(kind, READY.get(kind, {})), **PHONE).more(), moves)
        monkey.begin()
    monkey.play(moves)
