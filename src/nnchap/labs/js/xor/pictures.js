// The XOR lab's pictures: the input space, and the same sheet after the hidden layer.

import { linesOf } from "../diagram/parts.js";
import { subscript } from "../diagram/words.js";
import { evaluate, network } from "../engine/network.js";
import { extent, mean } from "../engine/vectors.js";
import { boundary, contour, grid, markers, neuronMap, SQUARE, shade, tint } from "../ui/plane.js";
import { PICKED } from "../ui/plot.js";
import { nameCorners } from "./names.js";
import { projection, widestDirection } from "./projection.js";
import { dye, overSheet, rule, ruleInColour, SHEET } from "./sheet.js";

/**
 * What the reader has picked out.
 * @typedef {object} Marks
 * @property {Part} [picked] a neuron
 * @property {number} point the one to ring, or −1
 */

/**
 * @param {Plot} plot
 * @param {Data} points
 * @param {Vector[]} places where they are drawn
 * @param {number} ringed
 */
function drawPoints(plot, { X, y }, places, ringed) {
  nameCorners(plot, X, places);
  markers(plot, places, y);
  if (ringed >= 0) plot.dots([places[0][ringed]], [places[1][ringed]], 11, { ...PICKED, width: 2.5 }, true);
}

/** @param {Part} [picked] */
export function inputCaption(picked) {
  if (!picked) return "Input space";
  if (picked.layer === 0) return `Input space, x${subscript(picked.neurons[0] + 1)} axis in green`;
  if (picked.layer === 2) return "Input space, boundary in green";
  return `Input space, h${subscript(picked.neurons[0] + 1)} in green`;
}

/**
 * Blue and orange always mean the network's answer, so a picked hidden neuron is shaded in green.
 * @param {Plot} plot
 * @param {Network} net
 * @param {Part} [picked]
 */
function drawAnswer(plot, net, picked) {
  const { h, output } = overSheet(net);
  const j = picked?.neurons[0] ?? 0;
  if (picked?.layer === 1) shade(plot, h[1][j]);
  else tint(plot, output);
  ruleInColour(plot, SHEET, output, { width: 1, alpha: 0.75 });
  contour(plot, output);
  if (picked?.layer) contour(plot, h[picked.layer][j], PICKED);
  else for (const axis of linesOf(net, picked)) boundary(plot, axis, PICKED);
}

/**
 * @param {Plot} plot
 * @param {Data} points
 * @param {Marks} marks
 * @param {Network} [net]
 */
export function drawInputs(plot, points, { picked, point }, net) {
  plot.beginSquare(SQUARE, SQUARE);
  if (net) drawAnswer(plot, net, picked);
  else rule(plot, SHEET, { width: 1, alpha: 0.2 });
  drawPoints(plot, points, points.X, point);
  plot.end({ x: [0, 1], y: [0, 1], names: ["x₁", "x₂"] });
}

/**
 * The ranges of hidden space's two axes. Past width 2 they follow the sheet.
 * @param {number} width
 * @param {Vector[]} sheet
 */
function hiddenRanges(width, sheet) {
  const neuron = [-0.25, 1.3];
  if (width === 1) return [neuron, [-0.72, 0.72]];
  if (width === 2) return [neuron, neuron];
  const ends = sheet.map(extent);
  const half = 0.66 * Math.max(1, ...ends.map(([low, high]) => high - low));
  return ends.map((range) => [mean(range) - half, mean(range) + half]);
}

/**
 * Hidden values at the two ends of neuron j's own axis, from 0 to 1. It runs along the edge, or past
 * width 2 through the middle of the sheet.
 * @param {Vector[]} hidden
 * @param {number} j
 */
function axisOf(hidden, j) {
  return hidden.map((values, k) => {
    if (k === j) return [0, 1];
    const level = hidden.length > 2 ? mean(values) : 0;
    return [level, level];
  });
}

/**
 * @param {Plot} plot
 * @param {number} neurons
 */
function endHidden(plot, neurons) {
  if (neurons === 1) return plot.end({ x: [0, 1], y: [], names: ["h₁"] });
  if (neurons === 2) return plot.end({ x: [0, 1], y: [0, 1], names: ["h₁", "h₂"] });
  plot.end({ x: [], y: [] });
  const { left, top, width, height, em } = plot;
  plot.text("separating direction →", left + width / 2, top + height + 10 * em, "center", 1, width);
  plot.context.rotate(-Math.PI / 2);
  plot.text("widest other direction", -height / 2, left - 10 * em, "center", 1, height);
}

/**
 * @param {Plot} plot
 * @param {Data} points
 * @param {Marks} marks
 * @param {Network} [net]
 * @param {Network} [last] the end of training, which steadies the projection
 */
export function drawHidden(plot, points, { picked, point }, net, last = net) {
  if (!net || !last) return plot.beginSquare([0, 1], [0, 1]);
  const width = net.sizes[1];
  const spread = widestDirection(last, evaluate(last, ...grid(19)).h[1]);
  const { line, flatten } = projection(net, spread);
  const { h, output } = overSheet(net);
  const sheet = flatten(h[1]);
  const [across, up] = hiddenRanges(width, sheet);

  plot.beginSquare(across, up);
  dye(plot, sheet, output);
  // A glow keeps the sheet in sight when training has squeezed it to a thread.
  ruleInColour(plot, sheet, output, { width: plot.width / plot.em / 45, alpha: 0.16 });
  ruleInColour(plot, sheet, output, { width: 1.1 });
  neuronMap(plot, network([[line]], "sigmoid", "sigmoid"), undefined, 0.13);
  if (picked?.layer === 2) boundary(plot, line, PICKED);
  if (picked?.layer === 1) {
    const [x, y] = flatten(axisOf(h[1], picked.neurons[0]));
    plot.line(x, y, PICKED);
    plot.dots([x[1]], [y[1]], 4, PICKED);
  }
  drawPoints(plot, points, flatten(evaluate(net, ...points.X).h[1]), point);
  endHidden(plot, width);
}
