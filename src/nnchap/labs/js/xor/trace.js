// One point's way through the network: forward, back, and the gradient step that it asks for.

import constants from "../../../constants.json" with { type: "json" };
import { evaluate, Pass } from "../engine/network.js";

/**
 * @typedef {object} Trace
 * @property {Network} net
 * @property {number} y the point's class
 * @property {number[][]} h the inputs, the hidden values and the output
 * @property {number[][]} delta for the hidden neurons, and for the output
 * @property {number} rate
 * @property {Float64Array} change what the step adds to theta
 * @property {Network} next the network after the step
 * @property {number} after its output at the point
 */

/**
 * @param {Network} net
 * @param {number[]} point x1, x2 and class
 * @param {number} n how many points training shares its rate among
 * @returns {Trace}
 */
export function trace(net, [x1, x2, y], n) {
  const pass = new Pass(net, [[x1], [x2]]);
  const error = pass.forward().map((output) => output - y);
  const gradient = new Float64Array(net.theta.length);
  pass.gradient(error, gradient);

  const rate = constants.classifier.rate / n;
  const change = gradient.map((slope) => -rate * slope);
  const next = { ...net, theta: net.theta.map((weight, q) => weight + change[q]) };
  const after = evaluate(next, [x1], [x2]).output[0];
  const atPoint = (/** @type {Float64Array[]} */ layer) => layer.map((values) => values[0]);
  return { net, y, h: pass.h.map(atPoint), delta: pass.delta.map(atPoint), rate, change, next, after };
}
