// What the neuron lab says about its neuron, and its challenges.

import constants from "../../../constants.json" with { type: "json" };
import { evaluate } from "../engine/network.js";
import { short } from "../ui/dom.js";
import { CORNERS } from "../ui/plane.js";
import { labelsOf, neuronOf, RINGS, sumAt } from "./data.js";
import { handles } from "./handles.js";

const { above: ABOVE, within: WITHIN } = constants.neuron_challenges;
const ON_LINE = 1e-9; // a weighted sum this small is 0 but for rounding
const THROUGH_RING = 0.03; // how far the line may pass from a ring's centre
const TOP_RIGHT = 3; // the place of (1, 1) among the corners
const SPACE = "\u00a0"; // a space at which a line is not broken

/** The outputs at which something changes: an activation's limits and middle, and the goals. */
const LANDMARKS = [-1, 0, 0.5, 1, WITHIN, 1 - WITHIN, ABOVE];

/** @type {View<NeuronSettings>["challenges"]} */
export const CHALLENGES = {
  "two-points": {
    goal:
      "Put the boundary through both rings, (1, 0) and (0, 0.5), " +
      `with a sigmoid output above ${ABOVE} at (1, 1).`,
    start: { gate: "none", activation: "sigmoid" },
  },
  and: {
    goal: `Solve AND with every sigmoid output within ${WITHIN} of its label.`,
    start: { gate: "and", activation: "sigmoid" },
  },
};

/**
 * An output to three decimals, or to as many as six if it would be mistaken for a landmark.
 * @param {number} a
 */
export function outputText(a) {
  let rounded = a;
  for (let decimals = 3; decimals <= 6; decimals++) {
    rounded = Number(a.toFixed(decimals));
    if (!LANDMARKS.includes(rounded)) break;
  }
  return short(rounded, 9);
}

/**
 * @param {NeuronSettings} s
 * @returns {Reading}
 */
export function read(s) {
  const outputs = evaluate(neuronOf(s), ...CORNERS).output;
  const labels = labelsOf(s);
  let text = labels ? gateText(s, labels, outputs) : cornerText(s, outputs[TOP_RIGHT]);
  if (s.w1 === 0 && s.w2 === 0) text += " With no weights there is no line.";
  else if (!handles(s).length) text += " The line is off the plot.";
  return { text, ...judge(s, outputs) };
}

/**
 * The sum is given in full, so that it can be checked against the weights on paper.
 * @param {NeuronSettings} s
 * @param {number} a the output at (1, 1)
 */
function cornerText(s, a) {
  const z = Number(sumAt(s, [1, 1]).toFixed(9));
  return `At (1, 1) the weighted sum is z = ${short(z, 12)}, and the output is a = ${outputText(a)}.`;
}

/**
 * @param {NeuronSettings} s
 * @param {number[]} labels
 * @param {Float64Array} outputs
 */
function gateText(s, labels, outputs) {
  const entries = [];
  let correct = 0;
  for (const [i, label] of labels.entries()) {
    const x1 = CORNERS[0][i];
    const x2 = CORNERS[1][i];
    const predicted = sumAt(s, [x1, x2]) > ON_LINE ? 1 : 0;
    const words = [outputText(outputs[i]), "at", `(${x1},`, `${x2})`];
    if (predicted === label) correct++;
    else words.push("✗");
    entries.push(words.join(SPACE));
  }
  return `${s.gate.toUpperCase()}: ${correct} of 4 points correct. Outputs: ${entries.join(", ")}.`;
}

/**
 * Whether the challenge is met. If a setting rules that out whatever the weights, it says which.
 * @param {NeuronSettings} s
 * @param {Float64Array} outputs
 */
function judge(s, outputs) {
  if (s.activation !== "sigmoid") return { verdict: "Set the activation to sigmoid." };
  if (s.challenge === "and" && s.gate !== "and") return { verdict: "Set the points to AND." };
  const solvesAnd = constants.gates.and.every((label, i) => Math.abs(outputs[i] - label) < WITHIN);
  const size = Math.hypot(s.w1, s.w2);
  const passesRings = RINGS.every((ring) => Math.abs(sumAt(s, ring)) < THROUGH_RING * size);
  const solved = s.challenge === "and" ? solvesAnd : passesRings && outputs[TOP_RIGHT] > ABOVE;
  const verdict = solved ? `The output at (1, 1) is ${outputText(outputs[TOP_RIGHT])}.` : "";
  return { solved, verdict };
}
