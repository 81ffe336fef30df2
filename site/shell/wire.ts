/** Reads packets and applies patches. engine/wire.py describes the format. */
import type { Reply } from "./protocol";

const ARRAYS = { u1: Uint8Array, f4: Float32Array, f8: Float64Array };
type ArrayNote = [keyof typeof ARRAYS, number, ...number[]];
type Patch = { "~"?: object; n?: number; "^"?: [head: number, middle: string, tail: number] };
const decoder = new TextDecoder();

export function lengthAt(bytes: Uint8Array, offset: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(offset, true);
}

export function unpack(packet: Uint8Array): Reply {
  const end = 4 + lengthAt(packet, 0);
  return revived(decoder.decode(packet.subarray(4, end)), packet.subarray(end));
}

/** A reply from the two parts of its packet. */
export function revived(json: string, arrays: Uint8Array): Reply {
  // A walk over the objects alone is several times quicker than a reviver, which sees every value.
  const withArrays = (node: Record<string, unknown>): unknown => {
    if (node["@"]) {
      const [type, offset, ...shape] = node["@"] as ArrayNote;
      const size = shape.reduce((a, b) => a * b, ARRAYS[type].BYTES_PER_ELEMENT);
      // A copy, so that a long-lived array does not keep its whole packet alive.
      const { buffer } = arrays.slice(offset, offset + size);
      return Object.assign(new ARRAYS[type](buffer), { shape });
    }
    for (const key of Object.keys(node)) {
      const child = node[key];
      if (child && typeof child === "object") node[key] = withArrays(child as typeof node);
    }
    return node;
  };
  return withArrays(JSON.parse(json)) as Reply;
}

export function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Parts that did not change stay the same objects, which is how painters know to skip them. */
export function patched<T>(old: T, patch: unknown): T {
  const { "~": changes, n: length, "^": edit } = Object(patch) as Patch;
  if (edit && typeof old === "string")
    return (old.slice(0, edit[0]) + edit[1] + old.slice(old.length - edit[2])) as T;
  if (!changes) return patch as T;
  const entries = Object.entries(changes);
  if (!entries.length && length === undefined) return old;
  const next = Object(Array.isArray(old) ? old.slice(0, length) : { ...old });
  for (const [key, change] of entries) next[key] = patched(next[key], change);
  return next;
}
