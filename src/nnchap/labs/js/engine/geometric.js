// The curve recipe's gradient, for a 1-m-1 tanh network on evenly spaced points.
//
// tanh z = 1 − 2 / (exp(2z) + 1). From one point to the next z rises by the same amount, so exp(2z) is
// a geometric sequence, and each tanh costs a product and a quotient.

import { addScaled, dot, mean } from "./vectors.js";

/** @import { Network } from "./network.js" */

const LARGEST_Z = 300; // exp(2z) overflows at 355

/**
 * A function that fills `gradient` and returns the sum of squared errors, as Pass would. It returns
 * null if the weights would overflow. For any other network or points there is no such function.
 * @param {Network} net
 * @param {Float64Array} x
 * @param {Float64Array} y
 * @param {Float64Array} gradient
 */
export function geometricGradient({ sizes, activation, output, theta }, x, y, gradient) {
  const n = x.length;
  const m = sizes[1];
  const span = x[n - 1] - x[0];
  const gap = span / (n - 1);
  const even = x.every((value, p) => Math.abs(x[0] + p * gap - value) <= 1e-15 * Math.abs(span));
  const curve = sizes.length === 3 && sizes[0] === 1 && activation === "tanh" && output === "identity";
  if (!even || !curve) return null;

  const hidden = Array.from({ length: m }, () => new Float64Array(n));
  const error = new Float64Array(n);

  // Neuron j has its weight at 2j, its bias at 2j + 1 and its output weight at 2m + j.
  return () => {
    error.fill(theta[3 * m]);
    addScaled(error, -1, y);
    for (let j = 0; j < m; j++) {
      const w = theta[2 * j];
      const firstZ = w * x[0] + theta[2 * j + 1];
      if (Math.abs(firstZ) + Math.abs(w * span) > LARGEST_Z) return null;
      forward(Math.exp(2 * firstZ), Math.exp(2 * w * gap), theta[2 * m + j], hidden[j], error);
    }
    for (let j = 0; j < m; j++) {
      const { byWeight, byBias, byOutputWeight } = backward(hidden[j], x, error);
      gradient[2 * j] = theta[2 * m + j] * byWeight;
      gradient[2 * j + 1] = theta[2 * m + j] * byBias;
      gradient[2 * m + j] = byOutputWeight;
    }
    gradient[3 * m] = n * mean(error);
    return dot(error, error);
  };
}

/**
 * Fills h with one neuron's values, and adds v times them to the errors.
 * @param {number} first exp(2z) at the first point
 * @param {number} ratio
 * @param {number} v
 * @param {Float64Array} h
 * @param {Float64Array} error
 */
function forward(first, ratio, v, h, error) {
  let power = first;
  for (let p = 0; p < h.length; p++) {
    const value = 1 - 2 / (power + 1);
    h[p] = value;
    error[p] += v * value;
    power *= ratio;
  }
}

/**
 * One neuron's derivatives, summed over the points. The first two still lack its output weight.
 * @param {Float64Array} h
 * @param {Float64Array} x
 * @param {Float64Array} error
 */
function backward(h, x, error) {
  let byWeight = 0;
  let byBias = 0;
  let byOutputWeight = 0;
  for (let p = 0; p < h.length; p++) {
    const eh = error[p] * h[p];
    const delta = error[p] - eh * h[p]; // the error times the slope of tanh, 1 − h²
    byWeight += delta * x[p];
    byBias += delta;
    byOutputWeight += eh;
  }
  return { byWeight, byBias, byOutputWeight };
}
