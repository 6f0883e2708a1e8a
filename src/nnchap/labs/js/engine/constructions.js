// ReLU networks written down by hand: the twin of constructions.py.

import constants from "../../../constants.json" with { type: "json" };
import { evaluate, layersOf, network } from "./network.js";
import { linspace } from "./vectors.js";

/** @typedef {{slope: number, intercept: number}} Line */

/**
 * A part of the x axis within which every neuron of a layer is a straight line.
 * @typedef {{from: number, to: number, lines: Line[]}} Stretch
 */

const TRACE = constants.deep.trace; // a piece or a turn this small is what training left of a spare kink
const STRAIGHT = 1e-10; // a turn this small is rounding, between points that are in line
const OFF = { slope: 0, intercept: 0 };

/**
 * The network that is flat up to the first point, and joins it to the rest by straight lines.
 * @param {number[]} knots from left to right
 * @param {number[]} heights
 */
export function joined(knots, heights) {
  if (knots.length < 2) return network([[[0, heights[0]]]], "relu");
  const hinges = [];
  const turns = [];
  let slopeBefore = 0;
  for (let j = 0; j < knots.length - 1; j++) {
    const slope = (heights[j + 1] - heights[j]) / (knots[j + 1] - knots[j]);
    const turn = slope - slopeBefore;
    hinges.push([1, -knots[j]]);
    turns.push(Math.abs(turn) < STRAIGHT ? 0 : turn);
    slopeBefore = slope;
  }
  const output = [...turns, heights[0]];
  return network([hinges, [output]], "relu");
}

/**
 * The network that joins evenly spaced points of f, from a to b.
 * @param {(x: number) => number} f
 * @param {number} a
 * @param {number} b
 * @param {number} width
 */
export function interpolant(f, a, b, width) {
  const knots = linspace(a, b, width + 1);
  return joined(knots, knots.map(f));
}

/**
 * The tent 2 relu(x) − 4 relu(x − ½), applied once by each layer.
 * @param {number} depth
 */
export function sawtooth(depth) {
  const first = [
    [1, 0],
    [1, -0.5],
  ];
  const later = [
    [2, -4, 0],
    [2, -4, -0.5],
  ];
  const output = [[2, -4, 0]];
  return network([first, ...Array(depth - 1).fill(later), output], "relu");
}

/**
 * One hidden layer that traces the sawtooth from the left, a piece for each neuron.
 * @param {number} depth
 */
export function shallowCopy(depth) {
  const deep = sawtooth(depth);
  const neurons = 2 * depth;
  const reach = neurons / 2 ** depth;
  return interpolant((x) => evaluate(deep, [x]).output[0], 0, reach, neurons);
}

/**
 * The number of linear pieces on [0, 1], from the weights. It counts as Python does for a network
 * from fit_deep, with y on [0, 1] too. The lab's hand-built networks have nothing as small as TRACE.
 * @param {Network} net
 */
export function countPieces(net) {
  const wide = stretches(net).filter(({ from, to }) => to - from > TRACE);
  const slopes = wide.map(({ lines }) => lines[0].slope);
  let pieces = 1;
  for (let p = 1; p < slopes.length; p++) {
    if (Math.abs(slopes[p] - slopes[p - 1]) > TRACE) pieces++;
  }
  return pieces;
}

/**
 * Cuts [0, 1] wherever a neuron switches. Each stretch ends with the output as its only line.
 * @param {Network} net
 */
function stretches(net) {
  const layers = layersOf(net);
  /** @type {Stretch[]} */
  let all = [{ from: 0, to: 1, lines: [{ slope: 1, intercept: 0 }] }];
  for (const [k, rows] of layers.entries()) {
    for (const stretch of all) {
      const inputs = stretch.lines;
      stretch.lines = rows.map((row) => weightedSum(row, inputs));
    }
    const hidden = k < layers.length - 1;
    if (hidden) all = all.flatMap(rectified);
  }
  return all;
}

/**
 * @param {Float64Array} row weights and then the bias
 * @param {Line[]} inputs
 * @returns {Line}
 */
function weightedSum(row, inputs) {
  const line = { slope: 0, intercept: row[inputs.length] };
  for (const [i, input] of inputs.entries()) {
    line.slope += row[i] * input.slope;
    line.intercept += row[i] * input.intercept;
  }
  return line;
}

/**
 * Applies the ReLU, which parts a stretch where its lines cross 0.
 * @param {Stretch} stretch
 * @returns {Stretch[]}
 */
function rectified({ from, to, lines }) {
  const crossings = lines.map(({ slope, intercept }) => -intercept / slope);
  const kinks = crossings.filter((x) => from < x && x < to).sort((u, v) => u - v);
  const knots = [from, ...kinks, to];
  const parts = [];
  for (let p = 1; p < knots.length; p++) {
    const middle = (knots[p - 1] + knots[p]) / 2;
    const outputs = lines.map((line) => (line.slope * middle + line.intercept > 0 ? line : OFF));
    parts.push({ from: knots[p - 1], to: knots[p], lines: outputs });
  }
  return parts;
}
