// Two ways to lower a loss: the twin of training.py. Each changes the network, records the loss at
// every step, and yields often, so that the worker can abandon it.

import constants from "../../../constants.json" with { type: "json" };
import { geometricGradient } from "./geometric.js";
import { Pass } from "./network.js";
import { regression } from "./ridge.js";
import { addScaled, dot } from "./vectors.js";

/** @import { Network } from "./network.js" */

/**
 * @typedef {object} Optimiser
 * @property {"gd" | "lm"} method
 * @property {number} steps
 * @property {number} [decay] adds decay × |theta|² to the sum of squared errors. The recorded loss
 *   leaves it out.
 * @property {number} [rate] for gradient descent
 * @property {boolean} [sum] for gradient descent: whether the loss sums the errors, not averages them
 */

/**
 * @callback Method
 * @param {Network} net
 * @param {Float64Array[]} X a vector for each input
 * @param {Float64Array} y
 * @param {Optimiser} optimiser
 * @param {(loss: number) => void} record
 * @returns {Generator<void, void>}
 */

const DAMPING = constants.damping;
const EXACT = constants.exact; // a fit is exact when its squared errors are this share of y²
const TIE = constants.tie; // two losses within this share of each other count as equal

/**
 * Fills `error` with output − y, and returns its sum of squares.
 * @param {Pass} pass
 * @param {Float64Array} y
 * @param {Float64Array} error
 */
function squaredError(pass, y, error) {
  error.set(pass.forward());
  addScaled(error, -1, y);
  return dot(error, error);
}

/**
 * A function that returns the network's present sum of squared errors, and fills `gradient` with
 * the gradient of half that sum.
 * @param {Network} net
 * @param {Float64Array[]} X
 * @param {Float64Array} y
 * @param {Float64Array} gradient
 * @returns {() => number}
 */
function backpropagation(net, X, y, gradient) {
  const quick = geometricGradient(net, X[0], y, gradient);
  const pass = new Pass(net, X);
  const error = new Float64Array(y.length);
  const general = () => {
    const squares = squaredError(pass, y, error);
    pass.gradient(error, gradient);
    return squares;
  };
  return () => quick?.() ?? general();
}

/**
 * Steps against the gradient of half the mean (or else the sum) of the squared errors.
 * @type {Method}
 */
function* gradientDescent(net, X, y, optimiser, record) {
  const { steps, rate = constants.curve.rate, decay = 0 } = optimiser;
  const { theta } = net;
  const share = optimiser.sum ? 1 : 1 / y.length;
  const gradient = new Float64Array(theta.length);
  const measure = backpropagation(net, X, y, gradient);

  const first = (share / 2) * measure();
  const limit = constants.blow_up * (1 + first);
  record(first);

  for (let step = 1; step <= steps; step++) {
    yield;
    if (decay) addScaled(gradient, decay, theta);
    addScaled(theta, -rate * share, gradient);
    const loss = (share / 2) * measure();
    record(loss);
    if (Number.isNaN(loss) || loss >= limit) {
      throw new RangeError(
        `Training diverged at step ${step} with learning rate ${rate}: ` +
          "each step overshot the last. Try a smaller rate.",
      );
    }
  }
}

/**
 * Takes damped steps down half the mean squared error, until the fit is exact or none helps. A step
 * is a ridge regression of the errors on the Jacobian. Its own penalty, the damping, grows until the
 * step lowers loss + penalty.
 * @type {Method}
 */
function* levenbergMarquardt(net, X, y, optimiser, record) {
  const { steps, decay = 0 } = optimiser;
  const { theta } = net;
  const n = y.length;
  const pass = new Pass(net, X);
  const J = Array.from(theta, () => new Float64Array(n));
  const error = new Float64Array(n);
  const measure = () => squaredError(pass, y, error) / (2 * n);
  const penalty = () => (decay * dot(theta, theta)) / (2 * n);
  const exact = (EXACT * dot(y, y)) / (2 * n);

  let damping = DAMPING.start;
  let loss = measure();
  record(loss);

  for (let step = 1; step <= steps; step++) {
    let goal = loss + penalty();
    if (goal <= exact) return; // from here on, rounding would decide which steps help
    goal *= decay ? 1 + TIE : 1 - TIE; // nor may it break a tie
    pass.jacobian(J);
    const ridge = yield* regression(J);
    const before = { theta: theta.slice(), error: error.slice() };

    while (damping < DAMPING.most) {
      // The damping pulls towards theta, and the decay towards 0. Together they act as one ridge
      // penalty, which pulls towards a point between the two.
      const strength = damping * n + decay;
      const remaining = before.error.slice();
      if (decay) {
        const pull = theta.map((w) => (decay / strength) * w);
        for (let q = 0; q < J.length; q++) addScaled(remaining, -pull[q], J[q]);
        addScaled(theta, -1, pull);
      }
      const change = yield* ridge(remaining, strength);
      addScaled(theta, -1, change);
      loss = measure();
      if (loss + penalty() < goal) break;
      theta.set(before.theta);
      damping *= DAMPING.up;
    }
    if (damping >= DAMPING.most) return;
    record(loss);
    damping = Math.max(damping / DAMPING.down, DAMPING.least);
  }
}

export const OPTIMISERS = { gd: gradientDescent, lm: levenbergMarquardt };
