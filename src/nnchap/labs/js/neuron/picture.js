// The neuron's output over the plane, with its colour key.

import { linesOf } from "../diagram/parts.js";
import { evaluate } from "../engine/network.js";
import { linspace } from "../engine/vectors.js";
import { boundary, CORNERS, markers, neuronMap, SQUARE, tint } from "../ui/plane.js";
import { PICKED } from "../ui/plot.js";
import { labelsOf, neuronOf, RINGS } from "./data.js";
import { handles } from "./handles.js";
import { outputText } from "./result-line.js";

/**
 * @typedef {object} Scale
 * @property {number[]} colours the outputs that are drawn as full blue and full orange
 * @property {number[]} key the outputs at the bottom and the top of the key
 * @property {string[]} labels for the key's bottom, middle and top
 */

/** @type {Record<NeuronSettings["activation"], Scale>} */
const SCALES = {
  sigmoid: { colours: [0, 1], key: [0, 1], labels: ["0", "0.5", "1"] },
  tanh: { colours: [-1, 1], key: [-1, 1], labels: ["−1", "0", "1"] },
  relu: { colours: [-4, 4], key: [0, 4], labels: ["0", "2", "≥ 4"] },
  identity: { colours: [-4, 4], key: [-4, 4], labels: ["≤ −4", "0", "≥ 4"] },
};
const STRENGTH = 0.55; // the opacity of a full colour
const KEY_ROOM = 62; // pixels to the right of the map
const KEY_SHADES = 21;

/**
 * Where an output lies between full blue, at 0, and full orange, at 1.
 * @param {Scale} scale
 * @param {number} a
 */
function shadeOf(scale, a) {
  const [blue, orange] = scale.colours;
  return (a - blue) / (orange - blue);
}

/**
 * The square map, in the middle of the canvas.
 * @param {Plot} plot
 * @param {NeuronSettings} s
 * @param {Part} [picked]
 */
export function drawMap(plot, s, picked) {
  const scale = SCALES[s.activation];
  plot.beginSquare(SQUARE, SQUARE, KEY_ROOM);
  neuronMap(plot, neuronOf(s), (a) => shadeOf(scale, a), STRENGTH);
  for (const line of linesOf(neuronOf(s), picked)) boundary(plot, line, PICKED);
  for (const [x, y] of handles(s)) plot.dots([x], [y], 6, {});
  drawGate(plot, s);
  if (s.challenge === "two-points") {
    for (const [x, y] of RINGS) plot.dots([x], [y], 9, { width: 2 }, true);
  }
  plot.end({ x: [0, 1], y: [0, 1], names: ["x₁", "x₂"] });
  drawKey(plot, scale);
}

/**
 * The gate's four points, if one is chosen, each with the neuron's output there.
 * @param {Plot} plot
 * @param {NeuronSettings} s
 */
function drawGate(plot, s) {
  const labels = labelsOf(s);
  if (!labels) return;
  markers(plot, CORNERS, labels);
  const [x1, x2] = CORNERS;
  const { output } = evaluate(neuronOf(s), x1, x2);
  for (const [i, a] of output.entries()) {
    const [px, py] = plot.at(x1[i], x2[i]);
    const outwards = x2[i] === 1 ? -17 : 17;
    plot.label(outputText(a), px, py + outwards * plot.em);
  }
}

/**
 * @param {Plot} plot
 * @param {Scale} scale
 */
function drawKey(plot, scale) {
  const { em } = plot;
  const left = plot.left + plot.width + 12 * em;
  const top = plot.top + 20 * em;
  const width = 12 * em;
  const height = plot.height - 26 * em;

  // `tint` takes a square grid, so each shade fills a row.
  const outputs = linspace(scale.key[0], scale.key[1], KEY_SHADES);
  const shades = outputs.flatMap((a) => Array(KEY_SHADES).fill(shadeOf(scale, a)));
  plot.inset([left, top, width, height], [0, 1], [0, 1], () => tint(plot, shades, STRENGTH));

  plot.text("a", left + width / 2, plot.top + 7 * em);
  for (const [k, label] of scale.labels.entries()) {
    plot.text(label, left + 16 * em, top + height * (1 - k / 2), "left");
  }
}
