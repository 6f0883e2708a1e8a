"""The code of the chapter "From the linear model to the network".

To read it, start with activations.py, backprop.py and training.py.
"""

from . import backprop as backprop
from .activations import sigmoid
from .constructions import count_pieces, interpolant, sawtooth
from .datasets import concrete, diabetes, moons, nile, rings, table_path, wave, xor
from .fitting.compare import compare
from .fitting.comparison import Comparison
from .fitting.fit import Fit
from .fitting.fit_network import fit_network
from .fitting.fit_neuron import fit_neuron
from .fitting.recipes import fit_classifier, fit_curve, fit_deep, fit_xor
from .network import Network
from .stream import Stream
from .table.read import read_table

__all__ = [
    "Comparison",
    "Fit",
    "Network",
    "Stream",
    "compare",
    "concrete",
    "count_pieces",
    "diabetes",
    "fit_classifier",
    "fit_curve",
    "fit_deep",
    "fit_network",
    "fit_neuron",
    "fit_xor",
    "interpolant",
    "moons",
    "nile",
    "read_table",
    "rings",
    "sawtooth",
    "sigmoid",
    "table_path",
    "wave",
    "xor",
]
