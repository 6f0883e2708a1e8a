// Changes of units, for data and for the networks that read them: the twin of fitting/units.py.

import constants from "../../../constants.json" with { type: "json" };
import { layersOf } from "./network.js";
import { extent, moments } from "./vectors.js";

/**
 * A value in the data is origin + size × the value in training. A constant column has size 0.
 * @typedef {{origin: number, size: number}} Unit
 */

/** @typedef {{X: Unit[], y: Unit}} Units */

/** @type {Unit} */
export const UNCHANGED = { origin: 0, size: 1 };

/**
 * A column's range, or 0 if it is constant up to rounding: `spreads` in _arrays.py.
 * @param {Vector} column
 */
export function spread(column) {
  const [least, most] = extent(column);
  const range = most - least;
  const largest = Math.max(-least, most);
  const exact = largest < 2 ** 53 && column.every(Number.isInteger);
  const rounding = exact ? 0 : constants.rounding * largest;
  if (range <= rounding / 100) return 0;
  if (range > 100 * rounding) return range;
  // In between, the number of different values decides, since rounding makes only a few.
  const fewValues = new Set(column).size <= Math.min(20, column.length / 2);
  return fewValues ? 0 : range;
}

/**
 * The unit in which a column runs from low to high.
 * @param {Vector} column
 * @param {number[]} span
 * @returns {Unit}
 */
export function spanning(column, [low, high]) {
  const [least] = extent(column);
  const size = spread(column) / (high - low);
  return { origin: least - low * size, size };
}

/**
 * The unit in which a column has mean 0 and standard deviation 1.
 * @param {Vector} column
 * @returns {Unit}
 */
export function standard(column) {
  if (spread(column) === 0) return spanning(column, [0, 1]);
  const [origin, size] = moments(column);
  return { origin, size };
}

/**
 * A column in training units. A constant becomes 0.
 * @param {Vector} column
 * @param {Unit} unit
 */
export function scaled(column, { origin, size }) {
  return Float64Array.from(column, (value) => (size ? (value - origin) / size : 0));
}

/**
 * A copy of a network in training units, made to work in the data's.
 * @param {Network} net
 * @param {Units} units
 */
export function toDataUnits(net, { X, y }) {
  const copy = { ...net, theta: net.theta.slice() };
  const layers = layersOf(copy);

  // The first layer takes over the scaling of the inputs.
  for (const row of layers[0]) {
    const bias = row.length - 1;
    for (const [i, { origin, size }] of X.entries()) {
      if (size === 0) {
        row[i] = 0;
      } else {
        row[bias] -= (row[i] * origin) / size;
        row[i] /= size;
      }
    }
  }

  // The output neuron undoes the scaling of y.
  const output = layers[layers.length - 1][0];
  for (let i = 0; i < output.length; i++) output[i] *= y.size;
  output[output.length - 1] += y.origin;
  return copy;
}
