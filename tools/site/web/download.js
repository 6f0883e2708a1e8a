// Fetches Python's files, and counts the bytes as they come.

import { Trouble } from "./trouble.js";

/**
 * @param {string} url
 * @param {(bytes: number) => void} count
 * @param {AbortSignal} signal
 */
export async function fetchFile(url, count, signal) {
  const counter = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(url, { signal });
    if (!response.ok || !response.body) throw new Error(`status ${response.status} for ${url}`);
    return await new Response(response.body.pipeThrough(counter)).blob();
  } catch (error) {
    throw new Trouble("connection", error);
  }
}

/**
 * @param {string} folder
 * @param {Record<string, number>} sizes
 */
export function downloader(folder, sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  /**
   * Kept, so that a retry or a restart fetches only what is missing.
   * @type {Record<string, Blob>}
   */
  const files = {};

  /**
   * @param {(share: number) => void} progress
   * @param {AbortSignal} signal
   */
  return async function download(progress, signal) {
    let done = Object.values(files).reduce((sum, file) => sum + file.size, 0);
    /** @param {number} bytes */
    function count(bytes) {
      done += bytes;
      progress(done / total);
    }
    count(0);
    for (const [name, size] of Object.entries(sizes)) {
      if (files[name]) continue;
      const file = await fetchFile(folder + name, count, signal);
      if (file.size !== size) throw new Trouble("connection", `${name} came with the wrong size`);
      // The server's own type for WebAssembly may be wrong.
      const type = name.endsWith(".wasm") ? "application/wasm" : "";
      files[name] = new Blob([file], { type });
    }
    return files;
  };
}
