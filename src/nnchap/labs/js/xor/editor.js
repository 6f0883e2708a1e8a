// The gestures, keys and controls that edit the XOR lab's points.

import { clamp } from "../engine/vectors.js";
import { box, button, element, labelled, menu } from "../ui/dom.js";
import { arrow, gestures, nearest, takeKeys } from "../ui/gestures.js";
import { SQUARE } from "../ui/plane.js";
import { pointActions } from "./points.js";

/** @import { State } from "./state.js" */
/** @typedef {ReturnType<typeof pointActions>} Actions */

const [LOW, HIGH] = SQUARE;
const FINGER_REACH = 18; // in pixels
const MOUSE_REACH = 11;
const KEY_STEP = 0.05;
const FEW_POINTS = 10;

/**
 * Inside the picture, and to two decimal places.
 * @param {number[]} place
 */
function tidy(place) {
  return place.map((value) => Number(clamp(value, LOW, HIGH).toFixed(2)));
}

/**
 * @param {Plot} plot
 * @param {Lab<XorSettings>} lab
 * @param {Actions} points
 * @param {HTMLSelectElement} tapAdds
 */
function listenToPointer(plot, lab, points, tapAdds) {
  const { canvas } = plot;
  gestures(plot, {
    grab(at, touch) {
      const rows = points.rows();
      let i = nearest(plot, rows, at, touch ? FINGER_REACH : MOUSE_REACH);
      if (i < 0) return;
      const [x, y] = rows[i];
      const own = i >= rows.length - lab.settings().points.length;
      return {
        move(_, [dx, dy]) {
          i = points.move(i, tidy([x + dx, y + dy]), canvas);
        },
        // Among many points, a swipe to scroll is bound to land on one.
        firm: i === points.chosen() || (own && rows.length <= FEW_POINTS),
      };
    },
    tap(at, touch) {
      const adding = tapAdds.value !== "off";
      const i = nearest(plot, points.rows(), at, touch && !adding ? FINGER_REACH : MOUSE_REACH);
      if (i >= 0) points.choose(i);
      else if (adding) points.add([...tidy(at), Number(tapAdds.value === "triangle")], canvas);
      else if (points.chosen() >= 0) points.choose(-1);
      else lab.say('To add points, choose a class under "A tap adds".', canvas);
    },
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Actions} points
 */
function listenToKeys(canvas, points) {
  takeKeys(
    canvas,
    "Input space. Space chooses the next point, the arrow keys move it, and Delete removes it.",
  );
  canvas.onkeydown = (event) => {
    const rows = points.rows();
    const i = points.chosen();
    const way = i >= 0 && arrow(event);
    if (way) points.move(i, tidy(way.map((by, k) => rows[i][k] + KEY_STEP * by)), canvas);
    else if (event.key === " ") points.choose(rows.length ? (i + 1) % rows.length : -1);
    else if (event.key === "Delete" || event.key === "Backspace") points.removeChosen(canvas);
    else return;
    event.preventDefault();
  };
}

/**
 * Two boxes and two buttons, for adding a point by its numbers.
 * @param {Lab<XorSettings>} lab
 * @param {Actions} points
 */
function typedPoint(lab, points) {
  const field = () => element("input", { type: "number", step: 0.1, value: 0.5, min: LOW, max: HIGH });
  const fields = [field(), field()];

  /** @param {number} label */
  function add(label) {
    const place = fields.map((input) => input.valueAsNumber);
    const bad = place.findIndex((value) => !(value >= LOW && value <= HIGH));
    if (bad >= 0) lab.say(`New point x${bad + 1} must be a number from ${LOW} to ${HIGH}.`, buttons);
    else points.add([...place, label], buttons);
  }
  const buttons = box(
    "buttons",
    button("Add circle", () => add(0)),
    button("Add triangle", () => add(1)),
  );
  return {
    nodes: [labelled("New point x1", fields[0]), labelled("New point x2", fields[1]), buttons],
    reset() {
      for (const input of fields) input.value = input.defaultValue;
    },
  };
}

/**
 * @param {Plot} plot the input space
 * @param {Lab<XorSettings>} lab
 * @param {State} state
 */
export function pointEditor(plot, lab, state) {
  const points = pointActions(lab, state);
  const tapAdds = menu({ off: "nothing", circle: "a circle (class 0)", triangle: "a triangle (class 1)" });
  const typed = typedPoint(lab, points);
  listenToPointer(plot, lab, points, tapAdds);
  listenToKeys(plot.canvas, points);

  const data = lab.control("data", { also: () => ({ dropped: [] }) });
  data.addEventListener("change", () => {
    if (lab.settings().data === "own") startAdding();
  });
  let wasEmpty = false;

  function startAdding() {
    if (tapAdds.value === "off") tapAdds.value = "triangle";
  }

  /** With no points, the result asks for a tap, however the lab came to have none. */
  function show() {
    const empty = points.rows().length === 0;
    if (empty && !wasEmpty) startAdding();
    wasEmpty = empty;
  }
  const removers = box(
    "buttons",
    button("Remove point", () => points.removeChosen(removers)),
    button("Clear my points", () => lab.set({ points: [], dropped: [] })),
  );
  return {
    controls: [data, labelled("A tap adds", tapAdds), removers],
    more: typed.nodes,
    chosen: points.chosen,
    show,
    reset() {
      wasEmpty = false;
      tapAdds.value = "off";
      typed.reset();
    },
  };
}
