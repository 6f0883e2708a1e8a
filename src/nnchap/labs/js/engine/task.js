// A task becomes a run: scale the data, train, and give the network back in the data's units.

import { evaluate } from "./network.js";
import { OPTIMISERS } from "./training.js";
import { scaled, toDataUnits } from "./units.js";
import { meanSquare } from "./vectors.js";

/** @import { Optimiser } from "./training.js" */
/** @import { Units } from "./units.js" */

/** @typedef {{X: Vector[], y: Vector}} Data a vector for each input, and the targets */

/**
 * @typedef {object} Task plain data, so that it can cross to the worker
 * @property {Network} start in training units
 * @property {Data} data
 * @property {Units} units
 * @property {Optimiser} optimiser
 * @property {boolean} [trail] whether to keep the network of every step, for `networkAt`
 * @property {Data} [heldOut] points on which to measure the error: now and then, or with a trail always
 */

/**
 * @typedef {object} Result
 * @property {Network} net in the data's units
 * @property {Float64Array} history the loss at each step, in training units
 * @property {number[][]} heldOut pairs of step and mean squared error, in the data's units
 * @property {{thetas: Float64Array, units: Units}} [trail] once the run has finished
 * @property {boolean} [diverged] if so, only the history means anything
 */

/** @typedef {ReturnType<typeof begin>} Run */

// The held-out error is measured each time the step has grown by this factor. That spaces the
// measurements evenly on a log axis, and costs next to nothing.
const HELD_OUT_SPACING = 1.1;

/**
 * A run's `work` does a little more training at each call of `next`. Its `result` is as it stands.
 * @param {Task} task
 */
export function begin({ start, data, units, optimiser, trail, heldOut }) {
  const X = data.X.map((column, i) => scaled(column, units.X[i]));
  const y = scaled(data.y, units.y);
  const net = { ...start, theta: start.theta.slice() };
  const size = net.theta.length;
  const thetas = trail ? new Float64Array((optimiser.steps + 1) * size) : undefined;
  /** @type {number[]} */
  const history = [];
  /** @type {number[][]} */
  const heldOutErrors = [];
  let lastMeasured = 0;
  let finished = false;

  /** @param {number} loss */
  function record(loss) {
    const step = history.length;
    history.push(loss);
    thetas?.set(net.theta, step * size);
    const due = trail || step === optimiser.steps || step >= HELD_OUT_SPACING * lastMeasured;
    if (heldOut && due) {
      heldOutErrors.push([step, errorOn(toDataUnits(net, units), heldOut)]);
      lastMeasured = step;
    }
  }

  function* work() {
    yield* OPTIMISERS[optimiser.method](net, X, y, optimiser, record);
    finished = true;
  }

  /** @returns {Result} */
  function result() {
    return {
      net: toDataUnits(net, units),
      history: Float64Array.from(history),
      heldOut: heldOutErrors,
      trail: finished && thetas ? { thetas, units } : undefined,
    };
  }
  return { work: work(), result };
}

/**
 * The network after a given step, or the latest if there is no such record.
 * @param {Result} result
 * @param {number} step
 */
export function networkAt({ net, history, trail }, step) {
  if (!trail || step >= history.length) return net;
  const size = net.theta.length;
  const theta = trail.thetas.subarray(step * size, (step + 1) * size);
  return toDataUnits({ ...net, theta }, trail.units);
}

/**
 * The mean squared error.
 * @param {Network} net
 * @param {Data} data
 */
export function errorOn(net, { X, y }) {
  return meanSquare(evaluate(net, ...X).output, y);
}

/**
 * Runs work that could pause to its end, and returns its result.
 * @template T
 * @param {Generator<unknown, T>} work
 */
export function finish(work) {
  let next = work.next();
  while (!next.done) next = work.next();
  return next.value;
}
