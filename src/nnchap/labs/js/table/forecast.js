// A form that predicts one new row.

import { box, button, element, labelled, menu, write } from "../ui/dom.js";

/** @import { Answer, Curve } from "./protocol.js" */

/**
 * A field for one input. It starts with the value in the table's first row.
 * @param {Curve} curve
 * @param {string} first
 */
function field({ grid }, first) {
  if (typeof grid[0] === "number") return element("input", { type: "text", value: first, size: 8 });
  const select = menu(Object.fromEntries(grid.map((label) => [label, String(label)])));
  if (grid.some((label) => label === first)) select.value = first;
  return select;
}

/** @param {(row: Record<string, string>) => Promise<Answer | undefined>} ask */
export function forecastForm(ask) {
  const fields = box("grid");
  const said = element("p", { "aria-live": "polite", class: "nn-prediction" });
  const submit = element("button", { type: "submit" }, "Predict this row");
  const form = element("form", { hidden: "" }, fields, box("buttons", submit), said);
  const toggle = button("Predict a new row", () => {
    form.hidden = !form.hidden;
    toggle.setAttribute("aria-expanded", String(!form.hidden));
    submit.scrollIntoView({ block: "nearest" });
  });
  const node = box("forecast", box("buttons", toggle), form);
  /** @type {Map<number, HTMLInputElement | HTMLSelectElement>} */
  let inputs = new Map();
  let listed = "";

  form.oninput = () => write(said, "");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const row = Object.fromEntries([...inputs].map(([column, input]) => [column, input.value]));
    write(said, "Asking Python…");
    const answer = await ask(row);
    write(said, answer?.prediction ?? answer?.error ?? "");
    said.scrollIntoView({ block: "nearest" });
  };

  /** @param {Answer | undefined} answer only if it is to the present settings */
  function show(answer) {
    const { table, result } = answer ?? {};
    node.hidden = !result;
    if (!table || !result) return;
    const names = result.curves.map(({ column }) => table.columns[column - 1].name);
    if (listed === JSON.stringify([names, table.head])) return;
    listed = JSON.stringify([names, table.head]);
    inputs = new Map(result.curves.map((each) => [each.column, field(each, table.head[0][each.column - 1])]));
    fields.replaceChildren(...[...inputs.values()].map((input, k) => labelled(`New ${names[k]}`, input)));
  }

  function forget() {
    listed = "";
    fields.replaceChildren();
  }
  toggle.setAttribute("aria-expanded", "false");
  return { node, show, forget, clear: () => write(said, "") };
}
