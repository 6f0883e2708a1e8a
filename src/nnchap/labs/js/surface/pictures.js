// The surface lab's three maps: the target, the network and their difference, on one scale.

import { nameOf } from "../diagram/words.js";
import { evaluate, layersOf, layoutOf } from "../engine/network.js";
import { addScaled, extent, mean } from "../engine/vectors.js";
import { write } from "../ui/dom.js";
import { boundary, contour, grid, SQUARE, tint } from "../ui/plane.js";
import { PICKED } from "../ui/plot.js";
import { heights, SPAN } from "./data.js";
import { regions } from "./regions.js";

/** @import { TargetName } from "./data.js" */
/** @typedef {{target: Plot, network: Plot, error: Plot}} Maps */

const SHEET = grid(57, SPAN, SPAN);
const TALLEST = 2; // the height that gets the full colour
const LEVELS = [-1.75, -1.25, -0.75, -0.25, 0.25, 0.75, 1.25, 1.75];
const SMALL_MAP = 150; // pixels
const CROWD = 12; // more ridges than this are drawn thinner
/** The lines along which only x₁, or only x₂, changes: each as two weights and a bias. */
const AXES = [
  [0, 1, 0],
  [1, 0, 0],
];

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
  // `contour` draws over SQUARE, so the map takes those axes for a moment.
  plot.inset([plot.left, plot.top, plot.width, plot.height], SQUARE, SQUARE, () => {
    for (const level of crossed) contour(plot, centredOn(values, level), { width: 0.7, alpha: 0.35 });
  });
}

/**
 * Lights each flat region from the top left, so that it shows as a facet.
 * @param {Plot} plot
 * @param {Network} net
 */
function drawFacets(plot, net) {
  for (const { corners, slope } of regions(net, SPAN)) {
    const light = Math.tanh(0.6 * (slope[0] - slope[1]));
    const x1 = corners.map((corner) => corner[0]);
    const x2 = corners.map((corner) => corner[1]);
    plot.line(x1, x2, { colour: light > 0 ? "#fff" : "#000", alpha: 0.16 * Math.abs(light) }, true);
  }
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
 * The lines that mark a picked part on every map: an input's axis, or hidden neurons' ridges.
 * @param {Network} net
 * @param {Part} [picked]
 */
function marksOf(net, picked) {
  if (picked?.layer === 0) return [AXES[picked.neurons[0]]];
  if (picked?.layer === 1) return picked.neurons.map((j) => layersOf(net)[0][j]);
  return [];
}

/**
 * What some hidden neurons add to the output, less its mean.
 * @param {Network} net
 * @param {Float64Array[]} h every hidden neuron's values
 * @param {number[]} neurons
 */
function shareOf(net, h, neurons) {
  const outputNeuron = layoutOf(net)[1][0];
  const sum = new Float64Array(h[0].length);
  for (const j of neurons) addScaled(sum, net.theta[outputNeuron.first + j], h[j]);
  const centre = mean(sum);
  return sum.map((value) => value - centre);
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
    for (const line of marksOf(net, picked)) boundary(plot, line, PICKED);
    const ticks = small ? [] : [SPAN[0], 0];
    plot.end({ x: ticks, y: ticks, names: small ? [] : ["x₁", "x₂"] });
  }

  write(maps.network.caption, titleOf(net, picked));
  drawMap(maps.target, wanted);
  drawMap(maps.network, alone ? shareOf(net, h[1], neurons) : output);
  drawMap(maps.error, error);
}
