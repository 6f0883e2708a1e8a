// The build lab's targets, score and rivals, and the Python that does the same.

import constants from "../../../constants.json" with { type: "json" };
import { PRESETS } from "../curve/data.js";
import { evaluate } from "../engine/network.js";
import { curveTask } from "../engine/recipes.js";
import { clamp, extent, linspace } from "../engine/vectors.js";
import { array, script } from "../ui/python.js";
import { handlesOf, knotsOf, LEFT, RIGHT } from "./handles.js";

/**
 * @typedef {object} Target
 * @property {(x: number) => number} f
 * @property {string} python
 * @property {number} [curvature] a limit on the size of f″, if there is an f″
 */
/**
 * The worst error.
 * @typedef {object} Miss
 * @property {number} size
 * @property {number} x the first place where it occurs
 * @property {number} output the network's height there
 */

/** @type {Record<BuildSettings["target"], Target>} */
export const TARGETS = {
  ramp: { f: (x) => clamp(x + 1, 0, 1), python: "np.clip(x + 1, 0, 1)" },
  bump: { f: (x) => Math.max(0, 1 - Math.abs(x)), python: "np.maximum(0, 1 - np.abs(x))" },
  wave: { .../** @type {Target} */ (PRESETS.wave), curvature: 3 ** 2 + 0.4 * 7 ** 2 },
};

const CHECKED = linspace(LEFT, RIGHT, 4001); // as in build.py
const ROUNDING = 1e-9;

/**
 * @param {Network} net
 * @param {Target} target
 * @param {number[][]} handles their knots are checked too
 * @returns {Miss}
 */
export function worstMiss(net, { f }, handles = []) {
  const x = [...CHECKED, ...knotsOf(handles)];
  const { output } = evaluate(net, x);
  const errors = output.map((value, i) => Math.abs(value - f(x[i])));
  const worst = extent(errors)[1];
  const i = errors.findIndex((error) => error >= worst - ROUNDING);
  return { size: worst < ROUNDING ? 0 : worst, x: x[i], output: output[i] };
}

/** @param {BuildSettings} s */
export function widthOf(s) {
  return handlesOf(s).length - 1;
}

/** @param {BuildSettings} s */
export function tasks(s) {
  const width = widthOf(s);
  if (width < s.hinges.length) {
    throw new RangeError(
      `Each hinge needs a knot of its own, left of ${RIGHT}. Move any dot, and the spare ones will go.`,
    );
  }
  if (s.compare !== "trained" || width === 0) return [];
  const x = linspace(LEFT, RIGHT, constants.samples.points);
  const y = x.map(TARGETS[s.target].f);
  const { steps, rate } = constants.curve;
  const shape = { width, seed: s.seed, activation: "relu", init: "spread" };
  return [curveTask(x, y, shape, { method: s.method, steps: steps[s.method], rate })];
}

/**
 * Python that makes the network from its knots and heights.
 * @param {number} width
 */
function networkPython(width) {
  if (width === 0) return 'network = nnchap.Network([[[0]]], [heights], "relu")';
  return `turns = np.diff(np.diff(heights) / np.diff(knots), prepend=0)  # the output weights
network = nnchap.Network([np.ones((${width}, 1)), [turns]], [-knots[:-1], heights[:1]], "relu")`;
}

/**
 * Lines of Python that make and score the rival, if there is one.
 * @param {BuildSettings} s
 */
function rivalPython(s) {
  const width = widthOf(s);
  if (s.compare === "none" || width === 0) return [];
  const joined = `\nrival = nnchap.interpolant(f, ${LEFT}, ${RIGHT}, ${width})`;
  const trained = `\nx = np.linspace(${LEFT}, ${RIGHT}, ${constants.samples.points})
rival = nnchap.fit_curve(
    x, f(x), width=${width}, seed=${s.seed}, activation="relu", method="${s.method}"
).network`;
  const score = `print("the rival's", np.max(abs(rival(fine) - f(fine))))`;
  return [s.compare === "dots" ? joined : trained, score];
}

/** @param {BuildSettings} s */
export function python(s) {
  return script(
    `def f(x):\n    return ${TARGETS[s.target].python}\n`,
    `knots, heights = ${array(handlesOf(s), 2)}.T  # each hinge, and then the right end`,
    networkPython(widthOf(s)),
    `\nfine = np.linspace(${LEFT}, ${RIGHT}, ${CHECKED.length})`,
    "x = np.append(fine, knots)",
    'print("worst error", np.max(abs(network(x) - f(x))))',
    ...rivalPython(s),
  );
}
