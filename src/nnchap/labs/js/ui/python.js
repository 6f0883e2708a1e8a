// The Python that opens a lab with given settings, for the Copy buttons and a notebook's saved note.

import { RULES } from "./settings.js";

/**
 * A setting's value as Python writes it.
 * @param {unknown} value
 * @returns {string}
 */
function literal(value) {
  if (value === null) return "None";
  if (value === true) return "True";
  if (value === false) return "False";
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return JSON.stringify(value);
}

/**
 * @param {string} kind
 * @param {Settings} s
 * @param {string} [prefix] what comes before the call. By default the code assigns to no variable, since any
 *   name might belong to another lab.
 */
export function cell(kind, s, prefix = "") {
  const lab = `${kind[0].toUpperCase()}${kind.slice(1)}Lab`;
  const lines = [`from nnchap.labs import ${lab}`, ""];
  const given = [];
  for (const [name, rule] of Object.entries(RULES[kind])) {
    const value = literal(s[name]);
    // BuildLab takes its target from its challenge, unless it is given one.
    const needed = kind === "build" && name === "target" && s.challenge !== "none";
    if (name === "table" && s.table === "own") {
      lines.push("# The table is not in this code. Put it, or its file's path, in place of your_table.");
      given.unshift("your_table");
    } else if (needed || value !== literal(rule.default)) {
      given.push(`${name}=${value}`);
    }
  }
  lines.push(`${prefix}${lab}(${given.join(", ")})`);
  return lines.join("\n");
}

/**
 * For "Copy as Python": makes `lab`, and then prints its result.
 * @param {string} kind
 * @param {Settings} s
 * @param {string[]} printing
 */
export function script(kind, s, ...printing) {
  return ["import nnchap", cell(kind, s, "lab = "), ...printing, ""].join("\n");
}
