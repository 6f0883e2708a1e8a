// What a picked part of a network looks like in a lab's other pictures.

import { layersOf } from "../engine/network.js";
import { addScaled, mean } from "../engine/vectors.js";

/**
 * In the plane, an input's axis or the first layer's boundaries, each as two weights and a bias.
 * @param {Network} net
 * @param {Part} [picked]
 */
export function linesOf(net, picked) {
  if (picked?.layer === 0) return picked.neurons.map((j) => [j, 1 - j, 0]);
  if (picked?.layer === 1) return picked.neurons.map((j) => layersOf(net)[0][j]);
  return [];
}

/**
 * What some hidden neurons add to the output, less its mean.
 * @param {Network} net
 * @param {Float64Array[]} h every hidden neuron's values
 * @param {number[]} neurons
 */
export function shareOf(net, h, neurons) {
  const outputWeights = layersOf(net)[1][0];
  const sum = new Float64Array(h[0].length);
  for (const j of neurons) addScaled(sum, outputWeights[j], h[j]);
  const centre = mean(sum);
  return sum.map((value) => value - centre);
}
