// The chapter's experiments as tasks: the twin of recipes.py.

import constants from "../../../constants.json" with { type: "json" };
import { CURVE_STARTS, classifierStart, deepStart } from "./starts.js";
import { Stream } from "./stream.js";
import { scaled, spanning, standard, UNCHANGED } from "./units.js";

/** @import { Optimiser } from "./training.js" */

/**
 * fit_classifier with standardize=False.
 * @param {Data} data
 * @param {number} width
 * @param {number} seed
 * @returns {Task}
 */
export function classifierTask(data, width, seed) {
  const { steps, rate } = constants.classifier;
  return {
    start: classifierStart(data.X.length, width, new Stream(seed)),
    data,
    units: { X: data.X.map(() => UNCHANGED), y: UNCHANGED },
    optimiser: { method: "gd", steps, rate: rate / data.y.length, sum: true },
  };
}

/**
 * A curve's points, and the units in which they are trained on.
 * @param {Vector} x
 * @param {Vector} y
 */
function curveData(x, y) {
  const data = { X: [x], y };
  const units = { X: [spanning(x, constants.curve.span)], y: standard(y) };
  return { data, units };
}

/**
 * fit_curve.
 * @param {Vector} x
 * @param {Vector} y
 * @param {{width: number, seed: number, activation: string, init: string}} shape
 * @param {Optimiser} optimiser
 * @returns {Task}
 */
export function curveTask(x, y, { width, seed, activation, init }, optimiser) {
  const { data, units } = curveData(x, y);
  const start = CURVE_STARTS[init](scaled(x, units.X[0]), width, activation, new Stream(seed));
  return { start, data, units, optimiser };
}

/**
 * fit_deep.
 * @param {Vector} x
 * @param {Vector} y
 * @param {number} width
 * @param {number} depth
 * @param {number} seed
 * @returns {Task}
 */
export function deepTask(x, y, width, depth, seed) {
  const { data, units } = curveData(x, y);
  const start = deepStart(scaled(x, units.X[0]), width, depth, new Stream(seed));
  return { start, data, units, optimiser: { method: "lm", steps: constants.deep.steps } };
}
