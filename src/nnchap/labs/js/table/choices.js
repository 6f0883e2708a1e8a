// The controls whose options come from the table: its sheet, what to predict, and which rows go together.

import { element, labelled, menu } from "../ui/dom.js";
import { RULES } from "../ui/settings.js";

/** @import { Answer, Choices } from "./protocol.js" */

const MOST_CLASSES = 10; // that `compare` takes at once
const OF_ONE_TABLE = ["target", "positive", "groups", "left_out", "logged", "log_y", "sample"];

/**
 * The defaults of the settings that mean nothing for another table.
 * @returns {Partial<Choices>}
 */
export function usualChoices() {
  return Object.fromEntries(OF_ONE_TABLE.map((name) => [name, RULES.table[name].default]));
}

/**
 * Those settings as they stand.
 * @param {Record<string, unknown>} s
 * @returns {Partial<Choices>}
 */
export function choicesIn(s) {
  return Object.fromEntries(OF_ONE_TABLE.map((name) => [name, s[name]]));
}

/**
 * A menu of numbered names.
 * @param {string} label
 * @param {(number: number) => void} choose
 */
function numberedMenu(label, choose) {
  const select = menu({});
  select.onchange = () => choose(Number(select.value));
  let listed = "";

  /**
   * @param {{number: number, name: string}[]} options
   * @param {number | null | undefined} chosen
   */
  function show(options, chosen) {
    // New options would close a menu that the reader has open.
    if (listed !== JSON.stringify(options)) {
      listed = JSON.stringify(options);
      const items = options.map(({ number, name }) => element("option", { value: number }, name));
      select.replaceChildren(...items);
    }
    if (select.value !== String(chosen)) select.value = String(chosen);
    select.disabled = !options.length;
  }
  return { node: labelled(label, select), show };
}

/**
 * @param {Lab<Choices>} lab
 * @param {(sheet: string) => void} turnTo
 */
export function choices(lab, turnTo) {
  let grouping = 0;
  /** @type {[string, boolean][]} */
  let sheets = [];
  const sheet = numberedMenu("Sheet", (number) => turnTo(sheets[number][0]));
  const predict = numberedMenu("Predict", (target) => {
    const freed = target === grouping ? { groups: 0 } : {};
    lab.set({ target, positive: null, log_y: false, ...freed });
  });
  const positive = numberedMenu("Class", (number) => lab.set({ positive: number || null }));
  const groups = numberedMenu("Groups", (number) => lab.set({ groups: number }));
  const logarithm = lab.control("log_y");
  groups.node.title =
    "Rows that share this column's value, such as one patient's, are held out together. " +
    "Automatic looks for such rows, and the verdict says what it held out.";

  /**
   * @param {Choices} s
   * @param {Answer | undefined} answer
   * @param {boolean} reading whether a table is on its way
   */
  function show(s, answer, reading) {
    // The menu stays while its sheet is read, or it would drop the focus.
    if (answer || !reading) {
      sheets = Object.entries(answer?.sheets ?? {});
      const names = sheets.map(([name], number) => ({ name, number }));
      const present = sheets.findIndex(([, isRead]) => isRead);
      sheet.show(names, present);
    }
    sheet.node.hidden = sheets.length < 2;

    const columns = (answer?.table?.columns ?? []).map((column, k) => ({ ...column, number: k + 1 }));
    const target = s.target ?? answer?.chosen?.target ?? 0;
    const y = columns[target - 1];
    const classes = (y?.classes ?? []).map((name, k) => ({ name, number: k + 1 }));
    const predictable = columns.filter((column) => column.kind !== "groups");
    const others = columns.filter((column) => column !== y);
    grouping = s.groups ?? answer?.chosen?.groups ?? 0;

    predict.show(predictable, target);
    const together = classes.length > 2 && classes.length <= MOST_CLASSES;
    const all = together ? [{ number: 0, name: "all" }] : [];
    positive.show([...all, ...classes], s.positive ?? (together ? 0 : classes.length));
    groups.show(columns.length ? [{ number: 0, name: "automatic" }, ...others] : [], grouping);
    positive.node.hidden = !classes.length;
    logarithm.hidden = classes.length > 0 && !s.log_y;
    logarithm.querySelector("input")?.toggleAttribute("disabled", !y?.loggable && !s.log_y);
  }
  return { nodes: [sheet.node, predict.node, positive.node, logarithm, groups.node], show };
}
