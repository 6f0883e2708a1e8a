// Why Python is not running, in the reader's words.

const NEEDS = "It needs Safari 16.4, Chrome 112 or Firefox 121, or a later one.";

export const CAUSES = {
  connection: "Python could not be loaded. Check your connection, and try again.",
  folder:
    "Python cannot start from a folder: these pages must be served. " +
    "Run “python3 -m http.server -b localhost” in the site's folder, and open http://localhost:8000/.",
  old: `This browser is too old to run Python. ${NEEDS}`,
  absent: `Python cannot start: WebAssembly is switched off in this browser, or the browser is too old. ${NEEDS}`,
  forbidden:
    "Python cannot start: WebAssembly is blocked on this site. " +
    "Tell its owner that its Content-Security-Policy must allow 'wasm-unsafe-eval'.",
  worker:
    "Python cannot start: its worker did not load. If your connection is sound, this site blocks it. " +
    "Tell its owner to serve .js files as JavaScript, and to allow workers in any Content-Security-Policy.",
  memory: "Python cannot start, for lack of memory. Close some tabs, and try again.",
  start: `Python could not start in this browser. ${NEEDS}`,
  crash: "Python crashed, perhaps for lack of memory. It will start afresh next time.",
};

/** @typedef {keyof typeof CAUSES} Cause */

/** An error whose cause is known. Its message is the browser's own account. */
export class Trouble extends Error {
  /**
   * @param {Cause} kind
   * @param {unknown} detail
   */
  constructor(kind, detail = "") {
    super(String(detail).slice(0, 200));
    this.kind = kind;
  }
}
