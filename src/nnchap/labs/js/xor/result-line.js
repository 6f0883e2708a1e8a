// The XOR lab's result, in the words and by the rules of fitting/diagnosis.py.

import constants from "../../../constants.json" with { type: "json" };
import { evaluate } from "../engine/network.js";
import { mean, meanSquare } from "../engine/vectors.js";
import { count, short } from "../ui/dom.js";
import { soars, swings } from "../ui/loss.js";
import { isByHand } from "./data.js";

const { steps: STEPS, margin: MARGIN } = constants.classifier;
const FEWEST_FOR_RINGS = 3;
const OWN_WEIGHTS = "Only your own weights count, at step 0.";

/**
 * Whether the classes are so mixed that this much error is to be expected: the twin of
 * `_overlap_explains`.
 * @param {Data} points
 * @param {number} mse
 */
function overlapExplains({ X, y }, mse) {
  const n = y.length;
  const labels = [...y];
  let disagree = 0; // how many points differ in class from their nearest neighbours
  let clash = false; // whether one place has both classes
  for (let i = 0; i < n; i++) {
    const distances = labels.map((_, k) => (X[0][i] - X[0][k]) ** 2 + (X[1][i] - X[1][k]) ** 2);
    distances[i] = Infinity;
    const least = Math.min(...distances);
    const neighbours = labels.filter((_, k) => distances[k] <= least * (1 + 1e-9));
    const differ = neighbours.map((label) => Number(label !== y[i]));
    disagree += mean(differ);
    if (least === 0 && differ.includes(1)) clash = true;
  }
  const noisy = clash || (n >= 10 && disagree < 3 * n * mean(y) * (1 - mean(y)));
  return noisy && n * mse <= (disagree + 3 * Math.sqrt(disagree)) / 2;
}

/**
 * How many points are on the right side, and how many of them are also near their labels.
 * @param {Data} points
 * @param {Network} net
 */
function scoreOf({ X, y }, net) {
  const { output } = evaluate(net, ...X);
  const right = y.filter((label, i) => Number(output[i] > 0.5) === label).length;
  const clear = y.filter((label, i) => Math.abs(output[i] - label) < MARGIN).length;
  return { mse: meanSquare(output, y), right, clear, parted: clear === y.length };
}

/** @typedef {ReturnType<typeof scoreOf>} Score */

/**
 * Which network the result is for, unless it is the usual one.
 * @param {XorSettings} s
 */
function opening(s) {
  const step = `step ${s.step.toLocaleString("en")}`;
  if (isByHand(s)) return s.step ? `From your weights, ${step}: ` : "Your weights: ";
  return s.step < STEPS ? `At ${step} of ${STEPS.toLocaleString("en")}: ` : "";
}

/**
 * A hand edit goes back to step 0, and the lab stays there when the points change.
 * @param {XorSettings} s
 * @param {boolean} allRight whether every point is on its own side
 */
function adviceAtStart(s, allRight) {
  if (!isByHand(s)) return "This is before training: press Play to train.";
  if (allRight) return "Larger weights would make it surer.";
  if (s.challenge === "by-hand" && s.data === "xor") return ""; // training would spoil it
  return "Press Play to train them on these points.";
}

/**
 * @param {XorSettings} s
 * @param {Data} points
 * @param {Vector} history
 * @param {Score} score
 */
function advice(s, points, history, { mse, right, parted }) {
  const past = history.slice(0, s.step + 1);
  if (swings(past) || soars(past)) return "The steps overshoot, so the loss swings and depends on rounding.";
  if (parted) return "In hidden space, a line is enough.";
  if (s.step === 0) return adviceAtStart(s, right === points.y.length);
  if (s.challenge === "by-hand") return ""; // no advice on training can meet it
  if (s.step < STEPS || history.length <= STEPS) return "";
  if (overlapExplains(points, mse)) return "The classes overlap, so some errors must remain.";
  const flat = history[STEPS] > constants.trend.flat * history[0.9 * STEPS];
  return `${flat ? "Training stalled" : "Out of steps"}: try another seed or more width.`;
}

/**
 * The verdict on the challenge.
 * @param {XorSettings} s
 * @param {boolean} parted whether every point is near its label
 * @returns {{solved?: boolean, verdict?: string}}
 */
function judge(s, parted) {
  if (s.challenge === "by-hand" && s.step > 0) return { verdict: OWN_WEIGHTS };
  if (s.challenge === "rings" && s.data !== "rings") return { verdict: "Only the rings count." };
  if (!parted) {
    if (!s.points.length) return {};
    return { verdict: 'The points that you added count too, until you press "Clear my points".' };
  }
  if (s.challenge === "by-hand") {
    const fair = s.data === "xor" && !s.dropped.length && isByHand(s);
    if (!fair) return { verdict: OWN_WEIGHTS };
    return { solved: true, verdict: "No training went into this network." };
  }
  if (s.dropped.length) return { verdict: "Every point of the rings counts, so put them all back." };
  if (s.width > FEWEST_FOR_RINGS) return { verdict: "They are parted, but fewer neurons can do it." };
  return { solved: true, verdict: `${count(s.width, "neuron")} fence in the inner ring.` };
}

/**
 * @param {XorSettings} s
 * @param {Data} points
 * @param {Network} net
 * @param {Vector} history
 * @param {string} [aside] takes the place of advice
 * @returns {Reading}
 */
export function read(s, points, net, history, aside) {
  const score = scoreOf(points, net);
  const { mse, right, clear, parted } = score;
  const near = clear < right ? `, ${clear} within ${MARGIN} of the label` : "";
  const sentences = [
    `${opening(s)}${right} of ${count(points.y.length, "point")} classified correctly${near}.`,
    `Mean squared error ${short(mse)}.`,
    aside ?? advice(s, points, history, score),
  ];
  return { text: sentences.join(" "), mse, ...judge(s, parted) };
}
