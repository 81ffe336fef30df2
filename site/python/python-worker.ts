// The page's side of one worker. With PyScript it is a file of its own, which start.ts imports.
import { downloadPack } from "./download";
import { adviceIn, controllerUnder, failure, Watchdog, whileAlive } from "./failure";
import type { Content, Delivery, Download, Manifest, StartUpFile } from "./manifest";
import { type PyScriptWorker, spawn } from "./pyscript";
import { cacheScript, failedDownload } from "./scripts";

type Downloads = Map<StartUpFile, Promise<Content>>;

const absolute = (url: string) => new URL(url, location.href).href;

export class PythonWorker {
  readonly ready: Promise<void>;
  private sync!: PyScriptWorker["sync"];
  private fullLibrary: Promise<void> | undefined;

  /** Aborting `life` ends the worker, and all that waits for it. */
  constructor(
    private readonly manifest: Manifest,
    private readonly life: AbortController,
    private readonly watchdog: Watchdog,
    private readonly onProgress: (share: number) => void,
    downloads: Downloads,
  ) {
    this.ready = this.start(downloads);
  }

  call(request: string, attachment?: Uint8Array): Promise<Uint8Array> {
    return this.withFiles(() => this.sync.handle(request, attachment));
  }

  loadFullLibrary(): Promise<void> {
    this.fullLibrary ??= this.installFullLibrary().catch((error) => {
      this.fullLibrary = undefined;
      throw error;
    });
    return this.fullLibrary;
  }

  private async start(downloads: Downloads): Promise<void> {
    const spawned = this.spawn();
    // The worker will find its script in the cache, and keepOffline() sees that it was used.
    cacheScript(this.manifest.interpreter);
    const deliveries = [...downloads].map(async ([name, download]) => {
      const content = await download;
      const { port } = await spawned;
      const moved = "bytes" in content ? [content.bytes.buffer] : [];
      port.postMessage({ name, content } satisfies Delivery, moved);
    });
    const [{ worker }] = await Promise.all([spawned, ...deliveries]);
    this.life.signal.throwIfAborted();
    this.watchdog.expectStart();
    await worker.ready;
    this.sync = worker.sync;
    await this.withFiles(() => {
      this.watchdog.expectStart();
      return worker.sync.start(this.manifest.slug);
    });
    this.watchdog.rest();
  }

  /** Starts the worker, and waits for the port on which it takes its downloads. */
  private async spawn(): Promise<{ worker: PyScriptWorker; port: MessagePort }> {
    const { signal } = this.life;
    const worker = await spawn(absolute(this.manifest.interpreter));
    if (signal.aborted) worker.terminate();
    signal.addEventListener("abort", () => worker.terminate());

    let running = false;
    worker.addEventListener("error", (event) => {
      this.life.abort(
        failure(running ? "crash" : "blocked", event.message ?? "No worker may start."),
      );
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
  private async withFiles<Result>(call: () => Promise<Result | string>): Promise<Result> {
    for (;;) {
      const result = await whileAlive(this.life, call());
      if (typeof result !== "string") return result;
      this.watchdog.rest();
      const [pack] = await this.fetchPacks([this.manifest.files[result]]).catch((error) => {
        throw this.life.signal.reason ?? failure("file", `${result}: ${error}`, adviceIn(error));
      });
      await whileAlive(this.life, this.sync.install_pack(pack));
    }
  }

  private async installFullLibrary(): Promise<void> {
    const packs = await this.fetchPacks(this.manifest.fullLibrary);
    await whileAlive(this.life, this.sync.install_full_library(packs));
  }

  private async fetchPacks(files: Download[]): Promise<Uint8Array[]> {
    const attempt = controllerUnder(this.life.signal);
    const { signal } = attempt;
    const watchdog = new Watchdog((error) => attempt.abort(error));
    try {
      watchdog.expectBytes();
      const fetchPack = (file: Download) =>
        downloadPack(file, signal, () => watchdog.expectBytes());
      return await Promise.all(files.map(fetchPack));
    } catch (error) {
      throw signal.reason ?? error;
    } finally {
      attempt.abort();
      watchdog.rest();
    }
  }
}
