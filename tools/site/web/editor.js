// An editor for Python: a text area with colours, line numbers and indents.

import { createEditor } from "prism-code-editor";
import { insertText } from "prism-code-editor/utils";
import "prism-code-editor/prism/languages/python";
import { history } from "./history.js";
import { alignBranch, deleteLevel, goToIndent, newLine, shiftLines, UNIT } from "./indents.js";

/**
 * A phone's keyboard curls quotes, and text from a web page can hold no-break spaces.
 * @param {string} text
 */
function plain(text) {
  return text
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/\u00a0/g, " ");
}

/**
 * @param {string} value
 * @param {() => void} edited is called for the reader's own changes, and not for `write`
 * @param {() => void} submit
 */
export function editor(value, edited, submit) {
  const code = createEditor(undefined, { language: "python", value, tabSize: UNIT, wordWrap: true });
  const { textarea } = code;
  // Tab indents once the reader has clicked or typed, so that tabbing through the page edits nothing.
  let editing = false;

  // A key's function returns true to keep the browser from acting on the key too.
  code.keyCommandMap.Enter = ({ shiftKey, ctrlKey, metaKey, isComposing }) => {
    if (isComposing) return false;
    if (!(shiftKey || ctrlKey || metaKey)) return newLine(code);
    submit();
    return true;
  };
  code.keyCommandMap.Tab = ({ shiftKey }) => editing && shiftLines(code, shiftKey);
  code.keyCommandMap.Home = ({ shiftKey, ctrlKey, metaKey, altKey }) => {
    return !(shiftKey || ctrlKey || metaKey || altKey) && goToIndent(code);
  };
  code.inputCommandMap[":"] = () => alignBranch(code);
  code.keyCommandMap.Escape = null;

  textarea.setAttribute("aria-label", "Your code");
  textarea.setAttribute("autocorrect", "off");
  textarea.addEventListener("beforeinput", (event) => {
    if (!event.cancelable) return;
    // A phone's Backspace may send no key.
    if (event.inputType === "deleteContentBackward" && deleteLevel(code)) event.preventDefault();
    const text = event.data ?? "";
    if (plain(text) === text) return;
    event.preventDefault();
    insertText(code, plain(text));
  });
  textarea.addEventListener("pointerdown", () => {
    editing = true;
  });
  /** @param {KeyboardEvent} event */
  function noticeKey({ key }) {
    if (key !== "Tab" && key !== "Shift") editing = key !== "Escape";
  }
  // This must come first, since a key that the editor acts on reaches no later listener.
  textarea.addEventListener("keydown", noticeKey, { capture: true });
  textarea.addEventListener("blur", () => {
    editing = false;
  });

  return {
    node: code.container,
    read: () => code.value,
    write: history(code, edited),
  };
}
