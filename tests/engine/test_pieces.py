"""The depth lab counts the same pieces in the page and in Python."""

import pytest

from nnchap import count_pieces, interpolant, sawtooth
from nnchap.labs import DepthLab

from ..package.test_constructions import in_units, random_network
from .node import js_each, link, plain

# By depth, width and seed. Training leaves a faint turn or a sliver that differs between the two.
DELICATE = [(1, 8, 2), (2, 2, 2), (2, 3, 1), (2, 4, 1), (2, 4, 4), (2, 6, 3), (3, 6, 3), (3, 8, 4)]


def counts(cases):
    """The deep and the shallow network's pieces for each case, once both languages agree."""
    settings = [{"weights": "trained", "depth": d, "width": w, "seed": s} for d, w, s in cases]
    labs = [DepthLab(**each) for each in settings]
    python = [count_pieces(network) for lab in labs for network in (lab.network, lab.shallow)]
    pages = js_each("open", [("depth", link("depth", each)) for each in settings])
    assert js_each("pieces", [[net] for page in pages for net in page["nets"]]) == python
    return dict(zip(cases, zip(python[::2], python[1::2], strict=True), strict=True))


def test_given_networks_have_the_same_count():
    networks = [
        *(in_units(random_network(seed), x_unit=0.1, x_origin=0.5) for seed in range(100)),
        in_units(sawtooth(10), x_unit=0.1, x_origin=0.5),
        interpolant(lambda v: v * v + 1e6, 0, 1, 1000),
    ]
    page = js_each("pieces", [[plain(network)] for network in networks])
    assert page == [count_pieces(network) for network in networks]
    assert page[-2:] == [1026, 1000]


def test_what_training_leaves_behind_is_counted_in_neither():
    assert counts(DELICATE)[2, 4, 4][0] == 3


@pytest.mark.weekly
@pytest.mark.parametrize("width", [2, 4, 6, 8])
@pytest.mark.parametrize("depth", range(1, 7))
def test_trained_networks_have_the_same_count(depth, width):
    counts([(depth, width, seed) for seed in range(1, 9)])
