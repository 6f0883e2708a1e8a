// What each entry of theta is, and what it is called.

import { nameOf } from "../diagram/words.js";
import { layoutOf } from "../engine/network.js";

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {number} index in theta
 * @property {number} layer its neuron's, where 0 is the hidden layer
 * @property {number} neuron
 * @property {number} [input] what it multiplies. A bias has none.
 */

/**
 * @param {Network} net
 * @returns {Parameter[]} in the order of theta
 */
export function parametersOf(net) {
  /** @type {Parameter[]} */
  const all = [];
  for (const [layer, places] of layoutOf(net).entries()) {
    for (const [neuron, { first, bias }] of places.entries()) {
      const to = nameOf(net, layer + 1, neuron);
      for (let input = 0; input < net.sizes[layer]; input++) {
        const index = first + input;
        all[index] = { name: `${nameOf(net, layer, input)} → ${to}`, index, layer, neuron, input };
      }
      all[bias] = { name: `bias of ${to}`, index: bias, layer, neuron };
    }
  }
  return all;
}
