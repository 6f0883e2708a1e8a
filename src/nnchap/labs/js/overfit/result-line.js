// What the overfit lab says about the network at the reader's stop, and about its challenge.

import { doesNotCount } from "../curve/result-line.js";
import { short } from "../ui/dom.js";
import { STEPS } from "./data.js";

/** @import { Errors } from "./data.js" */

const GOAL = 0.18;
const TINY = 1e-12; // the digits of a smaller error differ from one browser to another
const CURE = 0.007; // in the middle of the penalties that reach the goal
const START = /** @type {const} */ ({ width: 30, noise: 0.5, method: "lm", decay: 0, step: STEPS });

/** @type {View<OverfitSettings>["challenges"]} */
export const CHALLENGES = {
  penalty: {
    goal: `Without stopping early, get the held-out error under ${GOAL} by the penalty alone.`,
    start: { ...START, seed: 123 },
  },
};

/**
 * An error, with enough digits to show which side of a goal it is on.
 * @param {number} error
 * @param {number} goal
 */
function besideGoal(error, goal) {
  let digits = 3;
  while (digits < 15 && Number(error.toPrecision(digits)) === goal) digits++;
  return short(error, digits);
}

/**
 * @param {OverfitSettings} s
 * @param {boolean} atEnd
 * @param {number} heldOut the error at the stop
 * @returns {{solved: boolean, verdict: string}}
 */
function judge(s, atEnd, heldOut) {
  const changes = [];
  if (s.width !== START.width) changes.push(`use ${START.width} neurons`);
  if (s.noise !== START.noise) changes.push(`set Noise to ${START.noise}`);
  if (s.method !== START.method) changes.push("choose Levenberg–Marquardt");
  if (!atEnd) changes.push("drag the stop to the end");
  if (changes.length) return doesNotCount(changes);

  if (!s.decay) return { solved: false, verdict: "" };
  const score = `A penalty of ${short(s.decay, 6)} gives ${besideGoal(heldOut, GOAL)}.`;
  if (heldOut < GOAL) return { solved: true, verdict: score };
  const advice = s.decay < CURE ? "It still follows the noise: try more." : "It is too stiff: try less.";
  return { solved: false, verdict: `${score} ${advice}` };
}

/**
 * @param {OverfitSettings} s
 * @param {Errors} errors
 * @param {number} step where the reader stops
 * @param {number} last the run's last step
 * @returns {Reading}
 */
export function read(s, errors, step, last) {
  const error = { training: errors.training[step], heldOut: errors.heldOut[step] };
  const atEnd = step === last;
  const when = atEnd && last < STEPS ? "At the end" : `Step ${step}`;
  const training = error.training < TINY ? "all but 0" : short(error.training);
  const now = `${when}: training error ${training}, held-out error ${short(error.heldOut)}.`;

  let lowest = `The lowest held-out error is ${short(errors.heldOut[errors.best])}, at step ${errors.best}.`;
  if (errors.best === step) lowest = "That is the lowest held-out error of this run.";
  return { text: `${now} ${lowest}`, mse: error.training, ...judge(s, atEnd, error.heldOut) };
}
