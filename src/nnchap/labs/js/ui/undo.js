// Undo and Redo. One step is one gesture: a whole drag, a typed number, a press of Play.

import { button } from "./dom.js";

/** @import { Lab } from "./lab.js" */
/** @import { Settings } from "./settings.js" */

const MOST = 100;
/** Events for a control to send: what follows may have to be taken back, and now it must be. */
export const TRY = "nn-try";
export const TAKE_BACK = "nn-take-back";

/**
 * @param {Lab} lab
 * @param {Settings[]} past oldest first
 */
export function undoable(lab, past) {
  /** @type {Settings[]} */
  let future = [];
  let now = lab.settings();
  let beginsStep = true; // whether the next change does
  let travelled = false;
  let beforeTouch = snapshot();
  let beforeTry = snapshot();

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
    lab.set(settings);
  }

  /**
   * @param {Settings[]} from
   * @param {Settings[]} to
   */
  function travel(from, to) {
    const next = from.pop();
    if (!next) return;
    to.push(now);
    goTo(next);
  }

  /**
   * Leaves no trace of a touch that has turned out to be a scroll, or of a number that was refused.
   * @param {ReturnType<typeof snapshot>} before
   */
  function takeBack(before) {
    if (past.at(-1) === before.past.at(-1)) return;
    past = [...before.past];
    future = [...before.future];
    goTo(before.now);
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
    /** @param {KeyboardEvent} event */
    function keyDown({ target }) {
      // The keys of one number make one step.
      if (!(target instanceof HTMLInputElement)) mark();
    }
    function pointerDown() {
      beforeTouch = snapshot();
      mark();
    }
    function beginTry() {
      beforeTry = snapshot();
      mark();
    }
    const first = { capture: true };
    root.addEventListener("focusin", mark, first);
    root.addEventListener("click", mark, first);
    root.addEventListener("keydown", keyDown, first);
    root.addEventListener("pointerdown", pointerDown, first);
    root.addEventListener("pointercancel", () => takeBack(beforeTouch));
    root.addEventListener(TRY, beginTry);
    root.addEventListener(TAKE_BACK, () => takeBack(beforeTry));
    root.addEventListener("change", () => queueMicrotask(mark));
  }

  return { buttons: [undo, redo], mark, note, watch, states: () => [...past, now] };
}
