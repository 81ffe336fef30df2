/** Reads packets and applies patches. engine/wire.py describes the format. */

import type { Frame, Reply } from "./generated";
import { tidy } from "./numbers";

const ARRAYS = { u1: Uint8Array, f4: Float32Array, f8: Float64Array };
type ArrayNote = [keyof typeof ARRAYS, number, ...number[]];
export type Node = Record<string, unknown>;
type BytesOf = (type: ArrayNote[0], place: number, shape: number[]) => ArrayBuffer;
type Patch = { "~"?: object; n?: number; "^"?: [head: number, middle: string, tail: number] };
const decoder = new TextDecoder();

export function lengthAt(bytes: Uint8Array, offset: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(offset, true);
}

export function unpack(packet: Uint8Array): Reply {
  const end = 4 + lengthAt(packet, 0);
  return withArrays(JSON.parse(decoder.decode(packet.subarray(4, end))), (type, offset, shape) => {
    const size = shape.reduce((a, b) => a * b, ARRAYS[type].BYTES_PER_ELEMENT);
    // A copy, so that a long-lived array does not keep its whole packet alive.
    return packet.slice(end + offset, end + offset + size).buffer;
  }) as Reply;
}

/** From what publish/pages/opening.py wrote into the page. */
export function revived(frame: Node, arrays: number[][]): Frame {
  const bits = new DataView(new ArrayBuffer(8));
  return withArrays(frame, (type, index, shape) => {
    const [cut, ...steps] = arrays[index];
    if (cut < 0) return new ARRAYS[type](steps).buffer;
    const width = shape[shape.length - 1];
    const above: number[] = [];
    let rest = 0;
    const numbers = steps.map((step, i) => {
      rest += step;
      const sum = rest + (above[i % width] ?? 0);
      above[i % width] = sum;
      if (!cut) return sum;
      bits.setInt32(0, Math.floor(sum * 2 ** (cut - 32)));
      bits.setInt32(4, sum * 2 ** cut);
      // Only the digits that were sent, so that 39.1 is saved as 39.1.
      return type === "f8" ? tidy(bits.getFloat64(0), (52 - cut) * 0.301) : bits.getFloat64(0);
    });
    return new ARRAYS[type](numbers).buffer;
  }) as Frame;
}

/** A walk over the objects alone is several times quicker than a reviver, which sees every value. */
function withArrays(node: Node, bytesOf: BytesOf): unknown {
  if (node["@"]) {
    const [type, place, ...shape] = node["@"] as ArrayNote;
    return Object.assign(new ARRAYS[type](bytesOf(type, place, shape)), { shape });
  }
  for (const key of Object.keys(node)) {
    const child = node[key];
    if (child && typeof child === "object") node[key] = withArrays(child as Node, bytesOf);
  }
  return node;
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
