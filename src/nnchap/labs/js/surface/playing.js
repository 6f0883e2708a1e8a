// Playing back how the surface lab's hidden weights are learned.

import { segments } from "../ui/dom.js";
import { player } from "../ui/player.js";
import { STEPS, stepOf } from "./data.js";

/** @typedef {ReturnType<typeof player>} Player */

/**
 * A player for which fixed weights are step 0, and any move makes them learned.
 * @param {Lab<SurfaceSettings>} lab
 */
export function learningPlayer(lab) {
  const settings = () => ({ step: stepOf(lab.settings()) });

  /** @type {Lab<SurfaceSettings>["set"]} */
  function set(changes, passing) {
    if ("step" in changes) lab.set({ ...changes, weights: "learned" }, passing);
    else lab.set(changes, passing);
  }

  return player({ settings, set }, STEPS);
}

/**
 * The choice between fixed and learned weights. Choosing Learned plays from the start.
 * @param {Lab<SurfaceSettings>} lab
 * @param {Player} film
 */
export function weightsSwitch(lab, film) {
  const choice = segments({ fixed: "Fixed", learned: "Learned" }, (weights) => {
    film.pause();
    lab.set({ weights, step: weights === "learned" ? 0 : STEPS });
    if (weights === "learned") film.play();
  });
  choice.node.prepend("Hidden weights");
  choice.node.setAttribute("role", "group");
  choice.node.setAttribute("aria-label", "Hidden weights");
  return choice;
}
