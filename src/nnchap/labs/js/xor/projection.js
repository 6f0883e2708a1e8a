// Hidden space on a flat screen.

import { layersOf } from "../engine/network.js";
import { dot, mean } from "../engine/vectors.js";

const POWER_STEPS = 40;

/** @param {number[]} v */
function unit(v) {
  const size = Math.hypot(...v) || 1;
  return v.map((value) => value / size);
}

/**
 * The direction of v, once its part along the unit vector u is removed.
 * @param {number[]} v
 * @param {number[]} u
 */
function across(v, u) {
  const overlap = dot(u, v);
  return unit(v.map((value, j) => value - overlap * u[j]));
}

/** @param {Network} net */
function outputNeuron(net) {
  const row = [...layersOf(net)[1][0]];
  return { weights: row.slice(0, -1), bias: row[row.length - 1] };
}

/**
 * The direction of greatest spread that the output neuron ignores, by power iteration.
 * @param {Network} net
 * @param {Vector[]} h
 */
export function widestDirection(net, h) {
  const u = unit(outputNeuron(net).weights);
  const means = h.map(mean);
  const covariance = h.map((a, i) => h.map((b, j) => dot(a, b) / a.length - means[i] * means[j]));
  const guess = u.map((_, j) => 1 / (j + 1));
  let v = across(guess, u);
  for (let i = 0; i < POWER_STEPS; i++) {
    const stretched = covariance.map((row) => dot(row, v));
    v = across(stretched, u);
  }
  return v;
}

/**
 * The screen's two axes, as directions in hidden space. Up to width 2 they are the neurons' own. Past
 * that, the first follows the output weights, so every point keeps its true side of the line and its true
 * distance from it. The second stays as near to `spread` as a right angle allows.
 * @param {number[]} weights
 * @param {number[]} spread
 */
function axesOf(weights, spread) {
  if (weights.length <= 2) return [0, 1].map((k) => weights.map((_, j) => Number(j === k)));
  const first = unit(weights);
  return [first, across(spread, first)];
}

/**
 * Two coordinates for hidden values, and the output neuron's line in those coordinates.
 * @param {Network} net
 * @param {number[]} spread
 */
export function projection(net, spread) {
  const { weights, bias } = outputNeuron(net);
  const axes = axesOf(weights, spread);

  /**
   * @param {Vector[]} h
   * @param {number[]} axis
   */
  function coordinates(h, axis) {
    return Array.from(h[0], (_, p) => axis.reduce((sum, share, j) => sum + share * h[j][p], 0));
  }
  return {
    line: [dot(axes[0], weights), dot(axes[1], weights), bias],
    flatten: (/** @type {Vector[]} */ h) => axes.map((axis) => coordinates(h, axis)),
  };
}
