// A CodeMirror editor for Python, in the book's colours.

import { history, historyKeymap, indentLess, indentMore, standardKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.number, color: "var(--literal)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.comment, color: "var(--soft)", fontStyle: "italic" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--link)" },
]);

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
 * Says whether it dealt with the typed text.
 * @param {EditorView} view
 * @param {number} from
 * @param {number} to
 * @param {string} text
 */
function typePlainly(view, from, to, text) {
  if (plain(text) === text) return false;
  view.dispatch({
    changes: { from, to, insert: plain(text) },
    selection: { anchor: from + text.length },
  });
  return true;
}

/**
 * @param {string} doc
 * @param {() => void} edited is called for the reader's own changes, and not for `write`
 * @param {() => void} submit
 */
export function editor(doc, edited, submit) {
  // Tab indents once the reader has clicked or typed, so that tabbing through the page edits nothing.
  let editing = false;
  let writing = false;

  function run() {
    submit();
    return true;
  }

  const keys = keymap.of([
    { key: "Shift-Enter", run },
    { key: "Mod-Enter", run },
    {
      key: "Tab",
      run: (view) => editing && indentMore(view),
      shift: (view) => editing && indentLess(view),
    },
    ...historyKeymap,
    ...standardKeymap,
  ]);
  const watcher = EditorView.updateListener.of((update) => {
    if (update.docChanged && !writing) edited();
  });
  const view = new EditorView({
    doc,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(COLOURS),
      indentUnit.of("    "),
      indentOnInput(),
      history(),
      lineNumbers(),
      EditorView.lineWrapping,
      keys,
      EditorView.contentAttributes.of({ "aria-label": "Your code", tabindex: "0" }),
      EditorView.clipboardInputFilter.of(plain),
      EditorView.inputHandler.of(typePlainly),
      watcher,
    ],
  });

  view.contentDOM.addEventListener("pointerdown", () => {
    editing = true;
  });
  view.contentDOM.addEventListener("keydown", ({ key }) => {
    if (key !== "Tab" && key !== "Shift") editing = true;
  });
  view.contentDOM.addEventListener("blur", () => {
    editing = false;
  });

  function read() {
    return view.state.doc.toString();
  }

  /** @param {string} insert */
  function write(insert) {
    writing = true;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    writing = false;
  }

  return { node: view.dom, read, write };
}
