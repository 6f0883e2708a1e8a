// One input's chart: each fold's network in red, and the regression in dashes.

import { mean } from "../engine/vectors.js";
import { short } from "../ui/dom.js";
import { PALETTE, padded } from "../ui/plot.js";

/** @import { Curve } from "./protocol.js" */

const NETWORK = { colour: PALETTE.network, width: 1.2, alpha: 0.75 };
export const CLASS_COLOURS = Object.entries(PALETTE)
  .filter(([name]) => name.startsWith("class"))
  .map(([, colour]) => colour);
const LINE = { width: 1.5, dash: [4, 3] };
const MOST_CATEGORIES = 8;
const DIGIT_WIDTH = 7; // pixels
const LETTER_WIDTH = 5.5;
const LABEL_WIDTH = 24; // pixels: the least in which a category's name says anything

/**
 * @param {Curve} curve
 * @param {number} k a fold, or a class
 */
function penFor({ line }, k) {
  return line.length ? NETWORK : { colour: CLASS_COLOURS[k], width: 1.8 };
}

/**
 * One scale for all, so that their heights can be compared.
 * @param {Curve[]} curves
 */
export function sharedScale(curves) {
  const heights = curves.flatMap(({ networks, line }) => [...networks.flat(), ...line]);
  return heights.length ? padded(heights, 0.06) : [0, 1];
}

/**
 * At most about five characters.
 * @param {number} value
 */
function brief(value) {
  const size = Math.abs(value);
  if (size >= 1e6 && size < 1e9) return `${short(value / 1e6)}M`;
  if (size >= 1e4 && size < 1e6) return `${short(value / 1e3)}k`;
  return short(value, size >= 1000 ? 4 : 3);
}

/**
 * Two ticks, so that even a small chart shows its scale.
 * @param {Plot} plot
 */
function ends(plot) {
  const [low, high] = plot.up;
  const step = 10 ** Math.floor(Math.log10((high - low) / 3));
  return [step * Math.ceil(low / step), step * Math.floor(high / step)];
}

/**
 * @param {Plot} plot
 * @param {Curve} curve
 * @param {number[]} grid
 */
function drawNumbers(plot, curve, grid) {
  for (const [k, heights] of curve.networks.entries()) plot.line(grid, heights, penFor(curve, k));
  if (curve.line.length) plot.line(grid, curve.line, LINE);
  plot.end({ x: [], y: ends(plot), yText: brief });
  const under = plot.top + plot.height + 10 * plot.em;
  const room = plot.width / 2 - 3;
  plot.text(curve.ends[0], plot.left, under, "left", 1, room);
  plot.text(curve.ends[1], plot.left + plot.width, under, "right", 1, room);
}

/**
 * Nothing joins categories, as they have no order.
 * @param {Plot} plot
 * @param {Curve} curve
 * @param {string[]} names
 */
function drawCategories(plot, curve, names) {
  const { networks, line } = curve;
  for (const k of names.keys()) {
    // The folds, or the classes, stand side by side.
    for (const [j, heights] of networks.entries()) {
      const shift = 0.4 * (j / (networks.length - 1) - 0.5);
      plot.dots([k + shift], [heights[k]], 2, penFor(curve, j));
    }
    if (line.length) plot.line([k - 0.35, k + 0.35], [line[k], line[k]], LINE);
  }
  plot.end({ x: [], y: ends(plot), yText: brief });
  const under = plot.top + plot.height + 10 * plot.em;
  const room = plot.width / names.length - 2;
  const most = Math.round(room / (LETTER_WIDTH * plot.em));
  for (const [k, name] of names.entries()) {
    const letters = [...name];
    const text = letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
    plot.text(text, plot.at(k, 0)[0], under, "center", 0.85, room);
  }
}

/**
 * The chart in words.
 * @param {Curve} curve
 */
function described({ name, grid, networks, line }) {
  const last = grid.length - 1;
  const endsAndMiddle = [0, Math.floor(last / 2), last];
  const places = typeof grid[0] === "string" ? [...grid.keys()] : endsAndMiddle;
  const points = places.map((k) => {
    const value = grid[k];
    const heights = networks.map((fold) => fold[k]);
    const shown = line.length ? [mean(heights)] : heights;
    const where = typeof value === "string" ? value : brief(value);
    return `${shown.map((height) => short(height)).join(" / ")} at ${where}`;
  });
  return `${name}: the networks predict ${points.join(", ")}`;
}

/**
 * Returns a remark, if some categories did not fit.
 * @param {Plot} plot
 * @param {Curve} curve
 * @param {number[]} up
 */
export function drawCurve(plot, curve, up) {
  const { grid } = curve;
  const ticks = up.map((end) => brief(Number(end.toPrecision(2))));
  const margin = 6 + DIGIT_WIDTH * Math.max(...ticks.map((tick) => tick.length));
  plot.canvas.setAttribute("aria-label", described(curve));
  if (typeof grid[0] === "number") {
    const numbers = /** @type {number[]} */ (grid);
    plot.begin(padded(numbers, 0.02), up, margin, 17);
    drawNumbers(plot, curve, numbers);
    return "";
  }
  plot.begin([0, 1], up, margin, 17); // only to measure the width
  const room = Math.max(2, Math.floor(plot.width / (LABEL_WIDTH * plot.em)));
  const names = /** @type {string[]} */ (grid).slice(0, Math.min(room, MOST_CATEGORIES));
  plot.begin([-0.5, names.length - 0.5], up, margin, 17);
  drawCategories(plot, curve, names);
  return names.length < grid.length ? ` (${names.length} of ${grid.length})` : "";
}

/**
 * A frame with a few words, for an input that has no curve.
 * @param {Plot} plot
 * @param {string} words
 */
export function drawAbsence(plot, words) {
  plot.canvas.setAttribute("aria-label", words || "No curve yet");
  plot.begin([0, 1], [0, 1], 1, 17);
  plot.end({ x: [], y: [] });
  plot.text(words, ...plot.at(0.5, 0.5));
}
