/** The first moves of free play or of the tour, which answer until Python can. */

import type { Command, Frame, Request } from "./generated";
import { outline } from "./page";
import { lengthAt, patched, unpack } from "./wire";

/** publish/rehearsal/tape.py has the format. */
type Recorded = { ways: Record<string, number>[]; parent: number; patch: unknown };

const read = (packet: Uint8Array) => unpack(packet) as unknown as Recorded;

async function packetsAt(url: string): Promise<Uint8Array[]> {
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

function commandsOf(request: Request, { tour }: Frame): object[] {
  if (request.do === "tour") return [{ kind: "Move", move: request.move, choice: request.choice }];
  if (request.do !== "play") return request.do === "send" ? request.commands : [{}];
  // Only Python can tell at which step a beat is done.
  if (tour) return [{ kind: "Step", unit: request.unit }];
  const unit = request.unit === outline.units[0].name ? "" : request.unit;
  return Array(request.count).fill({ kind: "Step", unit });
}

/** Python keeps settings and what was made by hand behind a tour or a level. A recording cannot. */
export const isWorkedOn = ({ tour, query, journal }: Frame): boolean =>
  !tour &&
  (!!Object.keys(query).length ||
    (journal.log as Command[][]).some(([{ kind }]) => kind !== "Step"));

export class Recording {
  private packets: Uint8Array[] = [];
  private ways: Recorded["ways"] = [];
  private readonly frames: Frame[];
  private position = 0;
  /** Where each earlier beat was left. */
  private left: number[] = [];
  /** A tour's frames have none of their own, since several ways lead to each. */
  private log: [object, number][] = [];
  private loading: Promise<void> | undefined;

  constructor(
    opening: Frame,
    private readonly url: string,
  ) {
    this.frames = [opening];
  }

  /** Without the recording, input simply waits for Python. */
  load(): Promise<void> {
    this.loading ??= packetsAt(this.url).then((packets) => {
      this.packets = packets;
      this.ways = read(packets[0]).ways;
    });
    return this.loading;
  }

  /** The frame that Python would answer with, if it was recorded. */
  answer(request: Request): Frame | undefined {
    const move = request.do === "tour" && request.move;
    const opens = move === "open" || (request.do === "level" && !request.level);
    const commands = opens ? [] : commandsOf(request, this.frames[0]);
    let position = opens ? 0 : this.position;
    if (move === "back") position = this.left.pop() ?? position;
    else
      for (const command of commands) {
        const next = this.ways[position]?.[Object.values(command).join(":").replace(/:+$/, "")];
        // Play takes as many steps as there are.
        if (next === undefined && (request.do !== "play" || position === this.position)) return;
        position = next ?? position;
      }
    if (opens) this.left = [];
    if (move === "next") this.left.push(this.position);
    this.position = position;
    const frame = this.frameAt(position);
    if (!frame.tour) return frame;
    this.log = opens ? [] : [...this.log, ...commands.map((one): [object, number] => [one, 1])];
    return { ...frame, journal: { ...frame.journal, log: this.log } };
  }

  private frameAt(position: number): Frame {
    if (!this.frames[position]) {
      const { parent, patch } = read(this.packets[position]);
      this.frames[position] = patched(this.frameAt(parent), patch);
    }
    return this.frames[position];
  }
}
