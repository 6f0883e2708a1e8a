"""The last step of every fit: go back to the caller's units, and say what could mislead."""

from collections.abc import Iterable
from dataclasses import replace

from .._arrays import Array
from ..network import Network
from . import diagnosis, notes, units
from .data import Data
from .fit import Fit
from .penalty import Trained

METHODS = {"gd": "gradient descent", "lm": "Levenberg–Marquardt"}
RARE = 0.2  # a class with less than this share of the points


def classifier(data: Data, start: Network, network: Network, history: Array) -> Fit:
    X, y = data.scaled
    why, stalled = diagnosis.of_classifier(X, y, network(X), history)
    if notes.of_classes(data, network(X)) and 0 < min(y.mean(), 1 - y.mean()) < RARE:
        why = ["Squared error learns a rare class slowly. Try more steps, or fit_network."]
    said = diagnosis.of_start(start) + why + diagnosis.of_history(history)
    return replace(_fit(data, network, history, METHODS["gd"], said), stalled=stalled)


def curve(
    data: Data, start: Network, network: Network, history: Array, method: str, decay: float
) -> Fit:
    remedy = "Try a smaller decay" if decay else "Try more width or more steps"
    remedy += ', or method="lm".' if method == "gd" else "."
    missed = diagnosis.of_dead(network, *data.scaled) or notes.of_residuals(data, network, remedy)
    said = diagnosis.of_start(start) + notes.of_size(data, start)
    if not decay:  # a penalty may rightly raise the squared error
        said += diagnosis.of_history(history)
    fit = _fit(data, network, history, METHODS[method], said + missed)
    return replace(fit, _penalty=f"weight decay {decay:g} (given)" if decay else "")


def neuron(data: Data, network: Network, history: Array, method: str, said: list[str]) -> Fit:
    said = notes.of_leak(data) + _of_table(data, network) + said
    return _fit(data, network, history, method, said)


def table(data: Data, trained: Trained, source: str) -> Fit:
    """`source` says where the decay came from."""
    network = trained.network
    # A wild row or a long tail leaves a pattern in the residuals, which more width would not mend.
    remedy = "Try more width, more steps or a smaller decay."
    said = _of_table(data, network) or notes.of_residuals(data, network, remedy)
    said = notes.of_leak(data) + notes.of_codes(data) + said + notes.of_shrinkage(data, network)
    penalty = (
        f"weight decay {trained.decay:.2g} ({source}), "
        f"{trained.effective:.1f} effective parameters of {len(network.theta):,}"
    )
    return replace(_fit(data, network, trained.history, METHODS["lm"], said), _penalty=penalty)


def _of_table(data: Data, network: Network) -> list[str]:
    X, y = data.scaled
    residuals = (y - network(X)) * data.y_units.size
    return notes.of_wide(data) + notes.of_tails(data, residuals)


def _fit(data: Data, network: Network, history: Array, method: str, said: Iterable[str]) -> Fit:
    """The Fit for a network that was trained on data.scaled."""
    network = units.fold(network, data.x_units, data.y_units)
    found = (*notes.of_columns(data), *notes.of_classes(data, network(data.X)), *said)
    return Fit(
        network, data.X, data.y, history, method, found, classes=data.classes, _design=data.design
    )
