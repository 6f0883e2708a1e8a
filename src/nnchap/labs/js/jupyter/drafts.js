// Holds a view's changes back from the widget's model until they are sent to Python.
//
// The kernel echoes each change that it is sent. If the frames of Play were in the model, a late echo
// would put an earlier step back, which looks just like a change made from Python.

import { RULES } from "../ui/settings.js";

/**
 * @param {Model} model
 * @returns {Model}
 */
export function withDrafts(model) {
  /** @type {Map<string, unknown>} */
  const drafts = new Map();
  // A real change, from Python or from another view, wins over a draft.
  for (const name of Object.keys(RULES[model.get("_kind")])) {
    model.on(`change:${name}`, () => drafts.delete(name));
  }
  return {
    ...model,
    get: (name) => (drafts.has(name) ? drafts.get(name) : model.get(name)),
    set(name, value) {
      drafts.set(name, value);
    },
    save_changes() {
      for (const [name, value] of [...drafts]) model.set(name, value);
      drafts.clear();
      model.save_changes();
    },
  };
}
