import { failure } from "./failure";
import type { Download } from "./manifest";
import { obstacleAt } from "./obstacle";
import { release } from "./release";

/** A cache may hold the bad answer, such as a hotspot's sign-in page, so a retry goes past it. */
const suspect = new Set<string>();

let failures = 0;

export async function failedDownload(url: string, cause: unknown): Promise<Error> {
  failures += 1;
  suspect.add(url);
  return failure("download", cause, await obstacleAt(url));
}

/** Fetches a whole file, and reports the length of each piece as it arrives. */
export async function download(
  { url, size }: Download,
  signal: AbortSignal,
  onBytes: (count: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await fetch(url, {
      signal,
      cache: suspect.has(url) ? "reload" : "force-cache",
    });
    if (!response.ok || !response.body) throw new Error(`${url} gave status ${response.status}.`);
    const bytes = new Uint8Array(size);
    const reader = response.body.getReader();
    let received = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      bytes.set(piece.value, received);
      received += piece.value.length;
      onBytes(piece.value.length);
      release(piece.value);
    }
    if (received !== size) throw new Error(`${url} was cut off.`);
    suspect.delete(url);
    return bytes;
  } catch (error) {
    if (signal.aborted) throw failure("download", error);
    throw await failedDownload(url, error);
  }
}

/** About what a link carries in a round trip. Asking this far ahead keeps it from ever idling. */
const LOOK_AHEAD_BYTES = 400_000;

/**
 * Downloads files back to back. Sharing the link equally would take as long in all, but nothing
 * would arrive early, and Python could not start up while numpy is still on its way.
 */
export function downloadInOrder(
  files: Download[],
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Uint8Array<ArrayBuffer>>[] {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const waiting: { after: number; begin: () => void }[] = [];
  let received = 0;
  let ahead = 0;
  function onBytes(count: number): void {
    received += count;
    while (waiting.length && waiting[0].after <= received) waiting.shift()?.begin();
    if (!signal.aborted) onProgress(received / total);
  }
  const downloads = files.map(async (file) => {
    const after = ahead - LOOK_AHEAD_BYTES;
    ahead += file.size;
    await new Promise<void>((begin) => waiting.push({ after, begin }));
    return download(file, signal, onBytes);
  });
  onBytes(0);
  return downloads;
}

/** Puts a script in the browser's cache, in place of any bad answer. An import cannot. */
export const cacheScript = (url: string): Promise<unknown> =>
  fetch(url, { cache: failures ? "reload" : "default" })
    .then((response) => response.blob())
    .catch(() => {});

/** A browser remembers that an import failed, so each new try needs a URL of its own. */
export async function importScript<Module>(url: string): Promise<Module> {
  try {
    const again = suspect.has(url);
    if (again) await cacheScript(url);
    return await import(new URL(again ? `${url}#${failures}` : url, location.href).href);
  } catch (error) {
    throw await failedDownload(url, error);
  }
}
