/** The first beats, which answer until Python can. rehearsal/tour_recording.py has the format. */

import type { Frame, Request } from "../generated";
import { packetsAt } from "../recording";
import { patched, unpack } from "../wire";

type Recorded = { ways: Record<string, number>[]; parent: number; patch: unknown };

function commandsOf(request: Request): object[] {
  if (request.do === "tour") return [{ kind: "Move", move: request.move, choice: request.choice }];
  if (request.do === "play") return [{ kind: "Step", unit: request.unit }];
  return request.do === "send" ? request.commands : [{}];
}

export class TourRecording {
  private packets: Recorded[] = [];
  private readonly frames: Frame[];
  private position = 0;
  /** Where each earlier beat was left. */
  private left: number[] = [];
  private log: [object, number][] = [];
  private loading: Promise<void> | undefined;

  constructor(
    opening: Frame,
    private readonly url: string,
  ) {
    this.frames = [opening];
  }

  load(): Promise<void> {
    this.loading ??= packetsAt(this.url).then((packets) => {
      this.packets = packets.map(unpack) as unknown as Recorded[];
    });
    return this.loading;
  }

  /** The frame that Python would answer with, if it was recorded. */
  answer(request: Request): Frame | undefined {
    const move = request.do === "tour" && request.move;
    const opens = move === "open";
    const commands = opens ? [] : commandsOf(request);
    let position = opens ? 0 : this.position;
    for (const command of commands)
      position =
        this.packets[0]?.ways[position]?.[Object.values(command).filter(Boolean).join(":")];
    if (move === "back") position = this.left.pop() ?? this.position;
    if (position === undefined) return undefined;
    if (opens) this.left = [];
    if (move === "next") this.left.push(this.position);
    this.position = position;
    this.log = opens ? [] : [...this.log, ...commands.map((one): [object, number] => [one, 1])];
    const frame = this.frameAt(position);
    return { ...frame, journal: { ...frame.journal, log: this.log } };
  }

  private frameAt(position: number): Frame {
    const packet = this.packets[position];
    this.frames[position] ??= patched(this.frameAt(packet.parent), packet.patch);
    return this.frames[position];
  }
}
