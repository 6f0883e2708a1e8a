"""The curve lab's pictures show Python's numbers."""

import numpy as np

import nnchap
from nnchap.labs import CurveLab

from .pixels import Pixels

NOISY = {"noise": 0.5, "every": 4, "method": "lm"}


def picture(lab, caption):
    return Pixels(lab.root.locator(".nn-plot", has_text=caption).locator("canvas"))


def test_the_pictures_show_pythons_curve_residuals_and_errors(reader):
    # Two neurons miss the wave by far, so the fit and the target cannot be taken for each other.
    settings = {"width": 2, "steps": 200}
    lab, fit = reader.lab("curve").set(**settings), CurveLab(**settings).fit
    x, y = (values[5::10] for values in nnchap.wave())
    predicted = fit.predict(x)
    apart = abs(predicted - y) > 0.3
    assert apart.sum() > 10

    curve = picture(lab, "Target (grey)")
    assert curve.shows("network", x, predicted).all()
    assert curve.shows("target", x[apart], y[apart]).all()
    assert not curve.shows("network", x[apart], y[apart]).any()
    assert picture(lab, "Fit minus data").shows("network", x, predicted - y).all()
    steps = np.array([1, 3, 10, 30, 100, 190])
    errors = 2 * fit.y.var() * np.asarray(fit.history)[steps]
    loss = picture(lab, "Error by step")
    assert loss.shows("network", np.log10(steps + 1), np.log10(errors)).all()

    # The training error falls to 1e-28, and must not flatten the held-out error's turn.
    loss = picture(lab.set(**NOISY, steps=500), "Error (blue")
    lowest, last = (np.log10(CurveLab(**NOISY, steps=n).held_out_mse) for n in (3, 500))
    assert loss.shows("class0", np.log10(3 + 1), lowest).all()
    assert loss.place(1, lowest)[1] - loss.place(1, last)[1] > 25
