// The labs as Jupyter widgets.

import { withDrafts } from "./jupyter/drafts.js";
import { cellShelf, keep, notesOf } from "./jupyter/note.js";
import { element } from "./ui/dom.js";
import { createLab } from "./ui/lab.js";
import { cell } from "./ui/python.js";

const UNSAVED = 'Changes to this lab will not be saved with the notebook. "Copy as cell" keeps them.';

/**
 * Calls a function now, and after every change. anywidget drops the listener when it is done with.
 * @param {Model} model
 * @param {() => void} action
 */
function follow(model, action) {
  model.on("change", action);
  action();
}

/**
 * JupyterLab takes keys for itself, arrows included, unless the focused element says not to.
 * It may have its commands, such as Ctrl+S, but not the ones that edit a field.
 * @param {KeyboardEvent} event
 */
function shareKeys({ target, key, ctrlKey, metaKey }) {
  const isCommand = (ctrlKey || metaKey) && !/^[acvxyz]$/i.test(key);
  /** @type {Element} */ (target).toggleAttribute("data-lm-suppress-shortcuts", !isCommand);
}

/**
 * What anywidget expects as the default export.
 * @param {string} worker the worker's script
 * @param {Record<string, (lab: Lab) => View>} views every lab, by its kind
 */
export function widget(worker, views) {
  return {
    /**
     * Runs once for each lab, even if its cell is out of sight and has no view.
     * @param {{model: Model}} context
     */
    initialize({ model }) {
      follow(model, () => keep(model));
    },

    /** @param {{model: Model, el: HTMLElement}} context */
    render({ model, el }) {
      const kind = model.get("_kind");
      const { root, close, showAside } = createLab(withDrafts(model), views[kind], {
        worker,
        address: () => "",
        get initial() {
          return model.get("_initial");
        },
        shelf: cellShelf(model),
        copies: { "Copy as cell": (s) => cell(kind, s) },
      });
      model.on("change:_notes", showAside);
      root.addEventListener("keydown", shareKeys);
      // Without a note, saving the notebook does not save the lab's last state.
      const warning = element("p", { class: "nn-unsaved" }, UNSAVED);
      follow(model, () => warning.toggleAttribute("hidden", notesOf(model).length > 0));
      root.prepend(warning);
      el.append(root);
      return close;
    },
  };
}
