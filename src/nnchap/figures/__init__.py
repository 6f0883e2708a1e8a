"""The book's figures. Each takes results and returns a matplotlib Figure; none trains."""

from .charts import contests, error_against_width, loss_curve, success_rates
from .curves import activations, compare_widths, hinges, misses, regressions
from .diagrams import layers, neuron
from .planes import gallery, hidden_space, single_neuron

__all__ = [
    "activations",
    "compare_widths",
    "contests",
    "error_against_width",
    "gallery",
    "hidden_space",
    "hinges",
    "layers",
    "loss_curve",
    "misses",
    "neuron",
    "regressions",
    "single_neuron",
    "success_rates",
]
