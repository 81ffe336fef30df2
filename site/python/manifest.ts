/** A published file, compressed with Zstandard, and its length in bytes. */
export interface Download {
  url: string;
  size: number;
}

export type StartUpFile = "wasm" | "glue" | "stdlib" | "numpy" | "kit" | "sim";

/** Written by glassbox.publish.runtime.downloads. URLs are relative to the sim's page. */
export interface Manifest {
  slug: string;
  pyscript: string;
  interpreter: string;
  startUp: Record<StartUpFile, Download>;
  fullLibrary: Download[];
  /** Data files, by their paths in the worker. Each is fetched when Python first reads it. */
  files: Record<string, Download>;
}

/** What the page sends to interpreter.ts, over the port that the worker hands it. */
export type Delivery =
  { name: StartUpFile; bytes: Uint8Array<ArrayBuffer> } | { fullLibrary: string[] };
