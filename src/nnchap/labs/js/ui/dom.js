// Making elements. Strings always go in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @param {string} name
 * @param {(Node | string)[]} children
 */
export function box(name, ...children) {
  return element("div", { class: `nn-${name}` }, ...children);
}

/**
 * @param {string} text
 * @param {() => void} action
 * @param {Record<string, string | number>} attributes
 */
export function button(text, action, attributes = {}) {
  const node = element("button", { type: "button", ...attributes }, text);
  node.onclick = action;
  return node;
}

/**
 * @param {string} text
 * @param {HTMLElement} input
 */
export function labelled(text, input) {
  input.id = `nn-${Math.random().toString(36).slice(2)}`;
  return box("field", element("label", { for: input.id }, text), input);
}

/** @param {Record<string, string>} options */
export function menu(options) {
  const items = Object.entries(options).map(([value, text]) => element("option", { value }, text));
  return element("select", {}, ...items);
}

/**
 * Buttons of which one is pressed.
 * @template {string} Key
 * @param {Record<Key, string>} options
 * @param {(key: Key) => void} choose
 */
export function segments(options, choose) {
  const keys = /** @type {Key[]} */ (Object.keys(options));
  const buttons = keys.map((key) => button(options[key], () => choose(key)));
  /** @param {string} chosen */
  function show(chosen) {
    for (const [k, key] of keys.entries()) buttons[k].setAttribute("aria-pressed", String(key === chosen));
  }
  return { node: box("segments", ...buttons), show };
}

/**
 * Changes text only if it differs, so that a screen reader does not repeat it.
 * @param {HTMLElement} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * The same for a list, with a child for each text. New options would also close a menu that is open.
 * @param {HTMLElement} node
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string[]} texts
 */
export function writeList(node, tag, texts) {
  if (node.textContent !== texts.join(""))
    node.replaceChildren(...texts.map((text) => element(tag, {}, text)));
}

/**
 * Three significant figures, with a true minus sign.
 * @param {number} value
 */
export function short(value, digits = 3) {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size === 0 || (size >= 1e-4 && size < 1e6);
  const text = plain ? String(rounded) : rounded.toExponential().replace("+", "");
  return text.replaceAll("-", "−");
}

/**
 * Such as "1 step" or "2,000 steps".
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  const ending = n === 1 ? "" : "s";
  return `${n.toLocaleString("en")} ${noun}${ending}`;
}

/** @param {Element} node */
export function isInView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom >= 0 && top <= innerHeight;
}
