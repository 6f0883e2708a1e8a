// The Python that opens a lab with given settings. "Copy as cell" and the saved note both offer it.

import { RULES } from "../ui/settings.js";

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
 * The code assigns to no variable, since any name might belong to another lab.
 * @param {string} kind
 * @param {Settings} s
 */
export function cell(kind, s) {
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
  lines.push(`${lab}(${given.join(", ")})`);
  return lines.join("\n");
}
