// The neuron lab's neuron and points.

import constants from "../../../constants.json" with { type: "json" };
import { network } from "../engine/network.js";

/** The two points of the first challenge, each as x₁ and x₂. */
export const RINGS = [
  [1, 0],
  [0, 0.5],
];

/** @param {NeuronSettings} s */
export function neuronOf({ w1, w2, b, activation }) {
  return network([[[w1, w2, b]]], activation, activation);
}

/**
 * The weighted sum z at a point.
 * @param {NeuronSettings} s
 * @param {number[]} point
 */
export function sumAt({ w1, w2, b }, [x1, x2]) {
  return w1 * x1 + w2 * x2 + b;
}

/**
 * The label of each corner of the unit square, if a gate is chosen.
 * @param {NeuronSettings} s
 */
export function labelsOf({ gate }) {
  return gate === "none" ? undefined : constants.gates[gate];
}
