// Fetches Python and the game. The parts are gzipped here, since many hosts would not do it.

import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

export const contents = JSON.parse(document.getElementById("contents").textContent);

const bar = document.getElementById("progress");
const here = new URL(".", import.meta.url).href;
const STARTING_SHARE = 0.15; // of the bar, for what happens after the download
let wanted = 0;
let received = 0;
let fetching, readers;

async function stream(part) {
  wanted += contents.sizes[part];
  const response = await fetch(`${here}${part}.bin`);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      bar.value = ((1 - STARTING_SHARE) * received) / wanted;
      next.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
}

export async function download(part) {
  return new Response(await stream(part)).arrayBuffer();
}

/** A failure is reported only if a reader is then needed, and the next call tries again. */
export async function fetchReaders() {
  fetching ??= download("readers").catch(console.warn);
  readers = await fetching;
  if (!readers) fetching = undefined;
}

export const forGame = { readers: () => readers };

export async function loadPython(home) {
  const [wasm, stdlib, ...archives] = await Promise.all(
    ["python", "stdlib", "libraries", "game"].map(download),
  );
  // Pyodide has no option for where its WebAssembly comes from.
  const ownFetch = fetch;
  globalThis.fetch = async (url, ...options) =>
    String(url).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : ownFetch(url, ...options);
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: here,
    packageBaseUrl: here,
    lockFileContents: contents.lock,
    stdLibURL: URL.createObjectURL(new Blob([stdlib])),
    env: { GRAYVILLE_HOME: home },
  });
  globalThis.fetch = ownFetch;
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) {
    bar.value += STARTING_SHARE / (archives.length + 1);
    await new Promise((shown) => setTimeout(shown));
    python.unpackArchive(archive, "zip", { extractDir });
  }
  return python;
}
