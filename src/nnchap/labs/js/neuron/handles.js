// Moving the neuron's boundary by hand.

import { clamp } from "../engine/vectors.js";
import { gestures, nearest } from "../ui/gestures.js";
import { SQUARE } from "../ui/plane.js";
import { RULES } from "../ui/settings.js";
import { sumAt } from "./data.js";

const REACH = 22; // pixels within which a handle or the line can be grabbed
const FIRM_REACH = 12; // pixels within which a finger on a handle drags it, and never scrolls
const CENTRE = [0.5, 0.5];
const PLACES = [0.22, 0.78]; // of the handles, as shares of the line's visible length

/**
 * Two points on the part of the boundary that is in the plot. There are none if no part is.
 * @param {NeuronSettings} s
 */
export function handles(s) {
  const { w1, w2 } = s;
  const size = Math.hypot(w1, w2);
  if (size === 0) return [];

  // The line is foot + t × direction, where foot is its nearest point to the centre.
  const away = sumAt(s, CENTRE) / size ** 2;
  const foot = [CENTRE[0] - away * w1, CENTRE[1] - away * w2];
  const direction = [-w2 / size, w1 / size];

  // Each axis allows the values of t between its two ends.
  let from = -Infinity;
  let to = Infinity;
  for (const axis of [0, 1]) {
    const ends = SQUARE.map((end) => (end - foot[axis]) / direction[axis]);
    from = Math.max(from, Math.min(...ends));
    to = Math.min(to, Math.max(...ends));
  }
  const visible = from < to; // false for NaN too, which a line along the plot's edge gives
  if (!visible) return [];

  return PLACES.map((share) => {
    const t = from + share * (to - from);
    return [foot[0] + t * direction[0], foot[1] + t * direction[1]];
  });
}

/**
 * A value within a setting's limits, to two decimals.
 * @param {"w1" | "w2" | "b"} name
 * @param {number} value
 */
function tidy(name, value) {
  const { min = 0, max = 0 } = RULES.neuron[name];
  return Number(clamp(value, min, max).toFixed(2));
}

/**
 * The settings for a boundary through a point.
 * @param {number} w1
 * @param {number} w2
 * @param {number[]} point
 */
function through(w1, w2, [x, y]) {
  const b = -(w1 * x + w2 * y);
  return { w1: tidy("w1", w1), w2: tidy("w2", w2), b: tidy("b", b) };
}

/**
 * The settings that put the line through the middle of the plot.
 * @param {NeuronSettings} s
 */
export function centred({ w1, w2 }) {
  const hasLine = w1 !== 0 || w2 !== 0;
  return hasLine ? through(w1, w2, CENTRE) : through(1, 1, CENTRE);
}

/**
 * The settings after the whole line has slid by a given shift.
 * @param {NeuronSettings} s
 * @param {number[]} shift
 */
function slid(s, [dx, dy]) {
  const [x, y] = handles(s)[0];
  const { b } = through(s.w1, s.w2, [x + dx, y + dy]);
  return { b };
}

/**
 * The settings after one handle has moved by a given shift, turning the line about the other.
 * @param {NeuronSettings} s
 * @param {number} held which handle
 * @param {number[]} shift
 */
function turned(s, held, [dx, dy]) {
  const ends = handles(s);
  const pivot = ends[1 - held];
  const alongX = ends[held][0] + dx - pivot[0];
  const alongY = ends[held][1] + dy - pivot[1];
  // The weights are at right angles to the line. They keep their size, and the side that they face.
  const { max = 0 } = RULES.neuron.w1;
  const size = Math.min(max, Math.hypot(s.w1, s.w2));
  const side = held === 1 ? 1 : -1;
  const scale = (side * size) / (Math.hypot(alongX, alongY) || 1);
  return through(scale * alongY, -scale * alongX, pivot);
}

/**
 * Dragging a handle turns the line about the other handle. Dragging the line slides it.
 * @param {Plot} plot
 * @param {Lab<NeuronSettings>} lab
 */
export function makeDraggable(plot, lab) {
  gestures(plot, {
    grab(at) {
      const s = lab.settings();
      const ends = handles(s);
      if (!ends.length) return;

      const held = nearest(plot, ends, at, REACH);
      if (held >= 0) {
        return {
          move: (_, shift) => lab.set(turned(s, held, shift)),
          firm: nearest(plot, ends, at, FIRM_REACH) >= 0,
        };
      }

      const pixelsPerUnit = plot.width / (SQUARE[1] - SQUARE[0]);
      const distance = Math.abs(sumAt(s, at)) / Math.hypot(s.w1, s.w2);
      if (distance * pixelsPerUnit > REACH) return;
      return { move: (_, shift) => lab.set(slid(s, shift)), firm: false };
    },
  });
}
