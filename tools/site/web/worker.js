// The Web Worker that holds Python. Its first message brings the files, and each later one some code
// or a step of the table lab.

/** @import { Cause } from "./trouble.js" */
/** @typedef {{folder: string, files: Record<string, Blob>}} Delivery */

/**
 * runner.py
 * @type {{run: (...job: unknown[]) => string, table_step: (message: string) => string}}
 */
let runner;

/** Pyodide only logs a failure of its WebAssembly, and then waits for ever. This rejects instead. */
function failureToInstantiate() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const attempt = instantiate(source, imports);
      attempt.catch(reject);
      return attempt;
    };
  });
}

/** @param {Delivery} delivery */
async function start({ folder, files }) {
  // The page has fetched these already, to show its progress.
  self.fetch = async (url) => new Response(files[String(url).slice(folder.length)]);
  const { loadPyodide } = await import(`${folder}pyodide.js`);
  const { default: createPyodideModule } = await import(`${folder}pyodide.asm.js`);
  const failure = failureToInstantiate();
  const loading = loadPyodide({ indexURL: folder, createPyodideModule });
  const pyodide = await Promise.race([loading, failure]);
  for (const [name, file] of Object.entries(files)) {
    if (name.endsWith(".whl")) pyodide.unpackArchive(await file.arrayBuffer(), "wheel");
    if (name.endsWith(".py")) pyodide.FS.writeFile(name, await file.text());
  }
  runner = pyodide.pyimport("runner");
}

/** @param {string} text */
function print(text) {
  self.postMessage({ text });
}

/** @param {any} message */
async function reply(message) {
  if (message.table) return JSON.parse(runner.table_step(JSON.stringify(message.table)));
  if (!message.files) return JSON.parse(runner.run(message.code, message.setup, message.exercise, print));
  await start(message);
  return {};
}

/**
 * @param {any} message
 * @param {unknown} error
 * @returns {Cause}
 */
function causeOf(message, error) {
  if (!message.files) return "crash";
  if (error instanceof WebAssembly.CompileError || error instanceof SyntaxError) return "old";
  if (/out of memory|allocat/i.test(String(error))) return "memory";
  // A failed import is a plain TypeError, which each browser words in its own way.
  if (/import(ed|ing a) module/i.test(String(error))) return "connection";
  return "start";
}

self.onmessage = async ({ data }) => {
  try {
    self.postMessage({ done: await reply(data) });
  } catch (error) {
    self.postMessage({ trouble: causeOf(data, error), detail: String(error) });
  }
};
