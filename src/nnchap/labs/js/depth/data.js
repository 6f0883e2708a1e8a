// The depth lab's points and tasks.

import constants from "../../../constants.json" with { type: "json" };
import { sawtooth } from "../engine/constructions.js";
import { evaluate } from "../engine/network.js";
import { deepTask } from "../engine/recipes.js";
import { linspace } from "../engine/vectors.js";

/**
 * The number of neurons in each layer of the deep network.
 * @param {DepthSettings} s
 */
export function widthOf(s) {
  return s.weights === "built" ? 2 : s.width;
}

/**
 * Points on the sawtooth, several to each piece.
 * @param {number} depth
 */
export function samples(depth) {
  const { points, per_piece } = constants.samples;
  const x = linspace(0, 1, Math.max(points, per_piece * 2 ** depth));
  return { x, y: evaluate(sawtooth(depth), x).output };
}

/**
 * The deep network, and a shallow one with as many neurons.
 * @param {DepthSettings} s
 */
export function tasks({ weights, depth, width, seed }) {
  if (weights === "built") return [];
  const { x, y } = samples(depth);
  return [deepTask(x, y, width, depth, seed), deepTask(x, y, width * depth, 1, seed)];
}
