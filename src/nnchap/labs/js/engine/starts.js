// Random networks to start from: the twin of starts.py, draw for draw.

import { network } from "./network.js";
import { dot, extent } from "./vectors.js";

/** @import { Stream } from "./stream.js" */

/**
 * Finishes a network with an output neuron that has small weights and no bias.
 * @param {number[][][]} hidden
 * @param {string} activation
 * @param {Stream} stream
 */
function withOutput(hidden, activation, stream) {
  const width = hidden[hidden.length - 1].length;
  const output = [...stream.normal(width, 0.3), 0];
  return network([...hidden, [output]], activation);
}

/**
 * @param {number} inputs
 * @param {number} width
 * @param {Stream} stream
 */
export function classifierStart(inputs, width, stream) {
  // The weights are drawn one input at a time, as R fills a matrix.
  const columns = Array.from({ length: inputs }, () => stream.normal(width, 1.5));
  const biases = stream.normal(width, 0.5);
  const hidden = biases.map((bias, j) => [...columns.map((column) => column[j]), bias]);
  const output = [...stream.normal(width, 1.5), ...stream.normal(1, 0.5)];
  return network([hidden, [output]], "sigmoid", "sigmoid");
}

/** @typedef {(x: Float64Array, width: number, activation: string, stream: Stream) => Network} CurveStart */

/**
 * Every hidden weight and bias is a standard normal draw.
 * @type {CurveStart}
 */
function normalStart(_x, width, activation, stream) {
  const weights = stream.normal(width);
  const biases = stream.normal(width);
  const hidden = weights.map((weight, j) => [weight, biases[j]]);
  return withOutput([hidden], activation, stream);
}

/**
 * Each neuron bends within its own share of the data, and faces a random way.
 * @type {CurveStart}
 */
function spreadStart(x, width, activation, stream) {
  const [low, high] = extent(x);
  const bounded = activation === "tanh" || activation === "sigmoid";
  const size = bounded ? Math.min(0.35 * width, 6) : Math.min(1, 5 / width ** 0.5);
  const weights = stream.uniform(width).map((u) => (u < 0.5 ? -size : size));
  const centres = stream.uniform(width).map((u, j) => low + ((high - low) * (j + u)) / width);
  const hidden = weights.map((weight, j) => [weight, -weight * centres[j]]);
  return withOutput([hidden], activation, stream);
}

/** @type {Record<string, CurveStart>} */
export const CURVE_STARTS = { normal: normalStart, spread: spreadStart };

/**
 * Layers of ReLU neurons, each of which has its kink inside the data.
 * @param {Float64Array} x
 * @param {number} width
 * @param {number} depth
 * @param {Stream} stream
 */
export function deepStart(x, width, depth, stream) {
  const layers = [];
  let points = Array.from(x, (value) => [value]); // the next layer's inputs, at each point
  for (let k = 0; k < depth; k++) {
    const inputs = points[0].length;
    const W = Array.from({ length: width }, () => stream.normal(inputs, (2 / inputs) ** 0.5));
    const b = W.map((w) => {
      const [low, high] = extent(points.map((h) => dot(w, h)));
      const kink = low + (high - low) * stream.next();
      return -kink;
    });
    layers.push(W.map((w, j) => [...w, b[j]]));
    points = points.map((h) => W.map((w, j) => Math.max(dot(w, h) + b[j], 0)));
  }
  return withOutput(layers, "relu", stream);
}
