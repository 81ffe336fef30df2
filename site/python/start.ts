import { cacheScript, download, downloadInOrder, failedDownload, importScript } from "./download";
import { adviceIn, controllerUnder, failure, Watchdog } from "./failure";
import type { Delivery, Download, Manifest, StartUpFile } from "./manifest";
import { onDisk } from "./obstacle";
import type { PyScriptWorker } from "./pyscript";

export type { Manifest };

export interface Python {
  /** Rejects with an Error named "download", "file", "timeout", "blocked", "crash" or "stopped". */
  ready: Promise<void>;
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
const ORDER_OF_USE: StartUpFile[] = ["glue", "wasm", "stdlib", "kit", "sim", "numpy"];

export function startPython(manifest: Manifest, onProgress: (share: number) => void): Python {
  return new PythonWorker(manifest, onProgress);
}

const absolute = (url: string) => new URL(url, location.href).href;

class PythonWorker implements Python {
  readonly ready: Promise<void>;
  private readonly started: Promise<PyScriptWorker>;
  private readonly life = new AbortController();
  private readonly watchdog = new Watchdog((error) => this.end(error));
  private worker: PyScriptWorker | undefined;
  private fullLibrary: Promise<void> | undefined;

  constructor(
    private readonly manifest: Manifest,
    private readonly onProgress: (share: number) => void,
  ) {
    this.started = this.whileAlive(this.start());
    this.ready = this.started.then((worker) => {
      this.worker = worker;
      onProgress(1);
    });
  }

  async call(request: string, attachment?: Uint8Array): Promise<Uint8Array> {
    // Without an await, the request leaves now, and Python works while the page paints.
    const { sync } = this.worker ?? (await this.started);
    return this.withFiles(sync, () => sync.handle(request, attachment));
  }

  loadFullLibrary(): Promise<void> {
    this.fullLibrary ??= this.installFullLibrary().catch((error) => {
      this.fullLibrary = undefined;
      throw error;
    });
    return this.fullLibrary;
  }

  stop(): void {
    this.end(failure("stopped", "Python was stopped."));
  }

  private end(reason: Error): void {
    this.watchdog.rest();
    this.life.abort(reason);
  }

  /** Settles as `work` does, unless Python ends first. Work that fails ends Python. */
  private whileAlive<Result>(work: Promise<Result>): Promise<Result> {
    const { signal } = this.life;
    return new Promise((resolve, reject) => {
      const onEnd = () => reject(signal.reason);
      if (signal.aborted) onEnd();
      signal.addEventListener("abort", onEnd);
      work
        .then(resolve, (error) => {
          const named = ["download", "file", "blocked"].includes(error?.name);
          this.end(named ? error : failure("crash", error));
        })
        .finally(() => signal.removeEventListener("abort", onEnd));
    });
  }

  private async start(): Promise<PyScriptWorker> {
    if (onDisk || origin === "null") throw failure("blocked", "No worker may start.", onDisk);
    if (typeof WebAssembly !== "object") {
      throw failure("blocked", "This browser cannot run Python.");
    }
    const spawned = this.spawn();
    // The worker will find its script in the cache, and keepOffline() sees that it was used.
    cacheScript(this.manifest.interpreter);
    const files = ORDER_OF_USE.map((name) => this.manifest.startUp[name]);
    const downloads = downloadInOrder(files, this.life.signal, (share) => {
      this.watchdog.expectBytes();
      this.onProgress(DOWNLOAD_SHARE * share);
    });
    const deliveries = ORDER_OF_USE.map(async (name, index) => {
      const bytes = await downloads[index];
      const { port } = await spawned;
      port.postMessage({ name, bytes } satisfies Delivery, [bytes.buffer]);
    });
    const [{ worker }] = await Promise.all([spawned, ...deliveries]);
    this.life.signal.throwIfAborted();
    this.watchdog.expectStart();
    await worker.ready;
    await this.withFiles(worker.sync, () => {
      this.watchdog.expectStart();
      return worker.sync.start(this.manifest.slug);
    });
    this.watchdog.rest();
    return worker;
  }

  /** Starts the worker, and waits for the port on which it takes its downloads. */
  private async spawn(): Promise<{ worker: PyScriptWorker; port: MessagePort }> {
    const { signal } = this.life;
    const pyscript = await importScript<typeof import("./pyscript")>(this.manifest.pyscript);
    signal.throwIfAborted();
    const worker = await pyscript.spawn(absolute(this.manifest.interpreter));
    if (signal.aborted) worker.terminate();
    signal.addEventListener("abort", () => worker.terminate());

    let running = false;
    worker.addEventListener("error", (event) => {
      this.end(failure(running ? "crash" : "blocked", event.message ?? "No worker may start."));
    });
    const port = await new Promise<MessagePort>((resolve, reject) => {
      worker.addEventListener("message", (event) => event.ports[0] && resolve(event.ports[0]));
      // Until it has sent its port, all that the worker does is fetch the interpreter's script.
      worker.ready.catch((error) => failedDownload(this.manifest.interpreter, error).then(reject));
    });
    running = true;
    // The share of a long request that is done, or whether a call of the learner's is under way.
    port.onmessage = ({ data }: MessageEvent<number | boolean>) => {
      if (typeof data === "number") this.onProgress(data);
      else if (data) this.watchdog.expectReturn();
      else this.watchdog.rest();
    };
    const fullLibrary = this.manifest.fullLibrary.map((file) => absolute(file.url));
    port.postMessage({ fullLibrary } satisfies Delivery);
    return { worker, port };
  }

  /** Python answers with a path when it lacks a data file, and is asked again once it has it. */
  private async withFiles<Result>(
    sync: PyScriptWorker["sync"],
    call: () => Promise<Result | string>,
  ): Promise<Result> {
    for (;;) {
      const result = await this.whileAlive(call());
      if (typeof result !== "string") return result;
      this.watchdog.rest();
      const [pack] = await this.fetchPacks([this.manifest.files[result]]).catch((error) => {
        throw this.life.signal.reason ?? failure("file", `${result}: ${error}`, adviceIn(error));
      });
      await this.whileAlive(sync.install_pack(pack));
    }
  }

  private async installFullLibrary(): Promise<void> {
    const { sync } = await this.started;
    const packs = await this.fetchPacks(this.manifest.fullLibrary);
    await this.whileAlive(sync.install_full_library(packs));
  }

  private async fetchPacks(files: Download[]): Promise<Uint8Array[]> {
    const attempt = controllerUnder(this.life.signal);
    const { signal } = attempt;
    const watchdog = new Watchdog((error) => attempt.abort(error));
    try {
      watchdog.expectBytes();
      const fetchPack = (file: Download) => download(file, signal, () => watchdog.expectBytes());
      return await Promise.all(files.map(fetchPack));
    } catch (error) {
      throw signal.reason ?? error;
    } finally {
      attempt.abort();
      watchdog.rest();
    }
  }
}
