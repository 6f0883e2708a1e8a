// Gets the answer to the lab's settings: a stored one, one seen before, or a new one from Python.

import { UNREADABLE } from "./kept.js";
import { stored } from "./protocol.js";

/** @import { Answer, Choices, Progress, Row, Source, Stored, Transport } from "./protocol.js" */
/**
 * @typedef {object} Now
 * @property {"empty" | "unasked" | "running" | "stopped" | "answered"} phase
 * @property {Answer} [answer] until a new result comes, this holds the same table's last one
 * @property {string} [error]
 * @property {number} [offer] the rows that a sample would keep
 * @property {Progress} [progress]
 */

const PAUSE_MS = 300; // so that typing, or a dragged slider, starts one run
const REMEMBERED = 20; // answers, so that Undo is instant
const NO_PYTHON =
  "These settings need Python, which this copy of the book lacks. It holds the four tables as they " +
  "open, and the challenge's answer. Undo goes back.";

/** @type {WeakMap<Model, Map<string, Answer>>} these outlast a view, as when a slide is left */
const ANSWERS = new WeakMap();

/**
 * Whether Python looked at a file and found nothing to use. Another of a workbook's sheets may do.
 * @param {Answer} answer
 */
function isUnreadable({ table, unclear, sheets }) {
  return sheets && !table && !unclear && Object.keys(sheets).length < 2;
}

/**
 * @param {Model} model
 * @param {Transport | undefined} python
 * @param {() => Source | undefined} source the reader's table
 * @param {() => void} redraw
 */
export function tableWork(model, python, source, redraw) {
  const seen = ANSWERS.get(model) ?? new Map();
  ANSWERS.set(model, seen);
  /** @type {Now} */
  let now = { phase: "empty" };
  let settings = /** @type {Choices} */ ({}); // until the first call of `follow`
  let key = "";
  let timer = 0;

  /** @param {Now} next */
  function become(next) {
    now = next;
    redraw();
  }

  function halt() {
    clearTimeout(timer);
    python?.stop();
  }

  /**
   * The table as now read, with its last result until there is a newer one.
   * @param {Answer} answer
   */
  function merged(answer) {
    return { ...answer, result: answer.result ?? now.answer?.result };
  }

  /** @param {Answer} answer */
  function finish(answer) {
    become({ phase: "answered", answer: merged(answer), error: answer.error, offer: answer.offer });
  }

  /** @param {Progress} progress */
  function advance(progress) {
    const answer = progress.answer ? merged(progress.answer) : now.answer;
    become({ phase: "running", answer, progress });
  }

  function request() {
    return { settings, source: settings.table === "own" ? source() : undefined };
  }

  async function ask() {
    const asked = key;
    const sent = request();
    const answer = await python?.run(sent, advance);
    if (!answer) return; // it was stopped
    if (sent.source && "name" in sent.source && isUnreadable(answer)) UNREADABLE.add(sent.source);
    if (answer.result) seen.set(asked, answer);
    const [oldest] = seen.keys();
    if (seen.size > REMEMBERED) seen.delete(oldest);
    finish(answer);
  }

  function run() {
    become({ phase: "running", answer: now.answer });
    timer = setTimeout(ask, PAUSE_MS);
  }

  /** Opening a page fetches Python only for a link to this lab, or a table that this tab was given. */
  function mayOpenWithPython() {
    return python?.place === "kernel" || source() || location.hash.includes("lab=table");
  }

  /** @param {Choices} s */
  function follow(s) {
    const opening = !settings.table;
    if (s.table !== settings.table) now.answer = undefined;
    settings = s;
    const wanted = JSON.stringify({ ...s, challenge: undefined });
    if (wanted === key) return;
    key = wanted;
    halt();

    /** @type {Stored[]} */
    const answers = model.get("_answers") ?? [];
    const own = s.table === "own";
    const pasted = own && source();
    const known = seen.get(key) ?? (pasted ? undefined : stored(answers, s));
    // With nothing else to show, the table's usual answer at least gives its rows and columns.
    const usual = answers.find((entry) => entry.settings.table === s.table);
    if (!own && usual) now.answer ??= { ...usual.answer, result: undefined };
    if (known) finish(known);
    else if (own && !pasted && !model.get("_given")) become({ phase: "empty" });
    else if (!python) become({ phase: "answered", answer: now.answer, error: NO_PYTHON });
    else if (opening && !mayOpenWithPython()) become({ phase: "unasked", answer: now.answer });
    else run();
  }

  return {
    follow,
    run,
    now: () => now,
    close: halt,

    /** @type {(row: Row, progress: (news: Progress) => void) => Promise<Answer | undefined>} */
    predict: async (row, progress) => python?.run({ ...request(), row }, progress),

    state() {
      const done = now.phase !== "running";
      const idle = done && now.phase !== "answered";
      return { results: [], settings, done, idle, error: now.error };
    },

    stop() {
      halt();
      become({ phase: "stopped", answer: now.answer });
    },

    /** The reader's table has changed, so nothing that came from the old one holds. */
    restart() {
      halt();
      seen.clear();
      key = "";
      now = { phase: "empty" };
    },
  };
}
