// Where a table comes from: the menu, a text box, or a file that is chosen or dropped.

import { box, button, element, labelled, write } from "../ui/dom.js";
import { choicesIn, usualChoices } from "./choices.js";
import { keeper, shelf } from "./kept.js";
import { MOST_BYTES } from "./protocol.js";

/** @import { Lab } from "../ui/lab.js" */
/** @import { Choices, Source, Transport } from "./protocol.js" */

const LIMIT = `${MOST_BYTES / 1e6} MB`;
const SIZE = `Up to ${LIMIT}; a long table is sampled.`;
const PROMISES = {
  browser: `${SIZE} Your table never leaves this browser, and is never in a link.`,
  kernel: `${SIZE} Your table goes only to this notebook's Python, and never into a link.`,
};
const ELSEWHERE = "To use your own table, open this page on the published site, or its notebook in Jupyter.";

/**
 * Python decides the encoding, so a file goes as bytes.
 * @param {File} file
 * @returns {Promise<Source>}
 */
function contents(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      // The result is an address, "data:…;base64,", followed by the bytes.
      const base64 = String(reader.result).split(",")[1] ?? "";
      resolve({ name: file.name, base64 });
    };
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** @param {Source | undefined} source */
function textOf(source) {
  return source && "text" in source ? source.text : "";
}

/**
 * A file's name, or the first line of pasted cells.
 * @param {Source} source
 */
function nameOf(source) {
  return "name" in source ? source.name : source.text.trim().split("\n")[0];
}

/**
 * A newer copy of a file has its name, and starts with the same columns.
 * @param {Source} old
 * @param {Source} fresh
 */
function isCopy(old, fresh) {
  const startOf = (/** @type {Source} */ each) => ("name" in each ? each.base64.slice(0, 16) : "");
  return nameOf(old) === nameOf(fresh) && startOf(old) === startOf(fresh) && old.sheet === fresh.sheet;
}

/**
 * A single line is only the start of some typing.
 * @param {Source} source
 */
function hasRows(source) {
  return "name" in source || source.text.trim().includes("\n");
}

/**
 * An edit leaves the first line or the last as it was.
 * @param {string} before
 * @param {string} after
 */
function isEdit(before, after) {
  const old = before.trim().split("\n");
  const fresh = after.trim().split("\n");
  return old[0] !== "" && (old[0] === fresh[0] || old.at(-1) === fresh.at(-1));
}

/**
 * @param {Lab<Choices>} lab
 * @param {Transport | undefined} python
 * @param {() => void} changed
 */
