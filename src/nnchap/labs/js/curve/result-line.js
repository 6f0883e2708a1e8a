// What the curve lab says about a run, and about its challenge.

import constants from "../../../constants.json" with { type: "json" };
import { errorOn } from "../engine/task.js";
import { extent } from "../engine/vectors.js";
import { count, short } from "../ui/dom.js";
import { soars, swings } from "../ui/loss.js";
import { RULES } from "../ui/settings.js";
import { errorScale, stepsOf } from "./data.js";

/** @import { CurveData } from "./data.js" */

export const GOAL = { error: 0.01, width: 5 };

/**
 * The verdict on a run that breaks a challenge's rules.
 * @param {string[]} changes what the reader must do first
 */
export function doesNotCount(changes) {
  return { solved: false, verdict: `This run does not count: ${changes.join(", and ")}.` };
}

/**
 * A penalty may rightly raise the squared error, so with one only a great rise counts.
 * @param {CurveSettings} s
 * @param {Vector} history
 */
function overshoots(s, history) {
  if (s.method !== "gd") return false;
  return soars(history) || (!s.decay && swings(history));
}

/**
 * The sentence that follows the errors, or "".
 * @param {CurveSettings} s
 * @param {CurveData} data
 * @param {Vector} history
 */
function remark(s, data, history) {
  if (overshoots(s, history)) {
    if (!soars(history)) return "The steps overshoot: try a smaller rate.";
    const peak = errorScale(data) * extent(history)[1];
    return `The steps overshoot, and the error reached ${short(peak, 2)}: try a smaller rate.`;
  }
  if (s.noise) return `The noise alone gives ${short(data.floor.training)} and ${short(data.floor.heldOut)}.`;
  return "";
}

/**
 * What might take a run that is near the goal the rest of the way.
 * @param {CurveSettings} s
 * @param {Vector} history
 */
function nextTry(s, history) {
  const steps = history.length - 1;
  const levelledOff = history[steps] > constants.trend.flat * history[Math.floor(0.75 * steps)];
  if (overshoots(s, history)) return "A smaller rate may do it, under More.";
  if (s.decay) return "A smaller penalty may do it, under More.";
  if (steps < stepsOf(s) || levelledOff) return "The error has levelled off: try another seed.";
  if (steps === RULES.curve.steps.max) return "Another seed or method may do it.";
  return "More steps may do it, under More.";
}

/**
 * @param {CurveSettings} s
 * @param {number} mse
 * @param {Vector} history
 * @returns {{solved: boolean, verdict: string}}
 */
function judge(s, mse, history) {
  const changes = [];
  if (s.target !== "wave") changes.push("choose the wave");
  if (s.noise) changes.push("set Noise to 0");
  if (s.every > 1) changes.push("train on every point");
  if (changes.length) return doesNotCount(changes);

  if (mse < GOAL.error) {
    const solved = s.width <= GOAL.width;
    const under = `Under ${GOAL.error} with ${count(s.width, "neuron")}.`;
    return { solved, verdict: solved ? under : `${under} Can you do it with fewer?` };
  }
  const near = mse < 2 * GOAL.error;
  return { solved: false, verdict: near ? `Nearly: ${short(mse, 5)}. ${nextTry(s, history)}` : "" };
}

/**
 * @param {CurveSettings} s
 * @param {CurveData} data
 * @param {Result} result
 * @param {boolean} done whether training has finished
 * @returns {Reading}
 */
export function read(s, data, { net, history }, done) {
  const mse = errorOn(net, data.training);
  const judgement = judge(s, mse, history);
  if (s.target === "drawn" && !s.drawing.length) {
    const text = "Draw a curve: drag sideways across the picture, or focus it and use the arrow keys.";
    return { text, mse, ...judgement };
  }

  const taken = history.length - 1;
  let steps = count(taken, "step");
  if (done && taken < stepsOf(s)) {
    steps = `${taken.toLocaleString("en")} of ${count(stepsOf(s), "step")} (then no step helped)`;
  }
  let errors = short(mse);
  if (data.heldOut.y.length) {
    errors += ` on the training points, ${short(errorOn(net, data.heldOut))} on held-out points`;
  }
  const text = `${count(s.width, "neuron")}, ${steps}. Mean squared error ${errors}.`;
  return { text: `${text} ${remark(s, data, history)}`.trim(), mse, ...judgement };
}
