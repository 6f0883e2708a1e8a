// The overfit lab is the curve lab with most of its settings fixed, and with every step kept.

import constants from "../../../constants.json" with { type: "json" };
import table from "../../settings.json" with { type: "json" };
import { errorScale, tasks } from "../curve/data.js";

/** @import { CurveData } from "../curve/data.js" */
/** @typedef {ReturnType<typeof errorsOf>} Errors */

export const STEPS = table.overfit.step.max;
const EVERY = 4; // training sees one point in this many

/**
 * The curve lab's settings for the whole run.
 * @param {OverfitSettings} s
 * @returns {CurveSettings}
 */
export function asCurve({ width, seed, noise, method, decay }) {
  return {
    width,
    seed,
    noise,
    method,
    decay,
    target: "wave",
    activation: "tanh",
    init: "spread",
    steps: STEPS,
    learning_rate: constants.curve.rate,
    every: EVERY,
    parts: false,
    outside: false,
    drawing: [],
    points: [],
    challenge: "none",
  };
}

/**
 * The run does not depend on `step`, so stopping somewhere else trains nothing.
 * @param {OverfitSettings} s
 */
export function overfitTasks(s) {
  return tasks(asCurve(s)).map((task) => ({ ...task, trail: true }));
}

/**
 * The mean squared errors at each step so far, and the step with the lowest held-out error.
 * @param {Result} result
 * @param {CurveData} data
 */
export function errorsOf(result, data) {
  const scale = errorScale(data);
  const training = result.history.map((loss) => scale * loss);
  const heldOut = result.heldOut.map((pair) => pair[1]);
  return { training, heldOut, best: heldOut.indexOf(Math.min(...heldOut)) };
}
