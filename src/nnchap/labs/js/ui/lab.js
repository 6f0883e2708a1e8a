// Puts a lab together from its view and the parts that all labs share, and defines what each may expect.

import { workAside } from "./aside.js";
import { button, isInView } from "./dom.js";
import { frame } from "./frame.js";
import { links } from "./kept.js";
import { encode } from "./link.js";
import { redraws } from "./redraws.js";
import { resultLines } from "./result.js";
import { scenePicker } from "./scenes.js";
import { sharing } from "./sharing.js";
import { settingsStore } from "./store.js";
import { trainer } from "./trainer.js";
import { undoable } from "./undo.js";

/** @import { Kept } from "./kept.js" */
/** @import { Cause } from "./store.js" */

/**
 * @typedef {object} Model as much of a widget's model as a lab uses
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

/**
 * @typedef {object} Host what differs between a page of the book and a notebook
 * @property {string} worker the worker's script
 * @property {() => string} address the page that links should lead to
 * @property {Settings} initial where Reset goes
 * @property {Settings[]} [past] what Undo goes back to, oldest first
 * @property {(states: Settings[]) => void} [keep] is given that list after a change, and then the present
 * @property {Kept<string[]>} [shelf] where replaced work is kept, if it can outlast the lab
 * @property {Record<string, (s: Settings) => string>} [copies] further Copy buttons, by name
 */

/**
 * @template S
 * @typedef {object} ControlOptions
 * @property {boolean} [slider]
 * @property {(value: any) => Partial<S>} [also] what else changes with it
 * @property {(s: S) => unknown} [shown] the value in effect, if that is not the setting
 */

/**
 * @template [S=any] the lab's settings: see SettingsOf
 * @typedef {object} Lab what a view may ask of its frame
 * @property {Model} model for what is not a setting, under names that start with _
 * @property {() => S} settings
 * @property {(changes: Partial<S>, passing?: boolean) => void} set a passing change, such as a frame of
 *   Play, is no step of Undo, leaves a message alone, and is not sent to Python
 * @property {(changes: Partial<S>) => void} replace as `set`, but first puts the reader's work aside
 * @property {(message: string, cause: Element, ...extras: Element[]) => void} say
 * @property {() => void} redraw
 * @property {(name: keyof S & string, options?: ControlOptions<S>) => HTMLElement} control
 * @property {{id: () => string, restore: (id: string, s: Partial<S>) => void}} [source] set by a view whose
 *   settings are for data of the reader's, so that going back to old settings brings back their data
 */

/**
 * @typedef {object} Reading
 * @property {string} text the result
 * @property {number} [mse]
 * @property {string} [outcome] the result in a word, for `data-verdict`
 * @property {string} [busy] what to say in place of "Training…"
 * @property {string} [verdict] on the challenge
 * @property {boolean} [solved]
 * @property {boolean} [moving] whether it changes with every frame, and so should not be read aloud
 * @property {boolean} [ready] whether it stands although training has not finished
 */

/**
 * @template [S=any]
 * @typedef {object} WorkState
 * @property {S} settings those that the results belong to
 * @property {Result[]} results
 * @property {boolean} done
 * @property {string} [error]
 * @property {boolean} [idle] idle work has no result, and waits for the reader
 */

/**
 * @template [S=any]
 * @typedef {object} Work what turns settings into results, and asks for a redraw when it has news
 * @property {(s: S) => void} follow
 * @property {() => WorkState<S>} state
 * @property {() => void} close
 */

/**
 * @template [S=any]
 * @typedef {object} View
 * @property {string} title
 * @property {HTMLElement[]} pictures these stay in view, with the result
 * @property {HTMLElement[]} [lead] these and the controls then come before the stage,
 *   and the lab is as tall as it needs
 * @property {HTMLElement} [diagram]
 * @property {HTMLElement[]} controls
 * @property {HTMLElement[]} [charts]
 * @property {HTMLElement[]} [more]
 * @property {Record<string, {goal: string, start: Partial<S>}>} challenges
 * @property {(s: S) => Task[]} [tasks] throws a RangeError if there is nothing to train on
 * @property {Work<S>} [work] in place of tasks, for a lab that does not train in the page's worker
 * @property {(s: S, results: Result[], done: boolean) => Reading} draw with no results, draws what it can
 * @property {(s: S) => void} [changed] hears of new settings at once, where `draw` may lag behind them
 * @property {(s: S) => string} python
 * @property {(root: HTMLElement) => void} [attach] is given the whole lab, once it is laid out
 * @property {() => void} [reset] resets the controls that are not settings, for Reset or a scene
 * @property {() => void} [close]
 */

/**
 * @param {Model} model
 * @param {(lab: Lab) => View} makeView
 * @param {Host} host
 */
export function createLab(model, makeView, host) {
  const kind = model.get("_kind");
  const drawing = redraws(draw);
  const store = settingsStore(model, changing, drawing.request, replace);
  const { lab } = store;
  const view = makeView(lab);
  const work = view.work ?? trainer(host.worker, view.tasks ?? (() => []), lab.redraw);
  const aside = workAside(kind, store, host.shelf ?? links(undefined, kind), () => host.initial);
  const undo = undoable(store, host.past ?? [], aside.keep);
  const { copies, opener, open } = sharing(kind, lab, view, host);
  const scenes = scenePicker(kind, lab, view);
  scenes.node.append(aside.node);
  const result = resultLines(Boolean(view.tasks ?? view.work));
  const root = frame(view, {
    copies,
    opener,
    scenes: scenes.node,
    status: result.status,
    goal: result.goal,
    undo: undo.buttons,
    reset: button("Reset", reset),
  });
  let queued = false;

  /**
   * One step of Undo, which also puts the reader's work aside.
   * @param {Settings} changes
   */
  function replace(changes) {
    undo.mark();
    aside.replace(changes);
  }

  function reset() {
    view.reset?.();
    replace(host.initial);
  }

  /**
   * Several settings often change together, so this waits until they all have.
   * @param {Cause} cause
   */
  function changing(cause) {
    if (queued) return;
    queued = true;
    if (cause === "outside") undo.mark();
    queueMicrotask(() => changed(cause));
  }

  /** @param {Cause} cause */
  function changed(cause) {
    queued = false;
    const s = lab.settings();
    const moved = undo.note(store.state(), cause === "passing");
    if (moved) host.keep?.(undo.states());
    view.changed?.(s);
    store.showControls(s);
    scenes.show(s);
    if (cause !== "passing") aside.note(store.state());
    work.follow(s);
    result.clear(root);
    // During training the next report redraws the lab. Drawing the last one again would only delay it.
    if (work.state().done) lab.redraw();
  }

  function draw() {
    const state = work.state();
    // Nobody sees the progress of a lab that is out of view, and drawing it would slow the others.
    if (!state.done && root.dataset.started && !isInView(root)) return;
    const reading = view.draw(state.settings, state.results, state.done);
    result.show(root, state, reading, view.challenges[model.get("challenge")]?.goal);
  }

  root.dataset.lab = kind;
  undo.watch(root);
  view.attach?.(root);
  drawing.watch(root);
  changing("outside");
  lab.redraw();

  return {
    root,
    showAside: aside.show,
    link: () => encode(kind, lab.settings()),
    open: (/** @type {string} */ link) => open(link, result.status),
    say: (/** @type {string} */ text) => lab.say(text, result.status),
    close() {
      store.close();
      drawing.close();
      view.close?.();
      work.close();
    },
  };
}
