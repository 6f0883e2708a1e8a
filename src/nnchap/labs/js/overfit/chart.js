// The main picture: both errors by step, the lowest held-out error, and the reader's stop.

import { clamp } from "../engine/vectors.js";
import { HELD_OUT_PEN, placeOfStep, stepAtPlace, TRAINING_PEN } from "../ui/loss.js";
import { STEPS } from "./data.js";

/** @import { Errors } from "./data.js" */

const ACROSS = [-0.06, placeOfStep(STEPS) + 0.14]; // with room for the handle at both ends
const TICKS = [0, 3, 10, 30, 100, STEPS];
const HANDLE = 9; // its radius, in pixels
const HINT_WIDTH = 110; // of the words beside it

/**
 * The top of the error axis. The scale is set by the lowest held-out error, so that the turn is
 * always large. The first step, and any wild rise, run off the top.
 * @param {Errors} errors
 */
function ceiling({ heldOut, best }) {
  const lowest = heldOut[best];
  const highestAfter = Math.max(...heldOut.slice(best));
  const top = clamp(1.1 * highestAfter, 2.2 * lowest, 5 * lowest);
  // With no noise the lowest error is close to 0, and such an axis would show nothing.
  return Math.max(top, 0.02 * heldOut[0]);
}

/**
 * @param {Plot} plot
 * @param {Errors} errors
 */
function markLowest(plot, { heldOut, best }) {
  const place = placeOfStep(best);
  plot.dots([place], [heldOut[best]], 7, { colour: HELD_OUT_PEN.colour, width: 2 }, true);
  const [x, y] = plot.at(place, heldOut[best]);
  const margin = 24 * plot.em;
  // It is set to the right, clear of the steep fall that comes before the lowest point.
  const inside = clamp(x + 12 * plot.em, plot.left + margin, plot.left + plot.width - margin);
  plot.label("lowest", inside, y - 18 * plot.em);
}

/**
 * An upright line at the stop, with a handle, and a dot where it crosses each error.
 * @param {Plot} plot
 * @param {Errors} errors
 * @param {number} stop
 */
function markStop(plot, { training, heldOut }, stop) {
  const place = placeOfStep(stop);
  plot.line([place, place], plot.up, { alpha: 0.7 });

  const [bottom, top] = plot.up;
  const handleHeight = top - ((top - bottom) * (HANDLE + 2) * plot.em) / plot.height;
  plot.dots([place], [handleHeight], HANDLE, { colour: plot.paper });
  plot.dots([place], [handleHeight], HANDLE, {}, true);
  const [x, y] = plot.at(place, handleHeight);
  plot.text("↔", x, y);
  const hintCentre = x - (HANDLE + 3 + HINT_WIDTH / 2) * plot.em;
  const atEnd = stop === heldOut.length - 1;
  const roomy = x - plot.left > 150 * plot.em;
  if (atEnd && roomy) plot.label("drag to stop early", hintCentre, y, 1, HINT_WIDTH * plot.em);

  plot.dots([place], [training[stop]], 4, TRAINING_PEN);
  plot.dots([place], [heldOut[stop]], 4, HELD_OUT_PEN);
}

/**
 * @param {Plot} plot
 * @param {Errors | undefined} errors
 * @param {number} stop the step whose network is on show
 */
export function drawChart(plot, errors, stop) {
  const top = errors ? ceiling(errors) : 1;
  plot.begin(ACROSS, [-0.03 * top, top]);
  if (errors) {
    const places = [...errors.heldOut.keys()].map(placeOfStep);
    plot.line(places, errors.training, TRAINING_PEN);
    plot.line(places, errors.heldOut, HELD_OUT_PEN);
    markStop(plot, errors, stop);
    markLowest(plot, errors);
  }
  const roomy = plot.width > 200 * plot.em;
  const ticks = roomy ? TICKS : [0, 10, 100];
  plot.end({ x: ticks.map(placeOfStep), xText: (place) => String(stepAtPlace(place)) });
}
