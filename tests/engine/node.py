"""Calls the labs' JavaScript in Node, and carries networks and settings between the languages."""

import json
import subprocess
from pathlib import Path

import numpy as np

from nnchap import Network

from ..helpers import close

_CALL = """
import { readFileSync } from "node:fs";
import * as harness from "./harness.js";
const [name, calls] = JSON.parse(readFileSync(0, "utf8"));
const plain = (_, value) => (value instanceof Float64Array ? [...value] : value);
const found = harness[name];
const result = (args) => (typeof found === "function" ? found(...args) : found);
console.log(JSON.stringify(calls.map(result), plain));
"""


class JavaScriptError(Exception):
    pass


def evaluate(module, given=None):
    """The JSON that a module prints, with `given` as JSON on its standard input."""
    done = subprocess.run(
        ["node", "--no-warnings", "--input-type=module", "--eval", module],
        input=json.dumps(given, default=np.ndarray.tolist),
        cwd=Path(__file__).parent,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    if done.returncode:
        raise JavaScriptError(done.stderr[done.stderr.find("\n\n") :])  # not the quoted source
    return json.loads(done.stdout)


def js_each(name, calls):
    """Call one of harness.js's functions once for each list of arguments, in one run of Node."""
    return evaluate(_CALL, [name, calls])


def js(name, *arguments):
    """Call one of harness.js's functions, or read one of its values."""
    return js_each(name, [arguments])[0]


def network(net):
    """A JavaScript network as a Python one."""
    theta, layers = np.array(net["theta"], dtype=float), []
    for inputs, size in zip(net["sizes"], net["sizes"][1:], strict=False):
        layer, theta = np.split(theta, [size * (inputs + 1)])
        layers.append(layer.reshape(size, -1))
    weights, biases = [layer[:, :-1] for layer in layers], [layer[:, -1] for layer in layers]
    return Network(weights, biases, net["activation"], net["output"])


def agree(net, fit):
    """As docs/labs-in-python.md promises: equal predictions, to 1e-6 of y's standard deviation."""
    close(net(fit.X), fit.predict(fit.X), 1e-6 * (fit.y.std() or 1))


def plain(net):
    """A Python network as a JavaScript one."""
    layers = zip(net.weights, net.biases, strict=True)
    return {
        "sizes": [net.weights[0].shape[1], *map(len, net.biases)],
        "theta": np.concatenate([np.column_stack(layer).ravel() for layer in layers]),
        "activation": net.activation,
        "output": net.output,
    }


def link(kind, settings):
    pairs = "".join(f"&{name}={_text(value)}" for name, value in settings.items())
    return f"#lab={kind}{pairs}&v=1"


def _text(value):
    if isinstance(value, list):
        return ";".join(",".join(map(str, row)) for row in value).replace("e+", "e")
    return "auto" if value is None else str(value).lower()
