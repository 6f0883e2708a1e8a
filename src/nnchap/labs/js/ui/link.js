// Shared links. The format is a promise to readers: see docs/changing-the-labs.md before changing it.

import { problem, RULES } from "./settings.js";

const VERSION = "1";
const SWITCH = new Map([
  ["true", true],
  ["false", false],
]);
const AMPERSAND = /&(amp|#0*38|#x26);/gi; // as HTML writes it
const PUNCTUATION = /(&(gt|quot);|[^a-z\d])+$/i; // what may follow a link in a sentence

/**
 * The version goes last, so that a link cut short cannot pass for whole.
 * @param {string} kind
 * @param {Settings} settings
 */
export function encode(kind, settings) {
  const pairs = Object.entries(RULES[kind]).map(([name, rule]) => {
    const text = rule.type === "rows" ? settings[name].join(";") : String(settings[name] ?? "auto");
    return `${name}=${text.replaceAll("e+", "e")}`;
  });
  return `#lab=${kind}&${pairs.join("&")}&v=${VERSION}`;
}

/**
 * Undoes the escaping that mail programs and course systems add, however many times they did.
 * No setting holds a % or an &, so this cannot change what a link means.
 * @param {string} text
 * @returns {string}
 */
export function unescaped(text) {
  // Unlike decodeURIComponent, URLSearchParams does not throw on a damaged escape.
  const decoded = text.replace(/(%[\da-f]{2})+/gi, (run) => new URLSearchParams(`x=${run}`).get("x") ?? "");
  const plain = decoded.replace(AMPERSAND, "&");
  return plain === text ? text : unescaped(plain);
}

/**
 * The names and values in a link, as text.
 * @param {string} link
 */
export function fields(link) {
  const bare = unescaped(link).replace(PUNCTUATION, "");
  const fragment = bare.slice(bare.lastIndexOf("#") + 1).trim();
  const query = fragment.replaceAll("+", "%2B"); // or the + of 1e+21 would be read as a space
  return Object.fromEntries(new URLSearchParams(query));
}

/** @param {string} text */
function number(text) {
  return text.trim() ? Number(text) : NaN;
}

/** @param {string} text */
function numbers(text) {
  return text.split(",").map(number);
}

/**
 * Text that makes no sense is passed on, for `problem` to refuse.
 * @param {Rule} rule
 * @param {string} text
 */
function parse(rule, text) {
  if (rule.type === "choice") return text;
  if (rule.type === "columns") return text ? numbers(text) : [];
  if (rule.type === "rows") return text ? text.split(";").map(numbers) : [];
  if (rule.type === "switch") return SWITCH.get(text) ?? text;
  return text === "auto" ? null : number(text);
}

/**
 * Every setting of the lab, or a RangeError that says what is wrong.
 * @param {string} kind
 * @param {string} link
 */
export function decode(kind, link) {
  const { lab, v, ...given } = fields(link);
  const rules = RULES[kind];
  if (!v) throw new RangeError("It is cut short, or is not a lab link.");
  if (v !== VERSION) {
    throw new RangeError(`It is in format "${v.slice(0, 12)}", and this book reads format ${VERSION}.`);
  }
  if (lab !== kind) throw new RangeError(`It is not for the ${kind} lab.`);
  const stranger = Object.keys(given).find((name) => !Object.hasOwn(rules, name));
  if (stranger !== undefined) throw new RangeError(`There is no setting "${stranger.slice(0, 24)}".`);

  /** @type {Settings} */
  const settings = {};
  for (const [name, rule] of Object.entries(rules)) {
    settings[name] = name in given ? parse(rule, given[name]) : rule.default;
    const wrong = problem(rule, settings[name]);
    if (wrong) throw new RangeError(wrong);
  }
  return settings;
}
