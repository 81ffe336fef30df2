/** The default run's first steps, which answer Step, Back, Play and Reset until Python can. */

import type { Frame, Request } from "./generated";
import { outline, page } from "./page";
import { lengthAt, patched, unpack } from "./wire";

/** A file of packets, each after its length, gzipped. */
export async function packetsAt(url: string): Promise<Uint8Array[]> {
  const response = await fetch(url, { signal: AbortSignal.timeout(15_000) });
  const stream = response.body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const packets = [];
  for (let offset = 0; offset < bytes.length; ) {
    const end = offset + 4 + lengthAt(bytes, offset);
    packets.push(bytes.subarray(offset + 4, end));
    offset = end;
  }
  return packets;
}

export class Recording {
  private readonly frames: Frame[];
  private packets: Uint8Array[] = [];
  private position = 0;

  constructor(opening: Frame) {
    this.frames = [opening];
  }

  /** Without the recording, input simply waits for Python. */
  async load(): Promise<void> {
    this.packets = await packetsAt(page.recording);
  }

  /** The frame that Python would answer with, if it was recorded. */
  answer(request: Request): Frame | undefined {
    const target = this.target(request);
    if (target === undefined) return undefined;
    while (this.frames.length <= Math.min(target, this.packets.length)) {
      const last = this.frames.length - 1;
      this.frames.push(patched(this.frames[last], unpack(this.packets[last]).patch));
    }
    const reached = Math.min(target, this.frames.length - 1);
    const ranOut = reached < target && this.frames[reached].can_step;
    if (ranOut && (request.do !== "play" || reached === this.position)) return undefined;
    this.position = reached;
    return this.frames[reached];
  }

  private target(request: Request): number | undefined {
    const recorded = (unit?: string) => !unit || unit === outline.units[0]?.name;
    if (request.do === "play" && recorded(request.unit)) return this.position + request.count;
    if (request.do === "level" && !request.level) return 0;
    if (request.do !== "send") return undefined;
    const [command] = request.commands;
    if (command.kind === "Reset") return 0;
    if (command.kind === "Back") return Math.max(0, this.position - 1);
    const steps = command.kind === "Step" && recorded(command.unit);
    return steps ? this.position + request.commands.length : undefined;
  }
}
