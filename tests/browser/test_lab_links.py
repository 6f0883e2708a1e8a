import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from nnchap import labs

from ..helpers import ROOT

TWINS = {getattr(labs, name).KIND: getattr(labs, name) for name in labs.__all__}
# Readers have stored links like these. Add to the file; never edit what is there.
RELEASED = json.loads((ROOT / "tests/data/links-v1.json").read_text())


@pytest.mark.filterwarnings("ignore:.* has no effect until")
@pytest.mark.parametrize("case", RELEASED, ids=lambda case: case["link"][5:10])
def test_released_links_open_whole(reader, case):
    kind = re.match(r"#lab=(\w+)", case["link"])[1]
    lab = reader.lab(kind, case["link"])
    twin = TWINS[kind](**case["settings"])
    if kind == "build":
        assert lab.worst == pytest.approx(twin.worst_error)
    elif kind == "table":
        scores = lab.root.locator("canvas").first.get_attribute("aria-label")
        assert all(f"{score:.3f} ±" in scores for score in twin.result.scores.values())
    elif kind != "neuron":
        expected = twin.held_out_mse if kind == "surface" else twin.fit.mse
        assert lab.mse == pytest.approx(expected, rel=1e-6)
    assert lab.holds(case["link"])


def test_a_damaged_link_is_explained_and_changes_nothing(reader):
    lab = reader.lab("xor").set(seed=2)
    before = lab.mse
    markup = "<img src=x onerror=alert(1)>"
    for fragment, reason in [
        ("lab=xor&width=3&se", "cut short"),
        ("lab%3Dxor%26seed%3D%E2%80%26v%3D1", "Seed must be"),
        ("lab%3", "cut short"),
        ("lab=xor&v=2", 'format "2"'),
        (f"lab=xor&v={markup}", "<img src=x"),
        (f"lab=xor&{markup}=1&v=1", 'no setting "<img'),
        ("lab=xo%&v=1", "not for the xor lab"),
        ("lab=xor&width=1000000000&v=1", "Hidden width must be a whole number from 1 to 8"),
        ("lab=xor&seed=&v=1", "Seed must be"),
        ("lab=xor&seed=auto&v=1", "Seed must be"),
        ("lab=xor&data=constructor&v=1", "xor, rings, moons, own"),
        ("lab=xor&points=0,0&v=1", "needs 3"),
        ("lab=xor&points=0,NaN,1&v=1", "needs 3"),
        ("lab=xor&points=0,0,0.5&v=1", "0 or 1"),
    ]:
        expect(lab.follow(f"#{fragment}").wait().message).to_contain_text(reason)
        expect(lab.status).to_contain_text("4 of 4")
        assert lab.mse == before
        assert lab.root.locator("img").count() == 0
    lab.enter("Seed", "1")
    assert lab.wait().mse != before
    expect(lab.message).to_have_count(0)


def test_a_link_mangled_in_the_mail_opens_the_same_lab(reader):
    link = "lab=curve&width=3&seed=7&steps=20&points=0.25,0.5;0.75,1e-1&v=1"
    lab = reader.lab("curve", f"#{link}")
    expected = lab.copy("Copy link")
    assert "&seed=7&" in expected
    encoded = quote(link)
    for mangled in [
        quote(encoded),
        quote(f"#{link}"),
        link.replace("&", "&amp;amp;"),
        link.replace("&", "&#38;"),
        quote(link.replace("&", "&amp;")),
        link.replace("steps=20", "steps=2e%2B1"),
        f"{link}).",
        f"{link}&gt;",
        f"{encoded}%5D%20",
    ]:
        lab.enter("Seed", "2")
        assert lab.wait().follow(f"#{mangled}").wait().copy("Copy link") == expected, mangled

    # On arrival, and for a lab that is not its page's first.
    depth = reader.lab("depth", "#" + quote("lab=depth&seed=7&v=1"), alone=False)
    expect(depth.root).to_be_in_viewport()
    assert "&seed=7&" in depth.copy("Copy link")

    lab.more().enter("Seed", "2")
    lab.field("Open a link").fill(f"<{quote(expected, safe='')}>")
    assert lab.press("Open").wait().copy("Copy link") == expected
