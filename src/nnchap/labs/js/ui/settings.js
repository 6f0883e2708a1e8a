// Which values a setting may take. The rules live in settings.json, which Python reads too.

import constants from "../../../constants.json" with { type: "json" };
import table from "../../settings.json" with { type: "json" };

/**
 * @typedef {object} Rule
 * @property {"choice" | "switch" | "whole" | "number" | "rows" | "columns"} type
 * @property {string} label
 * @property {unknown} default
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {Record<string, string>} [options]
 * @property {number} [rows]
 * @property {number} [columns]
 * @property {boolean} [classes]
 * @property {Settings} [needs]
 * @property {string} [idle]
 * @property {string} [unit]
 * @property {number[]} [slide]
 */

/**
 * The settings of any lab, for code that all labs share.
 * @typedef {Record<string, any>} Settings
 */

/**
 * The type of a setting's value. TypeScript does not see a JSON file's strings, only its keys, so this
 * goes by the shape of the rule and not by its `type`.
 * @template R
 * @typedef {R extends {options: infer Options} ? keyof Options
 *   : R extends {rows: unknown} ? number[][]
 *   : R extends {default: unknown[]} ? number[]
 *   : R extends {default: boolean} ? boolean
 *   : R extends {default: null} ? number | null
 *   : number} ValueOf
 */

/**
 * One lab's settings, typed from settings.json. The XOR lab's view takes a `Lab<SettingsOf<"xor">>` and
 * returns a `View<SettingsOf<"xor">>`, so that a misspelt setting or option fails the type check.
 * @template {keyof typeof table} Kind
 * @typedef {{[Name in keyof (typeof table)[Kind]]: ValueOf<(typeof table)[Kind][Name]>}} SettingsOf
 */

/**
 * Turns {"constant": "curve.rate"} into that entry of constants.json.
 * @param {string} _key
 * @param {any} value
 */
function resolve(_key, value) {
  if (!value?.constant) return value;
  /** @type {any} */
  let entry = constants;
  for (const key of value.constant.split(".")) entry = entry[key];
  return entry;
}

/** @type {Record<string, Record<string, Rule>>} */
export const RULES = JSON.parse(JSON.stringify(table), resolve);

/**
 * @param {Rule} rule
 * @param {unknown} value
 */
function inRange({ min = 0, max = 0 }, value) {
  return typeof value === "number" && value >= min && value <= max;
}

/**
 * @param {Rule} rule
 * @param {number[]} list
 */
function columnsProblem(rule, list) {
  const rising = list.every((column, k) => k === 0 || column > list[k - 1]);
  const allowed = list.every((column) => Number.isInteger(column) && inRange(rule, column));
  if (rising && allowed) return "";
  return `${rule.label} must be whole numbers from ${rule.min} to ${rule.max}, in rising order.`;
}

/**
 * @param {Rule} rule
 * @param {number[][]} rows
 */
function rowsProblem(rule, rows) {
  const { label, columns, min, max } = rule;
  if (rows.length > (rule.rows ?? 0)) return `${label}: the limit is ${rule.rows} points.`;
  const allowed = rows.every((row) => row.length === columns && row.every((v) => inRange(rule, v)));
  if (!allowed) return `${label}: each point needs ${columns} number(s) from ${min} to ${max}.`;
  if (rule.classes && rows.some((row) => row.at(-1) !== 0 && row.at(-1) !== 1)) {
    return `${label}: a class must be 0 or 1.`;
  }
  return "";
}

/**
 * What is wrong with a value, in a sentence, or "".
 * @param {Rule} rule
 * @param {unknown} value
 */
export function problem(rule, value) {
  if (value === rule.default) return "";
  switch (rule.type) {
    case "choice": {
      const valid = Object.keys(rule.options ?? {});
      return valid.includes(String(value)) ? "" : `${rule.label} must be one of: ${valid.join(", ")}.`;
    }
    case "switch":
      return typeof value === "boolean" ? "" : `"${rule.label}" must be true or false.`;
    case "columns":
      return columnsProblem(rule, /** @type {number[]} */ (value));
    case "rows":
      return rowsProblem(rule, /** @type {number[][]} */ (value));
    case "whole":
      if (inRange(rule, value) && Number.isInteger(value)) return "";
      return `${rule.label} must be a whole number from ${rule.min} to ${rule.max}.`;
    default:
      return inRange(rule, value) ? "" : `${rule.label} must be a number from ${rule.min} to ${rule.max}.`;
  }
}
