// Runs in the worker, where PyScript imports it in place of pyodide.mjs.

// PyScript waits for IndexedDB before it loads Pyodide. In a cross-site frame, or with site data
// blocked, the real one never answers.
import "fake-indexeddb/auto";
import { decompress } from "fzstd";
import { loadPyodide as loadStockPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import type { Content, Delivery, StartUpFile } from "./manifest";
import { bootOptions, EMPTY_ZIP, install } from "./packs.mjs";
import { release } from "./release";

export { version } from "pyodide";

const MEMORY_LIMIT = 512 * 2 ** 20;
const WASM_PAGE = 2 ** 16;

type Bytes = Uint8Array<ArrayBuffer>;

const arrivals = new Map<StartUpFile, (content: Content) => void>();
const arrival = (name: StartUpFile) => new Promise<Content>((done) => arrivals.set(name, done));
const wasm = arrival("wasm").then(compiled);
const glue = arrival("glue").then(unpacked).then(importGlue);
const stdlib = arrival("stdlib").then(unpacked);
const packs = new Map(
  (["numpy", "kit", "sim", "linalg"] as const).map((name) => [name, arrival(name).then(unpacked)]),
);
let fullLibraryUrls: string[] = [];

// The page began the downloads before this worker existed, and passes each on when it is complete.
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }: MessageEvent<Delivery>) => {
  if ("fullLibrary" in data) fullLibraryUrls = data.fullLibrary;
  else arrivals.get(data.name)?.(data.content);
};
postMessage("glassbox:port", { transfer: [port2] });

export async function loadPyodide(options: PyodideConfig): Promise<PyodideAPI> {
  limitMemory();
  closeSideDoors();
  const takeBack = lendBinaries();
  const pyodide = await loadStockPyodide({
    ...options,
    ...bootOptions(stdlib),
    createPyodideModule: await glue,
  });
  takeBack();
  // Imports make little garbage and much to search. browser.py turns the collector back on.
  pyodide.runPython("__import__('gc').disable()");
  // PyScript sets itself up meanwhile, and its script then awaits these.
  async function installStartUp(...names: StartUpFile[]): Promise<void> {
    for (const [name, pack] of packs) if (names.includes(name)) install(pyodide, await pack);
  }
  // A message leaves at once, even while Python is too busy to hear one.
  const reportCall = (news: boolean | number) => port1.postMessage(news);
  pyodide.registerJsModule("glassbox_packs", {
    installStartUp,
    installPack: (pack: Uint8Array) => install(pyodide, decompress(pack)),
    reportCall,
    grownBytes: () => grownBytes,
    release,
    ...fullLibraryLoader(pyodide),
  });
  Object.assign(globalThis, { pyodide }); // For the browser's console, and the benchmark.
  return pyodide;
}

let grownBytes = 0;

function unpacked(content: Content): Bytes {
  const { bytes, packed } = content as Extract<Content, { bytes: unknown }>;
  if (!packed) return bytes;
  const whole = decompress(bytes) as Bytes;
  release(bytes);
  return whole;
}

async function compiled(content: Content): Promise<WebAssembly.Module> {
  if ("module" in content) return content.module;
  const bytes = unpacked(content);
  return WebAssembly.compile(bytes).finally(() => release(bytes));
}

/** Pyodide takes its two binaries by URL only. This answers for both, until its result is called. */
function lendBinaries(): () => void {
  const [networkFetch, { instantiateStreaming }] = [fetch, WebAssembly];
  globalThis.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await wasm;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  return () => {
    globalThis.fetch = networkFetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}

/** Python sees a refusal to grow as a MemoryError, well before the browser would end the tab. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MEMORY_LIMIT) {
      throw new RangeError("Python has reached its memory limit.");
    }
    grownBytes += pages * WASM_PAGE;
    return grow.call(this, pages);
  };
}

/**
 * The page's Content Security Policy does not bind a worker made from one of the site's files, nor
 * the other pages, whose scripts the service worker takes from `caches`.
 */
function closeSideDoors(): void {
  for (let scope = globalThis; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of ["Worker", "caches"]) Reflect.deleteProperty(scope, name);
  }
}

async function importGlue(source: Bytes): Promise<PyodideConfig["createPyodideModule"]> {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  release(source);
  const module = await import(url);
  URL.revokeObjectURL(url);
  return module.default;
}

/** For glassbox/browser.py. */
function fullLibraryLoader(pyodide: PyodideAPI) {
  let installed = false;
  function installFullLibrary(packs: Uint8Array[]): void {
    if (installed) return;
    for (const pack of packs) install(pyodide, decompress(pack));
    installed = true;
  }
  /** For an import that nobody foresaw. An import cannot await, so this blocks the worker. */
  function fetchFullLibrary(): boolean {
    if (installed) return false;
    installFullLibrary(fullLibraryUrls.map(fetchAndWait));
    return true;
  }
  return { installFullLibrary, fetchFullLibrary };
}

function fetchAndWait(url: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url} gave status ${request.status}.`);
  return new Uint8Array(request.response);
}
