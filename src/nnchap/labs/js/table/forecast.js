// A form that predicts one new row.

import { box, button, element, labelled, write } from "../ui/dom.js";
import { fill } from "./progress.js";
import { STAGES } from "./result-line.js";

/** @import { Answer, Column, Curve, Progress, Row } from "./protocol.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/**
 * A box for a number or a date, and a menu for categories, or for True and False.
 * @param {Column} column
 * @param {Curve} curve
 * @param {string} value
 * @returns {Field}
 */
function field({ kind, classes }, { grid }, value) {
  if (kind === "number") return element("input", { type: "number", step: "any", value });
  const labels = typeof grid[0] === "string" ? grid.map(String) : classes;
  if (!labels.length) return element("input", { type: "text", value });
  return element("select", {}, ...labels.map((label) => new Option(label, label, false, label === value)));
}

/** @param {Field} input */
function valueIn({ type, value }) {
  if (type !== "number") return value;
  return value ? Number(value) : null;
}

/**
 * @param {(row: Row, progress: (news: Progress) => void) => Promise<Answer | undefined>} ask
 * @param {() => void} halt
 */
export function forecastForm(ask, halt) {
  const fields = box("fields");
  const said = element("p", { "aria-live": "polite", class: "nn-prediction" });
  const submit = element("button", { type: "submit" }, "Predict this row");
  const bar = element("progress", { "aria-label": "Progress of the prediction" });
  const stop = button("Stop", () => {
    halt();
    end("Stopped.");
  });
  const form = element(
    "form",
    { hidden: "", novalidate: "" },
    fields,
    box("buttons", submit, bar, stop),
    said,
  );
  const toggle = button("Predict a new row", () => {
    form.hidden = !form.hidden;
    toggle.setAttribute("aria-expanded", String(!form.hidden));
    submit.scrollIntoView({ block: "nearest" });
  });
  const node = box("forecast", box("buttons", toggle), form);
  /** @type {Map<number, Field>} by its column's number */
  const inputs = new Map();
  /** @type {Map<string, string>} what the reader has entered, by table and column */
  const typed = new Map();
  let listed = "";

  const row = () => Object.fromEntries([...inputs].map(([column, input]) => [column, valueIn(input)]));

  /** @param {Progress} news */
  function advance({ stage, share }) {
    bar.hidden = false;
    stop.hidden = false;
    fill(bar, share);
    write(said, STAGES[stage]);
  }

  function end(words = "") {
    if (document.activeElement === stop) submit.focus();
    bar.hidden = true;
    stop.hidden = true;
    write(said, words);
  }

  async function predict() {
    const asked = row();
    advance({ stage: "reading", share: 0 });
    const answer = await ask(asked, advance);
    if (!answer) return; // it was stopped
    // The reader may have gone on typing while Python was fetched.
    if (JSON.stringify(asked) !== JSON.stringify(row())) return predict();
    end(answer.prediction ?? answer.error);
    if (form.contains(document.activeElement)) said.scrollIntoView({ block: "nearest" });
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    if (stop.hidden) predict();
  };

  /**
   * A field starts with its column's first value.
   * @param {string} tableName
   * @param {Answer | undefined} answer
   * @param {boolean} fresh whether it answers the present settings
   */
  function show(tableName, answer, fresh) {
    const { table, result } = answer ?? {};
    node.hidden = !result;
    submit.disabled = !fresh;
    if (!table || !result) return;
    const state = JSON.stringify([tableName, result.curves.map(({ column, grid }) => [column, grid])]);
    if (state === listed) return;
    listed = state;
    inputs.clear();
    fields.replaceChildren();
    for (const curve of result.curves) {
      const column = table.columns[curve.column - 1];
      const key = `${tableName}/${column.name}`;
      const first = table.head.map((cells) => cells[curve.column - 1]).find(Boolean) ?? "";
      const input = field(column, curve, typed.get(key) ?? first);
      input.oninput = () => {
        typed.set(key, input.value);
        if (stop.hidden) end();
      };
      inputs.set(curve.column, input);
      fields.append(labelled(`New ${column.name}`, input));
    }
  }

  /** The settings have changed, so neither a prediction nor the wait for one holds. */
  function clear() {
    if (!stop.hidden) halt();
    end();
  }

  function forget() {
    listed = "";
    typed.clear();
    inputs.clear();
    fields.replaceChildren();
  }
  toggle.setAttribute("aria-expanded", "false");
  end();
  return { node, show, forget, clear };
}
