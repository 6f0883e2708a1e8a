// Naming a few points, however they crowd.

import { short } from "../ui/dom.js";

const MOST_NAMED = 4;
const DIRECTIONS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];
/** Where a name may go, from its point: the nearest first. */
const OFFSETS = [1, 2, 3].flatMap((far) =>
  DIRECTIONS.map(([dx, dy]) => [dx * (18 + 12 * far), dy * (4 + 15 * far)]),
);

/**
 * A place for each name that covers no point and no other name, and is as near its own point as any.
 * @param {number[][]} spots the points, in pixels
 * @param {number[]} halves half of each name's width
 * @param {{left: number, top: number, width: number, height: number, em: number}} area
 */
export function placeNames(spots, halves, { left, top, width, height, em }) {
  /** @type {number[][]} */
  const placed = [];

  /**
   * How bad a place is for name i.
   * @param {number} i
   * @param {number[]} place
   */
  function cost(i, [x, y]) {
    const half = halves[i];
    /**
     * @param {number[]} other
     * @param {number} across
     * @param {number} up
     */
    const within = ([u, v], across, up) => Math.abs(u - x) < across && Math.abs(v - y) < up;
    const distanceTo = (/** @type {number[]} */ [u, v]) => Math.hypot(u - x, v - y);

    const inside = within([left + width / 2, top + height / 2], width / 2 - half, height / 2 - 7 * em);
    const covers = spots.some((spot) => within(spot, half + 7 * em, 15 * em));
    const misleads = spots.some((spot) => distanceTo(spot) < distanceTo(spots[i]) - 3);
    const crowds = placed.some((name, k) => within(name, half + halves[k], 13 * em));
    return 8 * Number(!inside) + 4 * Number(covers) + 3 * Number(misleads) + 2 * Number(crowds);
  }

  for (const [i, [x, y]] of spots.entries()) {
    const places = OFFSETS.map(([dx, dy]) => [x + em * dx, y + em * dy]);
    const costs = places.map((place) => cost(i, place));
    placed.push(places[costs.indexOf(Math.min(...costs))]);
  }
  return placed;
}

/**
 * Names each point by its inputs, with a line to it.
 * @param {Plot} plot
 * @param {Vector[]} X
 * @param {Vector[]} places where the points are drawn
 */
export function nameCorners(plot, X, places) {
  if (X[0].length > MOST_NAMED) return;
  const names = [...X[0]].map((x1, i) => `(${short(x1)},${short(X[1][i])})`);
  const spots = names.map((_, i) => plot.at(places[0][i], places[1][i]));
  const halves = names.map((name) => plot.context.measureText(name).width / 2 + 1);
  const placed = placeNames(spots, halves, plot);
  const context = plot.pen({ width: 0.8, alpha: 0.7 });
  for (const [i, [x, y]] of placed.entries()) {
    context.moveTo(...spots[i]);
    context.lineTo(x, y);
  }
  context.stroke();
  for (const [i, [x, y]] of placed.entries()) plot.label(names[i], x, y, 0.92);
}
