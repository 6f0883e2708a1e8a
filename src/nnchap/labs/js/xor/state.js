// What the XOR lab remembers beside its settings. None of it goes into a link, or to Python.

import { isByHand, taskOf } from "./data.js";

/** @typedef {"train" | "hand" | "follow"} Tool */
/** @typedef {"forward" | "back" | "step"} Phase */

/**
 * @typedef {object} State
 * @property {Network | undefined} shown the network that was last drawn
 * @property {boolean} handOpen whether By hand is open, while no point is followed
 * @property {boolean} wasByHand whether the last settings had weights set by hand
 * @property {number} weight the index in theta of the weight that By hand edits
 * @property {Phase} phase which sums Follow shows
 * @property {number} phaseBegan when the reader chose that phase, on the clock of `performance.now`
 * @property {number} neuron the hidden neuron whose steps Follow lists, when there are too many to list
 * @property {string} point the chosen point's row, as text. An index would come to mean another point
 *   after Undo or a change of data.
 */

/**
 * @param {XorSettings} s
 * @returns {State}
 */
export function freshState(s) {
  return {
    shown: undefined,
    handOpen: isByHand(s),
    wasByHand: isByHand(s),
    weight: 0,
    phase: "forward",
    phaseBegan: -Infinity,
    neuron: 0,
    point: "",
  };
}

/**
 * The network that an edit starts from. At step 0 the settings give it, and they may be newer than the
 * picture.
 * @param {State} state
 * @param {XorSettings} s
 */
export function networkOnShow(state, s) {
  return s.step > 0 && state.shown ? state.shown : taskOf(s).start;
}

/**
 * By hand opens when weights set by hand arrive, as from a link, and closes when they go.
 * @param {State} state
 * @param {XorSettings} s
 */
export function update(state, s) {
  if (isByHand(s) === state.wasByHand) return;
  state.wasByHand = isByHand(s);
  // The panel in which a number is being typed must stay, with any message about that number.
  if (!document.activeElement?.matches("[type=number]")) state.handOpen = isByHand(s);
}

/**
 * Following a point is a setting, so that a link can lead to it. The other tools are not.
 * @param {State} state
 * @param {XorSettings} s
 * @returns {Tool}
 */
export function toolOf(state, s) {
  if (s.follow && state.shown) return "follow";
  return state.handOpen ? "hand" : "train";
}