export function sourcePanel(lab, python, changed) {
  // A notebook may have several table labs. Each widget has a layout of its own, whose id outlasts a reload.
  const id = lab.model.get("layout")?.model_id ?? "";
  const kept = keeper(`source${id}`);
  const left = shelf(id);
  /** @type {Source | undefined} */
  let source = python && kept.read();
  // A shared link has choices, and waits for a table that they suit.
  let awaited = !source && !left.earlier().length;

  // A spelling checker may send what it checks to a server.
  const cells = element("textarea", { rows: 2, wrap: "off", spellcheck: "false", autocomplete: "off" });
  const picker = element("input", { type: "file", hidden: "" });
  const choose = button("Choose a file", () => picker.click());
  const forget = button("Forget", forgetAll);
  const promise = element("p", { class: "nn-aside" });
  const menu = lab.control("table", { also: (table) => left.choicesFor(table) ?? usualChoices() });
  const earlier = element("span");
  const back = element("p", { class: "nn-aside nn-earlier" }, earlier, button("Put it back", putBack));
  const node = box("source", menu);
  if (python) node.append(labelled("Your table", cells), box("buttons", choose, forget, picker), back);
  node.append(promise);
  write(promise, python ? PROMISES[python.place] : ELSEWHERE);

  function show() {
    const file = source && "name" in source ? source.name : "";
    cells.placeholder = file ? `From the file ${file}` : "Paste cells, or\ndrop a file";
    if (cells.value !== textOf(source)) cells.value = textOf(source);
    const [last] = left.earlier();
    back.hidden = !last;
    if (last) write(earlier, `Replaced: ${nameOf(last.source)}`);
    forget.setAttribute("aria-disabled", String(!source && !last));
  }

  /**
   * Makes this the lab's table.
   * @param {Source | undefined} next
   * @param {Partial<Choices>} settings
   */
  function use(next, settings) {
    source = next;
    show();
    changed();
    if (!next) python?.forget();
    lab.set({ ...settings, table: "own", challenge: "none" });
    if (!kept.write(next))
      lab.say("The browser will not keep this table, so a reload would lose it.", choose);
  }

  /** The present table with its choices, if it is worth keeping. */
  function present() {
    return source && hasRows(source) ? [{ source, choices: left.choicesFor("own") ?? {} }] : [];
  }

  /**
   * Undo holds only settings, so a table that is replaced goes on the shelf.
   * @param {Source | undefined} next
   */
  function take(next) {
    if (next && isEdit(textOf(source), textOf(next))) {
      use({ ...next, decimal: source?.decimal }, left.choicesFor("own") ?? {});
      return;
    }
    awaited &&= lab.settings().table === "own";
    const newer = source && next && isCopy(source, next);
    left.store([...present(), ...left.earlier()]);
    use(next, awaited || newer ? (left.choicesFor("own") ?? {}) : usualChoices());
  }

  /** The present table goes to the back, so that each press brings an older one. */
  function putBack() {
    const [last, ...others] = left.earlier();
    left.store([...others, ...present()]);
    use(last.source, last.choices);
    if (back.hidden) choose.focus();
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    if (!python) {
      lab.say("Reading a file needs Python, which this copy of the book lacks.", promise);
      return;
    }
    if (file.size > MOST_BYTES) {
      lab.say(`${file.name} is over ${LIMIT}. Save fewer rows or columns, and try again.`, choose);
      return;
    }
    try {
      take(await contents(file));
    } catch {
      lab.say(`The browser could not read ${file.name}.`, choose);
    }
  }

  function forgetAll() {
    if (!source && !left.earlier().length) return;
    source = undefined;
    left.store([]);
    left.note("own", usualChoices());
    kept.write(undefined);
    show();
    changed();
    python?.forget();
    lab.set(lab.settings().table === "own" ? usualChoices() : {});
    lab.say("Your table is forgotten.", forget);
  }

  // Several lines are a whole table, which replaces the one in the box.
  cells.onpaste = ({ clipboardData }) => {
    if (hasRows({ text: clipboardData?.getData("text") ?? "" })) cells.select();
  };
  cells.oninput = () => take(cells.value ? { text: cells.value } : undefined);
  picker.onchange = () => {
    open(picker.files?.[0]);
    picker.value = ""; // so that the same file can be chosen again
  };
  show();

  return {
    node,
    source: () => source,

    /** @param {Choices} s */
    notice: (s) => left.note(s.table, choicesIn(s)),

    answered() {
      if (source) awaited = false;
    },

    /** @param {string} sheet another sheet is another table, with choices of its own */
    turnTo: (sheet) => take(source && { ...source, sheet, decimal: undefined }),

    /** @param {string} decimal the mark, which the table itself does not show */
    settle(decimal) {
      source = source && { ...source, decimal };
      kept.write(source);
      changed();
      lab.set({});
    },

    /**
     * A file may be dropped anywhere on the lab.
     * @param {HTMLElement} root
     */
    acceptDrops(root) {
      for (const type of /** @type {const} */ (["dragover", "drop"])) {
        root.addEventListener(type, (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault(); // or the browser would leave the page for the file
          event.stopPropagation();
          if (type === "drop") open(event.dataTransfer.files[0]);
        });
      }
    },
  };
}
