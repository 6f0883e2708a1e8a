// The fitted curve over its data, and what it gets wrong at each point.

import constants from "../../../constants.json" with { type: "json" };
import { shareOf } from "../diagram/parts.js";
import { evaluate } from "../engine/network.js";
import { extent, linspace, mean } from "../engine/vectors.js";
import { write } from "../ui/dom.js";
import { PALETTE, PICKED, padded } from "../ui/plot.js";
import { PRESETS } from "./data.js";
import { REACH } from "./pencil.js";

/** @import { CurveData } from "./data.js" */

const CURVE_POINTS = 500;

/**
 * Shades the plot on both sides of the range that training saw.
 * @param {Plot} plot
 * @param {number[]} trained
 */
function shadeOutside(plot, trained) {
  const [bottom, top] = plot.up;
  for (const side of [0, 1]) {
    const edge = plot.across[side];
    const inner = trained[side];
    plot.line([edge, inner, inner, edge], [bottom, bottom, top, top], { alpha: 0.07 }, true);
  }
}

/**
 * @param {Plot} plot
 * @param {Network} net
 * @param {number[]} x
 * @param {{level: number, parts: boolean, picked?: Part}} options `level` is the data's mean
 */
function drawNetwork(plot, net, x, { level, parts, picked }) {
  const { h, output } = evaluate(net, x);
  const hidden = h[1];
  // What some neurons add is shifted to the data's level, to keep it in view.
  const contribution = (/** @type {number[]} */ neurons) =>
    shareOf(net, hidden, neurons).map((y) => level + y);

  if (parts) {
    for (const j of hidden.keys()) plot.line(x, contribution([j]), { ...PICKED, width: 1, alpha: 0.6 });
  }
  plot.line(x, output, { colour: PALETTE.network, width: 2 });
  if (picked?.layer === 1) plot.line(x, contribution(picked.neurons), PICKED);
  if (picked?.layer === 2) plot.line(x, output, PICKED);
}

/**
 * Begins the plot, and draws the target, the points, the network and their key. The caller ends it.
 * @param {Plot} plot
 * @param {CurveSettings} s
 * @param {CurveData} data
 * @param {Network} [net]
 * @param {Part} [picked]
 */
export function drawFit(plot, s, { target, training, heldOut }, net, picked) {
  let subject = "Target (grey)";
  if (s.target === "drawn") subject = "Drag to draw the target (grey)";
  if (s.target === "data") subject = "Your data";
  const key = [subject, picked?.layer === 2 ? "network (green)" : "network (red)"];
  if (s.parts || picked?.layer === 1) key.push("neurons (green)");
  if (heldOut.y.length) key.push("●\u00a0training", "○\u00a0held\u00a0out");
  write(plot.caption, key.join(", "));

  const empty = !target.x.length;
  const span = empty ? constants.samples.domain : target.x;
  const across = padded(span, s.outside ? 0.5 : 0.01);
  const x = linspace(across[0], across[1], CURVE_POINTS);
  const preset = PRESETS[s.target];
  const truth = preset ? { x, y: x.map(preset) } : target;
  const heights = s.target === "drawn" || empty ? [-REACH, REACH] : [...truth.y, ...training.y];
  plot.begin(across, padded(heights, s.outside || s.parts ? 0.4 : 0.12));

  if (s.outside && !empty) shadeOutside(plot, extent(training.X[0]));
  if (s.target !== "data") plot.line(truth.x, truth.y, { colour: PALETTE.target, width: 5, alpha: 0.6 });
  plot.dots(heldOut.X[0], heldOut.y, 2, { colour: PALETTE.class0, width: 1 }, true);
  if (heldOut.y.length || s.target === "data") plot.dots(training.X[0], training.y, 2.4, { alpha: 0.8 });
  if (net) drawNetwork(plot, net, x, { level: mean(target.y), parts: s.parts, picked });
}

/**
 * The fit minus the data, at each training point.
 * @param {Plot} plot
 * @param {CurveData} data
 * @param {Network} [net]
 */
export function drawResiduals(plot, data, net) {
  const [x] = data.training.X;
  const { y } = data.training;
  const residuals = net ? evaluate(net, x).output.map((value, i) => value - y[i]) : [];
  const largest = Math.max(0, ...residuals.map(Math.abs)) || 1;
  const tick = Number(largest.toPrecision(1));
  const reach = Math.max(largest, tick);
  plot.begin(padded(x.length ? x : constants.samples.domain, 0.03), padded([-reach, reach]), 50);
  plot.line(plot.across, [0, 0], { width: 1, alpha: 0.35 });
  if (net) plot.dots(x, residuals, 1.3, { colour: PALETTE.network });
  plot.end({ y: [-tick, 0, tick] });
}
