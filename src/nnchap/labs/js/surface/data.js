// The surface lab's points and task (the twins of those in surface.py).

import constants from "../../../constants.json" with { type: "json" };
import { evaluate, layersOf, network } from "../engine/network.js";
import { regression } from "../engine/ridge.js";
import { Stream } from "../engine/stream.js";
import { finish } from "../engine/task.js";
import { UNCHANGED } from "../engine/units.js";

/** @typedef {SurfaceSettings["target"]} TargetName */
/** @typedef {Task & {heldOut: Data}} SurfaceTask */

const { points, reach, offset, penalty } = constants.surface;
export const STEPS = constants.surface.steps;
/** The range of both inputs. */
export const SPAN = [-reach, reach];
/** x₁ and x₂ of each point in turn: the training points, and then those that are held out. */
const DRAWS = new Stream(0).uniform(4 * points).map((u) => reach * (2 * u - 1));

/** @type {Record<TargetName, (x1: number, x2: number) => number>} */
const TARGETS = {
  slanted: (x1, x2) => Math.sin(1.6 * x1 + 1.2 * x2) + Math.abs(0.3 * x1 - 0.6 * x2) - 0.5,
  bump: (x1, x2) => 2 * Math.exp(-(x1 ** 2) - x2 ** 2),
  saddle: (x1, x2) => (x1 * x2) / 2,
};

/**
 * @param {TargetName} target
 * @param {Vector[]} X
 */
export function heights(target, [x1, x2]) {
  return Float64Array.from(x1, (x, i) => TARGETS[target](x, x2[i]));
}

/**
 * @param {TargetName} target
 * @param {number} first the number of points to skip
 * @returns {Data}
 */
function sample(target, first) {
  const x1 = Array.from({ length: points }, (_, i) => DRAWS[2 * (first + i)]);
  const x2 = Array.from({ length: points }, (_, i) => DRAWS[2 * (first + i) + 1]);
  return { X: [x1, x2], y: heights(target, [x1, x2]) };
}

/**
 * A neuron's two weights, which make a unit direction, and its bias.
 * @param {Stream} stream
 */
function randomNeuron(stream) {
  const [turn, shift] = stream.uniform(2);
  const angle = 2 * Math.PI * turn;
  return [Math.cos(angle), Math.sin(angle), offset * (2 * shift - 1)];
}

/**
 * Random hidden neurons, and their output weights by least squares.
 * @param {SurfaceSettings} s
 * @param {Data} data
 */
function fixedNetwork({ width, seed, activation }, { X, y }) {
  const stream = new Stream(seed);
  const hidden = Array.from({ length: width }, () => randomNeuron(stream));
  const output = Array(width + 1).fill(0);
  const net = network([hidden, [output]], activation);

  const ones = new Float64Array(points).fill(1); // the input of the bias
  const columns = [...evaluate(net, ...X).h[1], ones];
  const ridge = finish(regression(columns));
  const best = finish(ridge(Float64Array.from(y), penalty * points));
  const outputNeuron = layersOf(net)[1][0];
  outputNeuron.set(best);
  return net;
}

/**
 * The last task, and the settings that it depends on. Every frame of Play asks for it again.
 * @type {{key: string, task: SurfaceTask} | undefined}
 */
let latest;

/**
 * Learning starts from the fixed network, so step 0 is that network.
 * @param {SurfaceSettings} s
 * @returns {SurfaceTask[]}
 */
export function tasks(s) {
  const key = String([s.target, s.width, s.seed, s.activation]);
  if (latest?.key !== key) {
    const data = sample(s.target, 0);
    /** @type {SurfaceTask} */
    const task = {
      start: fixedNetwork(s, data),
      data,
      heldOut: sample(s.target, points),
      units: { X: [UNCHANGED, UNCHANGED], y: UNCHANGED },
      optimiser: { method: "lm", steps: STEPS },
      trail: true,
    };
    latest = { key, task };
  }
  return [latest.task];
}

/**
 * The step on show.
 * @param {SurfaceSettings} s
 */
export function stepOf(s) {
  return s.weights === "learned" ? s.step : 0;
}
