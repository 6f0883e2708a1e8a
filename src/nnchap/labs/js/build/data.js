// The build lab's targets, score and rivals.

import constants from "../../../constants.json" with { type: "json" };
import { wave } from "../curve/data.js";
import { evaluate } from "../engine/network.js";
import { curveTask } from "../engine/recipes.js";
import { clamp, extent, linspace } from "../engine/vectors.js";
import { handlesOf, knotsOf, LEFT, RIGHT } from "./handles.js";

/** @typedef {{f: (x: number) => number, curvature?: number}} Target `curvature` limits the size of any f″ */
/**
 * The worst error.
 * @typedef {object} Miss
 * @property {number} size
 * @property {number} x the first place where it occurs
 * @property {number} output the network's height there
 */

/** @type {Record<BuildSettings["target"], Target>} */
export const TARGETS = {
  ramp: { f: (x) => clamp(x + 1, 0, 1) },
  bump: { f: (x) => Math.max(0, 1 - Math.abs(x)) },
  wave: { f: wave, curvature: 3 ** 2 + 0.4 * 7 ** 2 },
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
