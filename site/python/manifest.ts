/** A published file, compressed with Zstandard, and its length in bytes. */
export interface Download {
  url: string;
  size: number;
}

export type StartUpFile = "wasm" | "glue" | "stdlib" | "numpy" | "linalg" | "kit" | "sim";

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

/** The header of a start-up file that the service worker has kept unpacked: its digest before. */
export const UNPACKED = "Glassbox-Unpacked";

export type Content =
  { bytes: Uint8Array<ArrayBuffer>; packed: boolean } | { module: WebAssembly.Module };

/** What the page sends to interpreter.ts, over the port that the worker hands it. */
export type Delivery = { name: StartUpFile; content: Content } | { fullLibrary: string[] };
