// What the XOR lab remembers beside its settings. None of it goes into a link, or to Python.

import { isByHand, taskOf } from "./data.js";

/** @typedef {"forward" | "back" | "step"} Phase */
/** @typedef {ReturnType<typeof freshState>} State */

/** @param {XorSettings} s */
export function freshState(s) {
  return {
    shown: /** @type {Network | undefined} */ (undefined), // the network that was last drawn
    handOpen: isByHand(s), // whether By hand is open, while no point is followed
    wasByHand: isByHand(s), // whether the last settings had weights set by hand
    weight: 0, // the index in theta of the weight that By hand edits
    phase: /** @type {Phase} */ ("forward"), // which sums Follow shows
    phaseBegan: -Infinity, // when the reader chose that phase, on the clock of `performance.now`
    neuron: 0, // the hidden neuron whose steps Follow lists, when there are too many to list
    // The chosen point's row, as text. An index would come to mean another point after Undo or new data.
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
