// The curve lab's targets, noise, held-out points and task.

import constants from "../../../constants.json" with { type: "json" };
import { curveTask } from "../engine/recipes.js";
import { Stream } from "../engine/stream.js";
import { spread } from "../engine/units.js";
import { linspace, meanSquare, moments } from "../engine/vectors.js";

/** @typedef {{x: number[], y: number[]}} Points */
/**
 * @typedef {object} CurveData
 * @property {Points} target with no noise
 * @property {Data} training
 * @property {Data} heldOut
 * @property {{training: number, heldOut: number}} floor the target's own error, which is all noise
 */

export const wave = (/** @type {number} */ x) => Math.sin(3 * x) + 0.4 * Math.cos(7 * x);
/** @type {Record<string, ((x: number) => number) | undefined>} */
export const PRESETS = { wave, jump: Math.sign, kink: Math.abs, spike: (x) => 1 / (1 + 25 * x * x) };

const { domain, points, drawn } = constants.samples;
export const DRAWN_X = linspace(domain[0], domain[1], drawn);

/**
 * The drawing's height at each x. It is 0 where nothing has been drawn.
 * @param {CurveSettings} s
 */
export function heights(s) {
  return DRAWN_X.map((_, i) => s.drawing[i]?.[0] ?? 0);
}

/**
 * @param {CurveSettings} s
 * @returns {Points}
 */
function targetOf(s) {
  const preset = PRESETS[s.target];
  if (preset) {
    const x = linspace(domain[0], domain[1], points);
    return { x, y: x.map(preset) };
  }
  if (s.target === "drawn") return { x: DRAWN_X, y: heights(s) };
  return { x: s.points.map((row) => row[0]), y: s.points.map((row) => row[1]) };
}

/**
 * @param {Points} all
 * @param {(index: number) => boolean} keep
 * @returns {Data}
 */
function subset({ x, y }, keep) {
  return { X: [x.filter((_, i) => keep(i))], y: y.filter((_, i) => keep(i)) };
}

/**
 * The held-out points are those that training skips.
 * If it skips none, they are fresh noisy readings at the same x.
 * @param {CurveSettings} s
 * @returns {CurveData}
 */
export function dataOf(s) {
  const target = targetOf(s);
  const stream = new Stream(0);
  const sd = s.noise * moments(target.y)[1];
  function noisyReading() {
    const noise = stream.normal(target.x.length, sd);
    return { x: target.x, y: target.y.map((value, i) => value + noise[i]) };
  }
  /** @param {number} i */
  const isTraining = (i) => i % s.every === 0;
  /** @param {number} i */
  const isHeldOut = (i) => (s.every > 1 ? !isTraining(i) : s.noise > 0);

  const training = subset(noisyReading(), isTraining);
  const heldOut = subset(noisyReading(), isHeldOut);
  const floor = {
    training: meanSquare(training.y, subset(target, isTraining).y),
    heldOut: meanSquare(heldOut.y, subset(target, isHeldOut).y),
  };
  return { target, training, heldOut, floor };
}

/**
 * What turns a run's history, which is in training units, into mean squared errors in the data's.
 * @param {CurveData} data
 */
export function errorScale(data) {
  const sd = moments(data.training.y)[1];
  return 2 * sd ** 2;
}

/** @param {CurveSettings} s */
export function stepsOf(s) {
  return s.steps ?? constants.curve.steps[s.method];
}

/**
 * @param {CurveSettings} s
 * @returns {Task[]}
 */
export function tasks(s) {
  const { training, heldOut } = dataOf(s);
  if (s.target === "data" && !s.points.length) {
    throw new RangeError("Your data come from a notebook: CurveLab(x, y). Choose another target.");
  }
  const span = spread(training.X[0]);
  if (!span) {
    throw new RangeError("Training needs at least two different values of x. Train on more of the points.");
  }
  if (span < constants.smallest) throw new RangeError(`The values of x span only ${span}. Rescale them.`);

  const { width, seed, activation, init } = s;
  const optimiser = { method: s.method, steps: stepsOf(s), rate: s.learning_rate, decay: s.decay };
  const task = curveTask(training.X[0], training.y, { width, seed, activation, init }, optimiser);
  if (heldOut.y.length) task.heldOut = heldOut;
  return [task];
}
