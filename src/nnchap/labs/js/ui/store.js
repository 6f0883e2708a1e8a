// A lab's settings, which live in a widget model, and the controls that show them.

import { control } from "./controls.js";
import { messages } from "./messages.js";
import { RULES } from "./settings.js";

/**
 * Where a change came from. A passing one is a frame of Play, and one from outside is Python's.
 * @typedef {"reader" | "passing" | "outside"} Cause
 */

/** @typedef {ReturnType<typeof settingsStore>} Store */

/**
 * @param {Model} model
 * @param {(cause: Cause) => void} changing is called during a change, perhaps many times
 * @param {() => void} redraw
 * @param {Lab["replace"]} replace
 */
export function settingsStore(model, changing, redraw, replace) {
  const rules = RULES[model.get("_kind")];
  const names = Object.keys(rules);
  const message = messages();
  /** @type {((s: Settings) => void)[]} */
  const mirrors = [];

  /** @type {Lab} */
  const lab = {
    model,
    redraw,
    replace,
    say: message.say,
    settings: () => Object.fromEntries(names.map((name) => [name, model.get(name)])),

    set(changes, passing = false) {
      if (!passing) message.clear();
      changing(passing ? "passing" : "reader");
      for (const [name, value] of Object.entries(changes)) model.set(name, value);
      if (!passing) model.save_changes();
    },

    control(name, { slider = false, also, shown } = {}) {
      const choose = (/** @type {unknown} */ value) => lab.set({ ...also?.(value), [name]: value });
      const { node, show } = control(rules[name], choose, lab.say, slider);
      const needs = Object.entries(rules[name].needs ?? {});
      mirrors.push((s) => {
        const idle = needs.some(([other, value]) => s[other] !== value);
        show(shown ? shown(s) : s[name], idle);
      });
      return node;
    },
  };

  const heard = () => changing("outside");
  for (const name of names) model.on(`change:${name}`, heard);

  return {
    lab,
    /**
     * What Undo and "Back to my work" keep.
     * @returns {Settings}
     */
    state: () => ({ ...lab.settings(), source: lab.source?.id() ?? "" }),
    /** @param {Settings} state all of one, or a part */
    restore({ source, ...changes }) {
      if (source !== undefined) lab.source?.restore(source, changes);
      lab.set(changes);
    },
    /** @param {Settings} s */
    showControls(s) {
      for (const mirror of mirrors) mirror(s);
    },
    close() {
      for (const name of names) model.off(`change:${name}`, heard);
    },
  };
}
