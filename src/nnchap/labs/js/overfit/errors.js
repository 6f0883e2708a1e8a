// The training and held-out errors at each step of a run.

import { errorScale } from "../curve/data.js";
import { errorOn, networkAt } from "../engine/task.js";

/** @import { CurveData } from "../curve/data.js" */
/**
 * @typedef {object} Errors mean squared errors, in the data's units
 * @property {number[]} steps every step of a finished run, but only some of one that is under way
 * @property {number[]} training at each of those steps
 * @property {number[]} heldOut the same
 * @property {number} best the index of the lowest held-out error
 */

/** @type {WeakMap<Result, Errors>} */
const known = new WeakMap();

/**
 * They are measured once for each run, since a drag redraws many times.
 * @param {Result} result
 * @param {CurveData} data
 * @returns {Errors}
 */
export function errorsOf(result, data) {
  const measured = known.get(result);
  if (measured) return measured;
  let steps = result.heldOut.map((pair) => pair[0]);
  let heldOut = result.heldOut.map((pair) => pair[1]);
  if (result.trail) {
    steps = [...result.history.keys()];
    heldOut = steps.map((step) => errorOn(networkAt(result, step), data.heldOut));
  }
  const scale = errorScale(data);
  const training = steps.map((step) => scale * result.history[step]);
  const errors = { steps, training, heldOut, best: heldOut.indexOf(Math.min(...heldOut)) };
  known.set(result, errors);
  return errors;
}
