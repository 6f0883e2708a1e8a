// The labs of a deck. One runs at a time, and none is kept in the browser, as the book's are.

import { standIn } from "../../src/nnchap/labs/js/book.js";
import { createLab } from "../../src/nnchap/labs/js/ui/lab.js";
import { scenesOf } from "../../src/nnchap/labs/js/ui/scenes.js";

/** @import { Model } from "../../src/nnchap/labs/js/ui/lab.js" */

/**
 * Gives a lab the layout of Present for good, so Reset takes the place of that button.
 * @param {HTMLElement} root
 */
function present(root) {
  const [toggle] = root.querySelectorAll(".nn-bar > :last-child");
  const [reset] = root.querySelectorAll(".nn-body > .nn-buttons > :last-child");
  toggle.replaceWith(reset);
  root.classList.add("nn-present");
  root.querySelector(".nn-inline")?.classList.remove("nn-inline");
}

/** @param {string} worker the worker's script */
export function liveLabs(worker) {
  /** @type {Map<HTMLElement, Model>} so that a slide is as the lecturer left it */
  const models = new Map();
  /** @type {HTMLElement | null} */
  let wanted = null;
  /** @type {ReturnType<typeof createLab> | undefined} */
  let running;

  /** @param {HTMLElement} place */
  async function start(place) {
    const stored = JSON.parse(place.dataset.stored ?? "");
    const kind = stored._kind;
    // The bundler takes in every file that fits this pattern.
    const views = await import(`../../src/nnchap/labs/js/${kind}/view.js`);
    if (place !== wanted || running) return;

    const [{ settings }] = scenesOf(kind).filter((scene) => scene.label === place.dataset.scene);
    const model = models.get(place) ?? standIn({ ...stored, ...settings });
    models.set(place, model);
    running = createLab(model, views[`${kind}View`], { worker, address: () => "", initial: settings });
    present(running.root);
    place.prepend(running.root);
  }

  /** @param {HTMLElement | null} place */
  function show(place) {
    if (place === wanted) return;
    wanted = place;
    running?.close();
    running?.root.remove();
    running = undefined;
    if (place) start(place);
  }
  return { show };
}
