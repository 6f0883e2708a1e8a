// The XOR lab's points (the twins of those in datasets.py) and its task.

import constants from "../../../constants.json" with { type: "json" };
import { layersOf } from "../engine/network.js";
import { classifierTask } from "../engine/recipes.js";
import { clamp } from "../engine/vectors.js";
import { RULES } from "../ui/settings.js";

/**
 * n points of one class, `turn` radians apart on a circle.
 * @param {number} n
 * @param {number} turn
 * @param {number} radius
 * @param {number[]} centre
 * @param {number} label
 */
function arc(n, turn, radius, [x, y], label) {
  return Array.from({ length: n }, (_, i) => [
    x + radius * Math.cos(turn * i),
    y + radius * Math.sin(turn * i),
    label,
  ]);
}

/**
 * Rows of x1, x2 and class.
 * @type {Record<XorSettings["data"], number[][]>}
 */
const SETS = {
  xor: constants.gates.xor.map((label, i) => [Math.floor(i / 2), i % 2, label]),
  rings: [...arc(24, Math.PI / 12, 0.7, [0.5, 0.5], 0), ...arc(12, Math.PI / 6, 0.25, [0.5, 0.5], 1)],
  moons: [...arc(16, Math.PI / 15, 0.5, [0.25, 0.4], 0), ...arc(16, Math.PI / 15, -0.5, [0.75, 0.6], 1)],
  own: [],
};

/**
 * The numbers of the chosen set's points that the reader has left in place.
 * @param {XorSettings} s
 */
export function keptOf(s) {
  const dropped = s.dropped.flat();
  return [...SETS[s.data].keys()].filter((i) => !dropped.includes(i));
}

/**
 * Those points, and then the reader's own.
 * @param {XorSettings} s
 */
export function rowsOf(s) {
  return [...keptOf(s).map((i) => SETS[s.data][i]), ...s.points];
}

/** @param {XorSettings} s */
export function dataOf(s) {
  const rows = rowsOf(s);
  const column = (/** @type {number} */ k) => rows.map((row) => row[k]);
  return { X: [column(0), column(1)], y: column(2) };
}

/**
 * The index of the point that Follow shows.
 * @param {XorSettings} s
 */
export function followedOf(s) {
  return Math.max(0, Math.min(s.follow, rowsOf(s).length) - 1);
}

/** @param {XorSettings} s */
export function isByHand(s) {
  return s.neurons.length > 0 || s.output_bias !== null;
}

/**
 * The settings that make a network the start of training.
 * @param {Network} net
 */
export function byHand(net) {
  const { min = 0, max = 0 } = RULES.xor.neurons;
  const theta = net.theta.map((weight) => clamp(weight, min, max));
  const [hidden, [output]] = layersOf({ ...net, theta });
  return {
    neurons: hidden.map((row, j) => [...row, output[j]]),
    output_bias: output[hidden.length],
    step: 0,
  };
}

/**
 * The same for weights that training has touched, which ends the challenge that forbids training.
 * @param {Network} net
 * @param {XorSettings} s
 * @returns {Partial<XorSettings>}
 */
export function fromTraining(net, s) {
  return { ...byHand(net), challenge: s.challenge === "by-hand" ? "none" : s.challenge };
}

/**
 * The seed gives the start, and what is set by hand then takes its place.
 * @param {XorSettings} s
 */
export function taskOf(s) {
  const task = classifierTask(dataOf(s), s.width, s.seed);
  const [hidden, [output]] = layersOf(task.start);
  for (const [j, neuron] of s.neurons.slice(0, s.width).entries()) {
    const [w1, w2, bias, weightOut] = neuron;
    hidden[j].set([w1, w2, bias]);
    output[j] = weightOut;
  }
  if (s.output_bias !== null) output[s.width] = s.output_bias;
  return { ...task, trail: true };
}

/** @param {XorSettings} s */
export function tasks(s) {
  if (!rowsOf(s).length) {
    throw new RangeError("There are no points yet. Tap the input space to add some of each class.");
  }
  return [taskOf(s)];
}
