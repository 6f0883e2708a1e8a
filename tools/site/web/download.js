// Fetches Python's files, and counts the bytes as they come.

/**
 * @param {string} folder
 * @param {Record<string, number>} sizes
 * @param {(share: number) => void} progress
 * @param {AbortSignal} signal
 */
export async function download(folder, sizes, progress, signal) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  /** @type {Record<string, Blob>} */
  const files = {};
  let done = 0;
  for (const [name, size] of Object.entries(sizes)) {
    const counter = new TransformStream({
      transform(chunk, next) {
        done += chunk.length;
        progress(done / total);
        next.enqueue(chunk);
      },
    });
    const response = await fetch(folder + name, { signal });
    const file = await new Response(response.body?.pipeThrough(counter)).blob();
    if (file.size !== size) throw new Error(`${name} came with the wrong size (status ${response.status})`);
    // The server's own type for WebAssembly may be wrong.
    const type = name.endsWith(".wasm") ? "application/wasm" : "";
    files[name] = new Blob([file], { type });
  }
  return files;
}
