import { failure } from "./failure";
import { type Content, type Download, UNPACKED } from "./manifest";
import { release } from "./release";
import { failedDownload, suspect } from "./scripts";

type OnBytes = (count: number) => void;

async function download<Result>(
  { url }: Download,
  signal: AbortSignal,
  read: (response: Response) => Promise<Result>,
): Promise<Result> {
  try {
    const cache = suspect.has(url) ? "reload" : "force-cache";
    const response = await fetch(url, { signal, cache });
    if (!response.ok) throw new Error(`${url} gave status ${response.status}.`);
    const result = await read(response);
    suspect.delete(url);
    return result;
  } catch (error) {
    if (signal.aborted) throw failure("download", error);
    throw await failedDownload(url, error);
  }
}

async function readWhole({ url, body }: Response, size: number, onBytes: OnBytes) {
  const bytes = new Uint8Array(size);
  const reader = (body as ReadableStream<Uint8Array>).getReader();
  let received = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    bytes.set(piece.value, received);
    received += piece.value.length;
    onBytes(piece.value.length);
    release(piece.value);
  }
  if (received !== size) throw new Error(`${url} was cut off.`);
  return bytes;
}

/** Fetches a whole file, and reports the length of each piece as it arrives. */
export const downloadPack = (file: Download, signal: AbortSignal, onBytes: OnBytes) =>
  download(file, signal, (response) => readWhole(response, file.size, onBytes));

/** The same for a file that the service worker may have kept unpacked. */
const downloadAtStart = (file: Download, signal: AbortSignal, onBytes: OnBytes) =>
  download<Content>(file, signal, async (response) => {
    if (!response.headers.has(UNPACKED)) {
      return { bytes: await readWhole(response, file.size, onBytes), packed: true };
    }
    // Given the very response, a browser keeps its compiled code for the next visit.
    const content =
      response.headers.get("Content-Type") === "application/wasm"
        ? { module: await WebAssembly.compileStreaming(response) }
        : { bytes: new Uint8Array(await response.arrayBuffer()), packed: false };
    onBytes(file.size); // Only now, since reading all at once would hold up the worker's start.
    return content;
  });

/** About what a link carries in a round trip. Asking this far ahead keeps it from ever idling. */
const LOOK_AHEAD_BYTES = 150_000;

/**
 * Downloads files back to back. Sharing the link equally would take as long in all, but nothing
 * would arrive early, and Python could not start up while numpy is still on its way.
 */
export function downloadInOrder(
  files: Download[],
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Content>[] {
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
    return downloadAtStart(file, signal, onBytes);
  });
  onBytes(0);
  return downloads;
}
