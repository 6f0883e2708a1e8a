// The loss during training, on log axes: most of the change comes early.

import constants from "../../../constants.json" with { type: "json" };
import { extent, linspace } from "../engine/vectors.js";
import { short } from "./dom.js";
import { PALETTE } from "./plot.js";

export const TRAINING_PEN = { colour: PALETTE.network, width: 2 };
export const HELD_OUT_PEN = { colour: PALETTE.class0, width: 2, dash: [5, 2] };

const MOST_POINTS = 240; // of a long history, only about this many are drawn
const TURN = 1.1; // a held-out error has turned if it ends this many times above its lowest
const ROUNDING = 1e-20; // a rise in the loss as small as this is no rise

/**
 * A step's place on the axis.
 * @param {number} step
 */
export function placeOfStep(step) {
  return Math.log10(step + 1);
}

/**
 * The step that is nearest to a place on the axis.
 * @param {number} place
 */
export function stepAtPlace(place) {
  return Math.round(10 ** place - 1);
}

/**
 * Powers of ten, or every other one if the plot is too narrow for them all.
 * @param {Plot} plot
 * @param {number} steps
 */
function stepTicks(plot, steps) {
  const crowded = steps >= 1000 && plot.width <= 220 * plot.em;
  if (crowded) return steps < 10000 ? [10, 1000] : [0, 100, 10000];
  return [0, 10, 100, 1000, 10000].filter((step) => step <= steps);
}

/** @param {number} power of ten */
function errorText(power) {
  if (Number.isInteger(power) && Math.abs(power) > 3) return `1e${short(power)}`;
  return short(10 ** power);
}

/**
 * An axis of whole powers of ten that holds everything.
 * @param {number[]} powers
 */
function wholeAxis(powers) {
  const [low, high] = powers.length ? extent(powers) : [-2, 0];
  const range = [Math.floor(low - 0.1), Math.ceil(high + 0.1)];
  return { range, ticks: range };
}

/**
 * An axis that shows the held-out error's turn. The training error may fall by sixteen powers of ten,
 * which would flatten that turn, so it is left to run off the bottom.
 * @param {number[]} powers of the held-out error, from its lowest point on
 */
function closeAxis(powers) {
  const [low, high] = extent(powers);
  const range = [low - 0.5, high + 0.25];
  if (high - low > 1) return wholeAxis(range);
  const ticks = [];
  for (let power = Math.floor(range[0]); power <= range[1]; power++) {
    ticks.push(power, power + Math.log10(3));
  }
  return { range, ticks: ticks.filter((tick) => tick >= range[0] && tick <= range[1]) };
}

/**
 * @param {Plot} plot
 * @param {Vector} history
 * @param {number} steps the whole run's length
 * @param {number} scale turns the loss into the mean squared error
 * @param {object} [extras]
 * @param {number} [extras.marked] a step to mark
 * @param {number[][]} [extras.heldOut] pairs of step and held-out error
 * @param {boolean} [extras.showTurn] whether to close in on a held-out error that turns back up
 */
export function drawLoss(plot, history, steps, scale, { marked, heldOut = [], showTurn = false } = {}) {
  const unit = scale || 1;
  /** @param {number} error */
  const powerOf = (error) => Math.log10(Math.max(error, 1e-16 * unit));
  /** @param {number} step */
  const trainingAt = (step) => powerOf(unit * history[step]);

  const sampled = linspace(0, placeOfStep(history.length - 1), MOST_POINTS).map(stepAtPlace);
  const shown = sampled.filter((step) => Number.isFinite(history[step]));
  const training = shown.map(trainingAt);
  const measured = heldOut.filter((pair) => Number.isFinite(pair[1]));
  const heldPlaces = measured.map((pair) => placeOfStep(pair[0]));
  const held = measured.map((pair) => powerOf(pair[1]));

  const lowest = held.indexOf(Math.min(...held));
  const rise = held[held.length - 1] - held[lowest];
  // An error that rises along with the training error is overshooting, and not overfitting.
  const learned = training[training.length - 1] < training[0];
  const turned = showTurn && learned && rise > Math.log10(TURN);
  const axis = turned ? closeAxis(held.slice(lowest)) : wholeAxis([...training, ...held]);

  plot.begin([0, placeOfStep(Math.max(steps, 1))], axis.range);
  plot.line(shown.map(placeOfStep), training, TRAINING_PEN);
  plot.line(heldPlaces, held, HELD_OUT_PEN);
  if (turned) plot.dots([heldPlaces[lowest]], [held[lowest]], 4, HELD_OUT_PEN);
  if (marked !== undefined) plot.dots([placeOfStep(marked)], [trainingAt(marked)], 4.5, {});
  plot.end({
    x: stepTicks(plot, steps).map(placeOfStep),
    y: axis.ticks,
    xText: (place) => short(stepAtPlace(place)),
    yText: errorText,
  });
}

/**
 * Whether the loss ends above its start, or rises at any step of its last tenth.
 * The twin of `swings` in fitting/diagnosis.py.
 * @param {Vector} history
 */
export function swings(history) {
  /**
   * @param {number} from
   * @param {number} to
   */
  const rose = (from, to) => to > constants.trend.rise * from + ROUNDING;
  const late = history.slice(-2 - Math.floor(history.length / 10));
  if (rose(history[0], history[history.length - 1])) return true;
  return late.some((loss, i) => i > 0 && rose(late[i - 1], loss));
}

/**
 * Whether the loss was ever many times its start. The twin of `soars` in fitting/diagnosis.py.
 * @param {Vector} history
 */
export function soars(history) {
  const highest = extent(history)[1];
  return highest > constants.trend.soar * history[0] + ROUNDING;
}
