// The build lab's challenges, and its result in words.

import { subscript } from "../diagram/words.js";
import { interpolant } from "../engine/constructions.js";
import { count, short } from "../ui/dom.js";
import { TARGETS, widthOf, worstMiss } from "./data.js";
import { NONE } from "./editor.js";
import { LEFT, RIGHT, rounded } from "./handles.js";

/** @import { Miss } from "./data.js" */
/** @import { Drawing } from "./pictures.js" */
/** @typedef {BuildSettings["target"]} TargetName */
/** @typedef {{net?: Network, text: string}} Rival */
/**
 * A challenge, which has the name of its target.
 * @typedef {object} Stage
 * @property {number} error the worst that is allowed
 * @property {number} neurons the most that are allowed
 * @property {string} lesson
 * @property {TargetName} [next]
 */

/** @type {Record<TargetName, Stage>} */
const STAGES = {
  ramp: { error: 0.1, neurons: 2, lesson: "One neuron turns the line up, and one levels it.", next: "bump" },
  bump: { error: 0.1, neurons: 3, lesson: "The third neuron cancels the slope of the others.", next: "wave" },
  wave: { error: 0.25, neurons: 10, lesson: "Now compare yours with joining the dots, and with training." },
};

/**
 * A challenge keeps the reader's hinges, so that each builds on the last.
 * @param {TargetName} target
 */
function challenge(target) {
  const { error, neurons } = STAGES[target];
  const goal = `Make the ${target} with at most ${neurons} neurons, and a worst error of ${error} or less.`;
  return { goal, start: { target } };
}

export const CHALLENGES = { ramp: challenge("ramp"), bump: challenge("bump"), wave: challenge("wave") };

/** @param {BuildSettings} s */
export function stageOf(s) {
  return s.challenge === s.target ? STAGES[s.target] : undefined;
}

/**
 * @param {BuildSettings} s
 * @param {{net: Network, diverged?: boolean} | undefined} trained
 * @param {boolean} done
 * @returns {Rival}
 */
export function rivalOf(s, trained, done) {
  /** @param {Network} net */
  const score = (net) => short(worstMiss(net, TARGETS[s.target]).size);
  if (s.compare === "none") return { text: "" };
  if (widthOf(s) === 0) return { text: "Add a neuron to compare." };
  if (s.compare === "dots") {
    const { f, curvature } = TARGETS[s.target];
    const net = interpolant(f, LEFT, RIGHT, widthOf(s));
    const text = `Joining the dots (blue): ${score(net)}`;
    if (!curvature) return { net, text: `${text}. With corners, the f″ bound does not apply.` };
    const spacing = (RIGHT - LEFT) / widthOf(s);
    return { net, text: `${text}, under its bound of ${short((curvature * spacing ** 2) / 8)}.` };
  }
  if (trained?.diverged) return { text: "Training diverged. Try another seed." };
  if (!trained || !done) return { net: trained?.net, text: "Training (blue)…" };
  const { net } = trained;
  return { net, text: `Training (blue) has worst error ${score(net)}, though it aims at the mean.` };
}

/**
 * @param {Stage} stage
 * @param {number} width
 * @param {Miss} miss
 */
function judge(stage, width, miss) {
  // The challenge is judged on the number that the reader sees.
  const shown = Number(miss.size.toPrecision(3));
  if (shown > stage.error) {
    return { solved: false, advice: `Aim for ${stage.error}, with at most ${stage.neurons} neurons.` };
  }
  if (width > stage.neurons) {
    return { solved: false, advice: `Close enough. Now do it with ${stage.neurons} neurons.` };
  }
  const next = stage.next ? ` Next is the ${stage.next}.` : "";
  return { solved: true, advice: stage.lesson + next };
}

/**
 * @param {BuildSettings} s
 * @param {Miss} miss
 * @param {Rival} rival
 * @returns {Reading}
 */
export function read(s, miss, rival) {
  const stage = stageOf(s);
  const width = widthOf(s);
  const where = miss.size > 0 ? `, at x = ${short(rounded(miss.x, 2))}` : "";
  const score = `${count(width, "neuron")}. Worst error ${short(miss.size)}${where}.`;
  const { solved, advice } = stage ? judge(stage, width, miss) : { solved: false, advice: "" };
  const wrongTarget = s.challenge !== "none" && !stage;
  return {
    text: `${score} ${rival.text || advice}`.trim(),
    solved,
    verdict: wrongTarget ? `Set Target to the ${s.challenge}.` : "",
    ready: true,
  };
}

/**
 * The line above the main picture.
 * @param {Drawing} drawing
 * @param {boolean} keyboard whether the keyboard is on the picture
 */
export function caption({ handles, weights, picked, lit }, keyboard) {
  const names = lit.map((j) => `h${subscript(j + 1)}`);
  if (lit.length > 1) return `${names[0]} to ${names.at(-1)} (green)`;
  if (lit.length === 1) {
    const [j] = lit;
    return `${names[0]} (green): knot ${short(handles[j][0])}, weight ${short(weights[j])}`;
  }
  if (picked === NONE) {
    return keyboard ? "Space picks, arrows move, Enter adds." : "Drag the red dots onto the grey target.";
  }
  return handles.length > 1 ? "The right end sets the last slope." : "With no neuron, only the bias is left.";
}
