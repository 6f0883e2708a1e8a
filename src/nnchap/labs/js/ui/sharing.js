// The Copy buttons, and the opening of links.

import { button, element, labelled } from "./dom.js";
import { decode, encode } from "./link.js";
import { isScene } from "./scenes.js";

/** @import { Host } from "./lab.js" */

const WHERE_TO_PASTE =
  'Paste it into "Open a link" in this lab, or after the address of its page in the book.';

/**
 * The message shows the text too, and goes with the next change.
 * @param {Lab} lab
 * @param {(s: Settings) => string} textOf
 * @param {Element} cause
 */
async function copy(lab, textOf, cause) {
  let text;
  try {
    text = textOf(lab.settings());
  } catch (error) {
    lab.say(`Nothing to copy. ${/** @type {Error} */ (error).message}`, cause);
    return;
  }
  const copied = element("textarea", { readonly: "", rows: 3, "aria-label": "Copied text" }, text);
  try {
    await navigator.clipboard.writeText(text);
    lab.say(text.startsWith("#") ? `Copied. ${WHERE_TO_PASTE}` : "Copied.", cause, copied);
  } catch {
    lab.say("The browser would not copy. The text is selected here: copy it by hand.", cause, copied);
    copied.select();
  }
}

/**
 * @param {string} kind
 * @param {Lab} lab
 * @param {View} view
 * @param {Host} host
 */
export function sharing(kind, lab, view, host) {
  /** @type {Host["copies"]} */
  const copiers = {
    "Copy link": (s) => host.address() + encode(kind, s),
    "Copy as Python"(s) {
      view.tasks?.(s); // throws if there is nothing to train on
      return view.python(s);
    },
    ...host.copies,
  };
  const copies = Object.entries(copiers).map(([name, textOf]) => {
    const node = button(name, () => copy(lab, textOf, node));
    return node;
  });

  /** @type {(link: string, cause: Element) => boolean} says whether it could */
  function open(link, cause) {
    let chosen;
    try {
      chosen = decode(kind, link);
    } catch (error) {
      const reason = /** @type {Error} */ (error).message;
      lab.say(`That link could not be opened. ${reason} The lab is unchanged.`, cause);
      return false;
    }
    // A link to a scene does just what the scene's button does.
    if (isScene(kind, encode(kind, chosen))) view.reset?.();
    lab.replace(chosen);
    return true;
  }

  const pasted = element("input", { type: "text", placeholder: "paste it here", autocomplete: "off" });
  function follow() {
    if (!pasted.value.trim()) return;
    const opened = open(pasted.value, pasted);
    if (opened) pasted.value = "";
  }
  pasted.onkeydown = ({ key }) => {
    if (key === "Enter") follow();
  };
  const opener = labelled("Open a link", pasted);
  opener.append(button("Open", follow));
  return { copies, opener, open };
}
