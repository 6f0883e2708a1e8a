// Where a table comes from: the menu, a text box, or a file that is chosen or dropped.

import { box, button, element, labelled, write } from "../ui/dom.js";
import { choicesIn, usualChoices } from "./choices.js";
import { isSame, tables } from "./kept.js";
import { MOST_BYTES } from "./protocol.js";

/** @import { Held } from "./kept.js" */
/** @import { Answer, Choices, Source, Transport } from "./protocol.js" */

const LIMIT = `${MOST_BYTES / 1e6} MB`;
const SIZE = `Up to ${LIMIT}; a long table is sampled.`;
const PROMISES = {
  browser: `${SIZE} Your table never leaves this browser, and is never in a link.`,
  kernel: `${SIZE} Your table goes only to this notebook's Python, and never into a link.`,
};
const ELSEWHERE = "To use your own table, open this page on the published site, or its notebook in Jupyter.";
const UNKEPT = "this table, so a reload would lose it";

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
 * A file's name and sheet, or the first line of pasted cells.
 * @param {Source | undefined} source
 */
function nameOf(source) {
  if (!source) return "the notebook's table";
  if ("text" in source) return source.text.trim().split("\n")[0];
  return source.sheet ? `${source.name}, sheet ${source.sheet}` : source.name;
}

/**
 * A newer copy has the same header, or is the same sheet of a file with the same name and the same start.
 * @param {Source} old
 * @param {Source} fresh
 */
function isCopy(old, fresh) {
  const startOf = (/** @type {Source} */ each) => ("name" in each ? each.base64.slice(0, 16) : "");
  return [nameOf, startOf].every((part) => part(old) === part(fresh));
}

/**
 * A single line is only the start of some typing.
 * @param {Source} source
 */
function hasRows(source) {
  return "name" in source || source.text.trim().includes("\n");
}

/**
 * Whether a change to the text takes nothing away, or alters only one line.
 * @param {string} before
 * @param {string} after
 */
function isEdit(before, after) {
  const lines = new Set(after.split("\n"));
  const gone = before.split("\n").filter((line) => !lines.has(line));
  return before !== "" && after !== "" && gone.length <= 1;
}

/**
 * @param {Lab<Choices>} lab
 * @param {Transport | undefined} python
 * @param {() => void} changed
 */
export function sourcePanel(lab, python, changed) {
  // A notebook may have several table labs. Each widget has a layout of its own, whose id outlasts a reload.
  const left = tables(lab.model.get("layout")?.model_id ?? "");
  let source = python && left.source.read();
  let id = left.id.read();
  // A shared link has choices, and waits for a table that they suit.
  let awaited = !source && !left.earlier().length;
  /** @type {string | undefined} the sheet that Python last read of its own accord */
  let usualSheet;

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

  /** The present table with its choices, if it is worth keeping. */
  function present() {
    const worthKeeping = source ? hasRows(source) : lab.model.get("_given");
    return worthKeeping ? [{ id, source, choices: left.choicesFor("own") ?? {} }] : [];
  }

  /**
   * Makes this the lab's table. Every change of table comes through here.
   * @param {Held} next
   * @param {(others: Held[]) => Held[]} [shelved] what is left of the rest, unless this is only an edit
   */
  function hold(next, shelved) {
    left.source.write(undefined); // which makes room, and so an older table never stands in for this one
    const room = !shelved || left.shelve((all) => shelved(all.filter((held) => held !== next)));
    source = next.source;
    id = next.id ?? Math.random().toString(36).slice(2);
    left.id.write(id);
    left.note("own", next.choices);
    const kept = left.source.write(source) || !source;
    show();
    changed();
    if (!source) python?.forget();
    // After the change of settings that follows, which clears any message.
    const lost = kept ? "every table that you replaced, so a reload would lose the largest" : UNKEPT;
    if (!kept || !room) queueMicrotask(() => lab.say(`The browser will not keep ${lost}.`, choose));
  }

  /** @type {typeof hold} */
  function use(next, shelved) {
    hold(next, shelved);
    lab.set({ ...next.choices, table: "own", challenge: "none" });
  }

  /** @param {Source | undefined} next another table. One that was here before has its choices still. */
  function take(next) {
    awaited &&= lab.settings().table === "own" && !lab.model.get("_given");
    const suited = awaited || (source && next && isCopy(source, next));
    const choices = suited ? (left.choicesFor("own") ?? {}) : usualChoices();
    const leaving = present();
    const known = [...leaving, ...left.earlier()].find((held) => isSame(held.source, next));
    use(known ?? { source: next, choices }, (others) => [
      ...leaving.filter((held) => held !== known),
      ...others,
    ]);
  }

  /** The present table goes to the back, so that each press brings an older one. */
  function putBack() {
    use(left.earlier()[0], (others) => [...others, ...present()]);
    if (back.hidden) choose.focus();
  }

  // Undo and "Back to my work" bring back the table that their settings were for, or none if it is gone.
  lab.source = {
    id: () => (lab.settings().table === "own" ? id : ""),
    restore(wanted, s) {
      if (s.table !== "own" || wanted === id) return;
      hold(left.withId(wanted) ?? { id: wanted, choices: {} }, (others) => [...present(), ...others]);
    },
  };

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
    const given = left.earlier().find((held) => !held.source);
    const choices = given?.choices ?? usualChoices();
    hold({ id: given?.id, choices }, () => []);
    lab.set(lab.settings().table === "own" ? choices : {});
    lab.say("Your table is forgotten.", forget);
  }

  // Several lines are a whole table, which replaces the one in the box.
  cells.onpaste = ({ clipboardData }) => {
    if (hasRows({ text: clipboardData?.getData("text") ?? "" })) cells.select();
  };
  cells.oninput = (event) => {
    const text = cells.value;
    const pasted = /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
    const edited = source && !pasted && isEdit(textOf(source), text); // the same table, with its choices
    if (edited) use({ id, source: { ...source, text }, choices: left.choicesFor("own") ?? {} });
    else take(text ? { text } : undefined);
  };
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

    /**
     * @param {Answer | undefined} answer
     * @param {boolean} fresh whether it is a result for the present settings
     */
    heard(answer, fresh) {
      if (source && fresh) awaited = false;
      const sheets = answer?.sheets;
      if (sheets && !source?.sheet) usualSheet = Object.keys(sheets).find((name) => sheets[name]);
    },

    /** @param {string} sheet another sheet is another table, with choices of its own */
    turnTo(sheet) {
      if (!source || "text" in source) return;
      const usual = source.usual ?? usualSheet;
      const file = { name: source.name, base64: source.base64 };
      take(sheet === usual ? file : { ...file, sheet, usual });
    },

    /** @param {string} decimal the mark, which the table itself does not show */
    settle(decimal) {
      source = source && { ...source, decimal };
      left.source.write(source);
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
