// The Copy buttons, and the field that opens a link.

import { button, element, labelled } from "./dom.js";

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
 * @param {Lab} lab
 * @param {(link: string, cause: Element) => boolean} open
 * @param {Record<string, (s: Settings) => string>} copiers what each button copies, by its name
 */
export function sharing(lab, open, copiers) {
  const copies = Object.entries(copiers).map(([name, textOf]) => {
    const node = button(name, () => copy(lab, textOf, node));
    return node;
  });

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
  return { copies, opener };
}
