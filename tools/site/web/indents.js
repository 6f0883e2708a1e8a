// The keys that deal in Python's indents. Each returns true if the browser should not act on the key too.

import { getLineBefore, getLines, insertText } from "prism-code-editor/utils";

/** @typedef {import("prism-code-editor").PrismEditor} Editor */

export const UNIT = 4;
const OPENS = /^[^#]*[:([{]\s*(#.*)?$/;
const BRANCH = /^ +(else|finally|elif\b.*|except\b.*)$/;
const HAS_BRANCHES = /^ *(if|elif|for|while|try|except)\b/;

/** @param {string} line */
function depth(line) {
  return line.search(/[^ ]|$/);
}

/**
 * How many spaces lie between the line's indent and the level before it.
 * @param {string} line
 */
function excess(line) {
  return depth(line) && (depth(line) % UNIT || UNIT);
}

/**
 * Tab and Shift+Tab move each selected line to the next level, or the one before.
 * @param {Editor} code
 * @param {boolean} out
 */
export function shiftLines(code, out) {
  const [start, end] = code.getSelection();
  // A selection that ends at the start of a line leaves that line out.
  const [lines, from, to] = getLines(code.value, start, Math.max(start, end - 1));
  const moved = lines.map((line) => {
    return out ? line.slice(excess(line)) : " ".repeat(UNIT - (depth(line) % UNIT)) + line;
  });
  const text = moved.join("\n");
  const growth = text.length - (to - from);
  const newStart = Math.max(from, start + moved[0].length - lines[0].length);
  if (growth) insertText(code, text, from, to, newStart, Math.max(newStart, end + growth));
  return true;
}

/**
 * Enter keeps the indent, and deepens it after a colon or an opening bracket.
 * @param {Editor} code
 */
export function newLine(code) {
  const before = getLineBefore(code.value, code.getSelection()[0]);
  const spaces = depth(before) + (OPENS.test(before) ? UNIT : 0);
  if (spaces) insertText(code, `\n${" ".repeat(spaces)}`);
  return spaces > 0;
}

/**
 * Backspace in an indent removes a level.
 * @param {Editor} code
 */
export function deleteLevel(code) {
  const [start, end] = code.getSelection();
  const before = getLineBefore(code.value, start);
  if (start !== end || !/^ +$/.test(before)) return false;
  insertText(code, "", start - excess(before), start);
  return true;
}

/**
 * Home goes to the end of the indent, and from there to the margin.
 * @param {Editor} code
 */
export function goToIndent(code) {
  const [start] = code.getSelection();
  const [[line], from] = getLines(code.value, start);
  const place = from + depth(line);
  if (place === start) return false;
  code.textarea.setSelectionRange(place, place);
  return true;
}

/**
 * The colon of `else:` and its like lines it up with the statement that it belongs to.
 * @param {Editor} code
 */
export function alignBranch(code) {
  const [start, end] = code.getSelection();
  const [before, ...above] = code.value.slice(0, start).split("\n").reverse();
  if (!BRANCH.test(before)) return false;
  let deepest = depth(before);
  for (const line of above) {
    if (/^\s*([#)\]}]|$)/.test(line) || depth(line) > deepest) continue;
    if (HAS_BRANCHES.test(line)) {
      if (depth(line) === depth(before)) return false;
      insertText(code, `${before.slice(depth(before) - depth(line))}:`, start - before.length, end);
      return true;
    }
    deepest = depth(line) - 1;
  }
  return false;
}
