"""The names of XOR's corners, in hidden space."""

import numpy as np

import nnchap

from .node import js_each

AREA = {"left": 0, "top": 0, "width": 300, "height": 300, "em": 1}


def test_a_name_is_nearest_to_its_own_point_and_covers_none():
    X, _ = nnchap.xor()
    hidden = [nnchap.fit_xor(steps=step).network.hidden(X) for step in (0, 132, 500, 1000, 3000)]
    scenes = (np.array(hidden) * [1, -1] + [0.25, 1.3]) * 300 / 1.55
    places = js_each("placeNames", [(spots, [15] * 4, AREA) for spots in scenes])
    offsets = np.array(places)[:, :, None] - scenes[:, None]  # scene, name, point
    distances = np.linalg.norm(offsets, axis=-1)
    assert np.all(distances.diagonal(axis1=1, axis2=2) <= distances.min(axis=2) + 3)
    assert np.all((abs(offsets) >= [22, 15]).any(axis=-1))
