// The files that every sim starts with are kept unpacked, which spares each later start that work.
// A browser also keeps compiled code, but only beside a stored response that is the WebAssembly itself.
import { decompress } from "fzstd";
import { UNPACKED } from "../python/manifest";
import { release } from "../python/release";
import { digestOf, type Store } from "./store";

/** Named by glassbox.publish.runtime.downloads. A page that names one can read it either way. */
const START_UP = /-start-[0-9a-f]+\.zst$/;

export async function keepUnpacked(store: Store, keys: string[]): Promise<void> {
  for (const key of keys.filter((each) => START_UP.test(each))) {
    const file = await store.get(key);
    if (!file || file.headers.has(UNPACKED)) continue;
    const packed = new Uint8Array(await file.arrayBuffer());
    const bytes = decompress(packed) as Uint8Array<ArrayBuffer>;
    const type = key.includes("/pyodide-wasm-") ? "application/wasm" : "application/octet-stream";
    const headers = { "Content-Type": type, [UNPACKED]: await digestOf(packed) };
    await store.put(key, new Response(bytes, { headers }));
    for (const spent of [packed, bytes]) release(spent);
  }
}
