// One editor's Undo and Redo. A step is a word, a run of deletions, or any other single edit.
//
// The browser's own history will not do. It is shared by the whole page, so Undo pressed anywhere
// changes whichever editor was last typed in. prism-code-editor's editHistory obeys that Undo too.

const RUNS = /^(insertText|insertCompositionText|deleteContent)/; // edits that may join the last

/**
 * @param {import("prism-code-editor").PrismEditor} code
 * @param {() => void} edited is called after typing, Undo and Redo
 * @returns {(text: string) => void} replaces all the code, as one step
 */
export function history(code, edited) {
  const { textarea } = code;
  /** @type {string[]} */
  const past = [];
  /** @type {string[]} */
  const future = [];
  let now = code.value;
  let last = { kind: "", caret: 0 };
  let joins = false;

  function record(kind = "") {
    if (code.value === now) return;
    if (!(joins && RUNS.test(kind) && kind === last.kind)) past.push(now);
    future.length = 0;
    now = code.value;
    last = { kind, caret: textarea.selectionEnd };
  }

  /** @param {boolean} back */
  function travel(back) {
    const [from, to] = back ? [past, future] : [future, past];
    const text = from.pop();
    if (text === undefined) return;
    // The caret goes to the first change, and past any text that comes back.
    let caret = 0;
    while (caret < text.length && now[caret] === text[caret]) caret += 1;
    caret += Math.max(text.length - now.length, 0);
    to.push(now);
    now = text;
    last.kind = "";
    textarea.value = text;
    textarea.setSelectionRange(caret, caret);
    code.update();
    code.lines[code.activeLine].scrollIntoView({ block: "nearest" });
    edited();
  }

  textarea.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    // Unlike `key`, this is Z on a Greek or Russian keyboard too.
    const letter = String.fromCharCode(event.keyCode);
    if (letter !== "Z" && !(letter === "Y" && event.ctrlKey)) return;
    event.preventDefault();
    travel(letter === "Z" && !event.shiftKey);
  });
  textarea.addEventListener("beforeinput", (event) => {
    const { selectionStart, selectionEnd } = textarea;
    joins = selectionStart === last.caret && selectionEnd === last.caret && event.data !== " ";
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    // With the focus here, it comes from a menu or a shake of the phone.
    if (document.activeElement === textarea) travel(event.inputType === "historyUndo");
  });
  textarea.addEventListener("input", (event) => {
    record(/** @type {InputEvent} */ (event).inputType);
    edited();
  });

  return function write(text) {
    code.setOptions({ value: text });
    record();
  };
}
