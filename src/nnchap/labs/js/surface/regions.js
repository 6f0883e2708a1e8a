// The regions between a ReLU layer's creases, on each of which the network is a plane.

import { layersOf } from "../engine/network.js";

/**
 * @typedef {object} Region
 * @property {number[][]} corners in order round a convex polygon
 * @property {number[]} slope of the network, along x₁ and along x₂
 */

/**
 * The part of a convex polygon where f, which is linear, is positive.
 * @param {number[][]} corners
 * @param {(p: number[]) => number} f
 */
function clip(corners, f) {
  const kept = [];
  for (const [i, p] of corners.entries()) {
    const q = corners[(i + 1) % corners.length];
    const pInside = f(p) > 0;
    const qInside = f(q) > 0;
    if (pInside) kept.push(p);
    if (pInside !== qInside) {
      const t = f(p) / (f(p) - f(q)); // how far from p to q the side crosses f = 0
      kept.push([p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1])]);
    }
  }
  return kept;
}

/**
 * Cuts a region along a neuron's crease. Where the neuron is on, it adds to the slope.
 * @param {Region} region
 * @param {Float64Array} neuron its weights and bias
 * @param {number} outputWeight
 * @returns {Region[]}
 */
function split({ corners, slope }, [w1, w2, b], outputWeight) {
  /** @param {number[]} p */
  const z = (p) => w1 * p[0] + w2 * p[1] + b;
  const slopeWhenOn = [slope[0] + outputWeight * w1, slope[1] + outputWeight * w2];
  const cornersOn = corners.filter((p) => z(p) > 0).length;
  if (cornersOn === 0) return [{ corners, slope }];
  if (cornersOn === corners.length) return [{ corners, slope: slopeWhenOn }];
  return [
    { corners: clip(corners, z), slope: slopeWhenOn },
    { corners: clip(corners, (p) => -z(p)), slope },
  ];
}

/**
 * @param {Network} net
 * @param {number[]} span of both inputs
 * @returns {Region[]}
 */
export function regions(net, [low, high]) {
  const [hidden, [outputWeights]] = layersOf(net);
  const square = [
    [low, low],
    [high, low],
    [high, high],
    [low, high],
  ];
  let found = [{ corners: square, slope: [0, 0] }];
  for (const [j, neuron] of hidden.entries()) {
    found = found.flatMap((region) => split(region, neuron, outputWeights[j]));
  }
  return found;
}
