// A network in words: the diagram's labels and its text equivalent.

import { layersOf } from "../engine/network.js";
import { extent } from "../engine/vectors.js";
import { short } from "../ui/dom.js";

const MOST_TERMS = 4; // a longer sum is given as ranges

/** @param {number} n */
export function subscript(n) {
  return String(n).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
}

/**
 * The name of neuron j, as in the text. Layer 0 is the inputs.
 * @param {Network} net
 * @param {number} layer
 * @param {number} j
 */
export function nameOf({ sizes }, layer, j) {
  if (layer === 0) return sizes[0] > 1 ? `x${subscript(j + 1)}` : "x";
  if (layer < sizes.length - 1) return `h${subscript(j + 1)}`;
  return layer === 1 ? "a" : "ŷ";
}

/**
 * Such as "2 x₁ − 3 x₂ + 1".
 * @param {Iterable<number>} row weights, then the bias
 * @param {string[]} inputs
 */
export function weightedSum(row, inputs, digits = 3) {
  const terms = [...row].map((weight, i) => {
    const sign = weight < 0 ? "−" : "+";
    return `${sign} ${short(Math.abs(weight), digits)} ${inputs[i] ?? ""}`;
  });
  const sum = terms.join(" ").trim();
  return sum.replace(/^\+ /, "").replace(/^− /, "−");
}

/** @param {number[]} values */
function range(values) {
  const [low, high] = extent(values).map((value) => short(value, 2));
  return low === high ? low : `${low} to ${high}`;
}

/**
 * How a description ends: with the weights that leave these neurons, if any do.
 * @param {Network} net
 * @param {Part} part
 */
function ending(net, { layer, neurons }) {
  const next = layersOf(net)[layer] ?? [];
  const weights = next.flatMap((row) => neurons.map((j) => row[j]));
  if (!weights.length) return ".";
  return `, ${weights.length > 1 ? "weights" : "weight"} out ${range(weights)}.`;
}

/**
 * Such as "h₁ = tanh(2 x − 1)".
 * @param {Network} net
 * @param {number} layer
 * @param {number} j
 */
function formula(net, layer, j) {
  const inputs = Array.from({ length: net.sizes[layer - 1] }, (_, i) => nameOf(net, layer - 1, i));
  const sum = weightedSum(layersOf(net)[layer - 1][j], inputs);
  const activation = layer < net.sizes.length - 1 ? net.activation : net.output;
  const name = nameOf(net, layer, j);
  if (activation === "identity") return `${name} = ${sum}`;
  return `${name} = ${activation.replace("relu", "ReLU")}(${sum})`;
}

/**
 * Such as "h₁ to h₄: weights in −2 to 3, bias 0 to 1".
 * @param {Network} net
 * @param {Part} part
 */
function summary(net, { layer, neurons }) {
  const all = layersOf(net)[layer - 1];
  const rows = neurons.map((j) => [...all[j]]);
  const first = nameOf(net, layer, neurons[0]);
  const last = nameOf(net, layer, neurons[neurons.length - 1]);
  const who = neurons.length > 1 ? `${first} to ${last}` : first;
  const weights = range(rows.flatMap((row) => row.slice(0, -1)));
  const biases = range(rows.map((row) => row[row.length - 1]));
  return `${who}: weights in ${weights}, bias ${biases}`;
}

/**
 * @param {Network} net
 * @param {Part} part
 */
export function describe(net, part) {
  const { layer, neurons } = part;
  if (layer === 0) return `Input ${nameOf(net, 0, neurons[0])}${ending(net, part)}`;

  const amongHiddenLayers = net.sizes.length > 3 && layer < net.sizes.length - 1;
  const where = amongHiddenLayers ? `Layer ${layer}: ` : "";
  const brief = neurons.length === 1 && net.sizes[layer - 1] + 1 <= MOST_TERMS;
  const what = brief ? formula(net, layer, neurons[0]) : summary(net, part);
  return where + what + ending(net, part);
}
