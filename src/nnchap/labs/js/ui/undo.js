// Undo and Redo. One step is one gesture: a whole drag, a typed number, a press of Play.

import { button } from "./dom.js";

/** @import { Store } from "./store.js" */

const MOST = 100;

/**
 * @param {Store} store
 * @param {Settings[]} past oldest first
 * @param {() => void} leaving is called before Undo leaves the newest state, which Redo soon forgets
 */
export function undoable(store, past, leaving) {
  /** @type {Settings[]} */
  let future = [];
  let now = store.state();
  let beginsStep = true; // whether the next change does
  let travelled = false;
  let beforeTouch = snapshot();

  const undo = button("Undo", () => travel(past, future));
  const redo = button("Redo", () => travel(future, past));

  function snapshot() {
    return { now, past: [...past], future: [...future] };
  }

  /** Makes the next change begin a step. */
  function mark() {
    beginsStep = true;
  }

  /** @param {Settings} settings */
  function goTo(settings) {
    now = settings;
    travelled = true;
    store.restore(settings);
  }

  /**
   * @param {Settings[]} from
   * @param {Settings[]} to
   */
  function travel(from, to) {
    const next = from.pop();
    if (!next) return;
    if (!future.length && to === future) leaving();
    to.push(now);
    goTo(next);
  }

  /** Leaves no trace of a touch that has turned out to be a scroll. */
  function cancelTouch() {
    if (past.at(-1) === beforeTouch.past.at(-1)) return;
    past = [...beforeTouch.past];
    future = [...beforeTouch.future];
    goTo(beforeTouch.now);
    mark();
  }

  /**
   * Takes in the lab's settings, and says whether they have changed.
   * @param {Settings} s
   * @param {boolean} passing a frame of Play, which is no step
   */
  function note(s, passing) {
    const differs = JSON.stringify(s) !== JSON.stringify(now);
    if (differs && !passing) {
      if (beginsStep) past = [...past, now].slice(-MOST);
      beginsStep = false;
      future = [];
    }
    now = s;
    // Not `disabled`, which would drop the keyboard's focus after the last step.
    undo.setAttribute("aria-disabled", String(past.length === 0));
    redo.setAttribute("aria-disabled", String(future.length === 0));
    const moved = differs || travelled;
    travelled = false;
    return moved;
  }

  /**
   * Listens for the start of each gesture, before the control that it is aimed at does.
   * @param {HTMLElement} root
   */
  function watch(root) {
    function pointerDown() {
      beforeTouch = snapshot();
      mark();
    }
    const first = { capture: true };
    for (const type of ["focusin", "click", "keydown", "change", "paste", "drop"]) {
      root.addEventListener(type, mark, first);
    }
    root.addEventListener("pointerdown", pointerDown, first);
    root.addEventListener("pointercancel", cancelTouch);
    root.addEventListener("change", () => queueMicrotask(mark));
  }

  return { buttons: [undo, redo], mark, note, watch, states: () => [...past, now] };
}
