// The surface lab's three maps: the target, the network and their difference, on one scale.

import { linesOf, shareOf } from "../diagram/parts.js";
import { nameOf } from "../diagram/words.js";
import { evaluate, layersOf } from "../engine/network.js";
import { addScaled, extent } from "../engine/vectors.js";
import { write } from "../ui/dom.js";
import { boundary, contour, grid, paint, tint } from "../ui/plane.js";
import { PICKED } from "../ui/plot.js";
import { heights, SPAN } from "./data.js";

/** @import { TargetName } from "./data.js" */
/** @typedef {{target: Plot, network: Plot, error: Plot}} Maps */

const SHEET = grid(57, SPAN, SPAN);
const FINE_SHEET = grid(129, SPAN, SPAN);
const WHITE = [255, 255, 255];
const BLACK = [0, 0, 0];
const TALLEST = 2; // the height that gets the full colour
const LEVELS = [-1.75, -1.25, -0.75, -0.25, 0.25, 0.75, 1.25, 1.75];
const SMALL_MAP = 150; // pixels
const CROWD = 12; // more ridges than this are drawn thinner

/**
 * Rescales heights so that a level becomes ½, which `tint` leaves clear and `contour` traces.
 * @param {Float64Array} values
 * @param {number} level
 */
function centredOn(values, level) {
  return values.map((value) => 0.5 + (value - level) / (2 * TALLEST));
}

/**
 * Heights as colour and as contour lines.
 * @param {Plot} plot
 * @param {Float64Array} values
 */
function drawRelief(plot, values) {
  tint(plot, centredOn(values, 0), 1);
  const [low, high] = extent(values);
  const crossed = LEVELS.filter((level) => level > low && level < high);
  for (const level of crossed) contour(plot, centredOn(values, level), { width: 0.7, alpha: 0.35 });
}

/**
 * Lights each flat region of a ReLU network from the top left, so that it shows as a facet.
 * @param {Plot} plot
 * @param {Network} net
 */
function drawFacets(plot, net) {
  const [hidden, [outputWeights]] = layersOf(net);
  const { h } = evaluate(net, ...FINE_SHEET);
  // Wherever a neuron is on, it adds to the slope towards the bottom right.
  const slope = new Float64Array(h[0][0].length);
  for (const [j, [w1, w2]] of hidden.entries()) {
    addScaled(slope, outputWeights[j] * (w1 - w2), h[1][j].map(Math.sign));
  }
  const colourOf = (/** @type {number} */ value) => (value > 0 ? WHITE : BLACK);
  paint(plot, slope, colourOf, (value) => 0.16 * Math.tanh(0.6 * Math.abs(value)));
}

/**
 * Small maps go without axes, to leave them room.
 * @param {Plot} plot
 */
function isSmall(plot) {
  return plot.canvas.clientWidth <= SMALL_MAP;
}

/**
 * A line for each hidden neuron, and for ReLU the facets between them.
 * @param {Plot} plot
 * @param {Network} net
 * @param {boolean} faint whether they stand back, for a neuron that is picked
 */
function drawRidges(plot, net, faint) {
  if (net.activation === "relu" && !faint) drawFacets(plot, net);
  const hidden = layersOf(net)[0];
  const thin = isSmall(plot) || hidden.length > CROWD;
  const width = thin ? 0.9 : 1.5;
  const alpha = faint ? 0.25 : 0.9;
  for (const neuron of hidden) boundary(plot, neuron, { width, alpha });
}

/**
 * @param {Network} net
 * @param {Part} [picked]
 */
function titleOf(net, picked) {
  if (picked?.layer === 0) return `Network, ${nameOf(net, 0, picked.neurons[0])} axis in green`;
  if (picked?.layer !== 1) return "Network";
  const { neurons } = picked;
  if (neurons.length === 1) return `Ridge of ${nameOf(net, 1, neurons[0])}`;
  return `${neurons.length} ridges`;
}

/**
 * Picked hidden neurons take the network's place.
 * @param {Maps} maps
 * @param {TargetName} target
 * @param {Network} net
 * @param {Part} [picked]
 */
export function drawMaps(maps, target, net, picked) {
  const wanted = heights(target, SHEET);
  const { h, output } = evaluate(net, ...SHEET);
  const error = output.map((value, i) => value - wanted[i]);
  const neurons = picked?.layer === 1 ? picked.neurons : [];
  const alone = neurons.length > 0;

  /**
   * @param {Plot} plot
   * @param {Float64Array} values
   */
  function drawMap(plot, values) {
    const small = isSmall(plot);
    if (small) plot.begin(SPAN, SPAN, 0, 3, { square: true });
    else plot.begin(SPAN, SPAN, 23, 19, { square: true });
    drawRelief(plot, values);
    if (plot === maps.network) drawRidges(plot, net, alone);
    for (const line of linesOf(net, picked)) boundary(plot, line, PICKED);
    const ticks = small ? [] : [SPAN[0], 0];
    plot.end({ x: ticks, y: ticks, names: small ? [] : ["x₁", "x₂"] });
  }

  write(maps.network.caption, titleOf(net, picked));
  drawMap(maps.target, wanted);
  drawMap(maps.network, alone ? shareOf(net, h[1], neurons) : output);
  drawMap(maps.error, error);
}
