// Begins Python's downloads. The code that runs its worker is one of them, with PyScript.
import { downloadInOrder } from "./download";
import { failure, Watchdog, whileAlive } from "./failure";
import type { Manifest, StartUpFile } from "./manifest";
import { onDisk } from "./obstacle";
import type { PythonWorker } from "./python-worker";
import { importScript } from "./scripts";

export type { Manifest };

export interface Python {
  /** Rejects with an Error named "download", "file", "timeout", "blocked", "crash" or "stopped". */
  ready: Promise<unknown>;
  /**
   * Calls are answered in order, once Python is ready. Rejects with "crash", "stopped", or
   * "timeout" if one call of the learner's code does not return. After "file", a data file
   * that did not download, Python keeps running and the call can be made again.
   */
  call(request: string, attachment?: Uint8Array): Promise<Uint8Array>;
  /** If its download fails, Python keeps running and this can be tried again. */
  loadFullLibrary(): Promise<void>;
  stop(): void;
}

/** The share of the progress bar that downloads fill. Starting the interpreter is the rest. */
const DOWNLOAD_SHARE = 0.85;
const ORDER_OF_USE: StartUpFile[] = ["glue", "wasm", "stdlib", "numpy", "kit", "sim", "linalg"];

export function startPython(manifest: Manifest, onProgress: (share: number) => void): Python {
  const life = new AbortController();
  const watchdog = new Watchdog((error) => life.abort(error));
  let running: PythonWorker | undefined;

  async function start(): Promise<PythonWorker> {
    if (onDisk || origin === "null") throw failure("blocked", "No worker may start.", onDisk);
    if (typeof WebAssembly !== "object") throw failure("blocked", "WebAssembly is switched off.");
    const script = importScript<typeof import("./python-worker")>(manifest.pyscript);
    const files = ORDER_OF_USE.map((name) => manifest.startUp[name]);
    const arriving = downloadInOrder(files, life.signal, (share) => {
      watchdog.expectBytes();
      onProgress(DOWNLOAD_SHARE * share);
    });
    for (const file of arriving) file.catch((error) => life.abort(error));
    const downloads = new Map(ORDER_OF_USE.map((name, index) => [name, arriving[index]]));
    const { PythonWorker } = await script;
    life.signal.throwIfAborted();
    const worker = new PythonWorker(manifest, life, watchdog, onProgress, downloads);
    await worker.ready;
    running = worker;
    onProgress(1);
    return worker;
  }

  life.signal.addEventListener("abort", () => watchdog.rest());
  const started = whileAlive(life, start());
  return {
    ready: started,
    // Without an await, the request leaves now, and Python works while the page paints.
    call: async (...request) => (running ?? (await started)).call(...request),
    loadFullLibrary: async () => (await started).loadFullLibrary(),
    stop: () => life.abort(failure("stopped", "Python was stopped.")),
  };
}
