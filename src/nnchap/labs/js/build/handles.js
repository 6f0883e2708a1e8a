// The build lab's network as handles on its own curve. Each is a place [x, height]: one for every
// neuron's hinge, from left to right, and a last one at the right end.

import constants from "../../../constants.json" with { type: "json" };
import { joined } from "../engine/constructions.js";
import { evaluate } from "../engine/network.js";
import { clamp } from "../engine/vectors.js";

export const LEFT = constants.samples.domain[0];
export const RIGHT = constants.samples.domain[1];
export const TALLEST = 1.5;
/** The steps in which a handle moves. */
export const STEP = { coarse: 0.05, fine: 0.01 };
const APART = 0.005; // as in build.py
const ROOM = 0.2; // between a new handle and the others, so that a finger can tell them apart

/** @param {number[][]} handles */
export function knotsOf(handles) {
  return handles.map((handle) => handle[0]);
}

/** @param {number[][]} handles */
export function heightsOf(handles) {
  return handles.map((handle) => handle[1]);
}

/**
 * Whether another handle has its knot at x.
 * @param {number} x
 * @param {number[][]} others
 */
export function clashes(x, others) {
  return knotsOf(others).some((knot) => Math.abs(knot - x) < APART);
}

/** @param {number[][]} handles */
export function inOrder(handles) {
  return [...handles].sort((a, b) => a[0] - b[0]);
}

/**
 * A hinge that shares its knot with another handle is left out.
 * @param {BuildSettings} s
 */
export function handlesOf(s) {
  const handles = [[RIGHT, s.end]];
  for (const hinge of s.hinges) {
    if (!clashes(hinge[0], handles)) handles.push(hinge);
  }
  return inOrder(handles);
}

/** @param {number[][]} handles in order */
export function settingsOf(handles) {
  const rightEnd = handles[handles.length - 1];
  return { hinges: handles.slice(0, -1), end: rightEnd[1] };
}

/** @param {number[][]} handles in order */
export function networkOf(handles) {
  return joined(knotsOf(handles), heightsOf(handles));
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function rounded(value, decimals) {
  return Number(value.toFixed(decimals));
}

/**
 * The nearest multiple of a step.
 * @param {number} value
 * @param {number} step
 */
export function snap(value, step) {
  return rounded(step * Math.round(value / step), 2);
}

/**
 * The nearest place at which a handle may be.
 * @param {number} x
 * @param {number} y
 */
export function within(x, y) {
  return [clamp(x, LEFT, RIGHT), clamp(y, -TALLEST, TALLEST)];
}

/**
 * A new handle at x that leaves the curve as it is.
 * @param {number[][]} handles
 * @param {number} x
 */
export function onCurve(handles, x) {
  const { output } = evaluate(networkOf(handles), [x]);
  return [x, rounded(output[0], 12)];
}

/**
 * Where a new knot goes: at x if there is room, or else in the middle of the widest gap.
 * @param {number[][]} handles
 * @param {number} x
 */
export function freeKnot(handles, x) {
  const knots = knotsOf(handles);
  if (knots.every((knot) => Math.abs(knot - x) >= ROOM)) return snap(x, STEP.coarse);
  const starts = [LEFT, ...knots];
  const gaps = knots.map((knot, i) => knot - starts[i]);
  const widest = gaps.indexOf(Math.max(...gaps));
  return snap((starts[widest] + knots[widest]) / 2, STEP.coarse);
}
