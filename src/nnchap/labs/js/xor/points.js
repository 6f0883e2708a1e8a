// Choosing, adding, moving and removing the XOR lab's points, as changes to its settings.

import { problem, RULES } from "../ui/settings.js";
import { keptOf, rowsOf } from "./data.js";

/** @import { State } from "./state.js" */

/**
 * Points are numbered as in `rowsOf`.
 * @param {Lab<XorSettings>} lab
 * @param {State} state
 */
export function pointActions(lab, state) {
  const rows = () => rowsOf(lab.settings());
  /** The chosen point, or −1. */
  const chosen = () => rows().map(String).lastIndexOf(state.point);

  /**
   * While a point is being followed, it is the chosen one.
   * @param {number} i −1 for none
   */
  function choose(i) {
    state.point = i < 0 ? "" : String(rows()[i]);
    if (i >= 0 && lab.settings().follow) lab.set({ follow: i + 1 });
    lab.redraw();
  }

  /**
   * Says whether the reader's points may be these, and if not, tells the reader why.
   * @param {number[][]} points
   * @param {Element} cause
   */
  function allowed(points, cause) {
    const wrong = problem(RULES.xor.points, points);
    if (wrong) lab.say(wrong, cause);
    return !wrong;
  }

  /**
   * @param {number[]} row
   * @param {Element} cause
   */
  function add(row, cause) {
    const points = [...lab.settings().points, row];
    if (!allowed(points, cause)) return;
    state.point = String(row);
    lab.set({ points });
  }

  /**
   * Returns the point's new number: one of a set that is moved becomes the first of the reader's own.
   * @param {number} i
   * @param {number[]} place
   * @param {Element} cause
   */
  function move(i, place, cause) {
    const s = lab.settings();
    const kept = keptOf(s);
    const row = [...place, rows()[i][2]];
    let moved = i;
    if (i < kept.length) {
      const points = [row, ...s.points];
      if (!allowed(points, cause)) return i;
      lab.set({ points, dropped: [...s.dropped, [kept[i]]] });
      moved = kept.length - 1;
    } else {
      lab.set({ points: s.points.map((old, k) => (k === i - kept.length ? row : old)) });
    }
    choose(moved);
    return moved;
  }

  /** @param {Element} cause */
  function removeChosen(cause) {
    const i = chosen();
    if (i < 0) {
      lab.say("First tap a point to choose it.", cause);
      return;
    }
    const s = lab.settings();
    const kept = keptOf(s);
    state.point = "";
    if (i < kept.length) lab.set({ dropped: [...s.dropped, [kept[i]]] });
    else lab.set({ points: s.points.filter((_, k) => k !== i - kept.length) });
  }

  return { rows, chosen, choose, add, move, removeChosen };
}
