// The surface lab's challenge, and its result in words.

import { count, short } from "../ui/dom.js";
import { STEPS } from "./data.js";

const GOAL = { error: 0.01, width: 6 };

/** @type {View<SurfaceSettings>["challenges"]} */
export const CHALLENGES = {
  bump: {
    goal:
      "Build the round bump from straight ridges: " +
      `get the held-out error under ${GOAL.error} with as few neurons as you can.`,
    start: { target: "bump", width: 2, step: STEPS },
  },
};

/**
 * @param {SurfaceSettings} s
 * @param {number} mse
 */
function judge(s, mse) {
  if (s.target !== "bump") return { solved: false, verdict: "Only the bump counts." };
  if (!(mse < GOAL.error)) return { solved: false, verdict: "" };
  const verdict = `Under ${GOAL.error} with ${count(s.width, "neuron")}.`;
  if (s.width > GOAL.width) return { solved: false, verdict: `${verdict} Can you do it with fewer?` };
  return { solved: true, verdict };
}

/**
 * @param {SurfaceSettings} s
 * @param {number} fixed the held-out error with fixed hidden weights
 * @param {number} learned the same with learned ones
 * @returns {Reading}
 */
export function read(s, fixed, learned) {
  const learning = s.weights === "learned";
  const mse = learning ? learned : fixed;
  const when = learning && s.step < STEPS ? ` at step ${s.step}` : "";
  const gain = fixed > 2 * learned ? ` (${short(fixed / learned, 2)} times smaller)` : "";
  const errors = `fixed ${short(fixed)}, learned ${short(learned)}${when}${gain}`;
  const text = `${count(s.width, "neuron")}, ${s.weights}. Held-out mean squared error: ${errors}.`;
  return { text, mse, ...judge(s, mse) };
}
