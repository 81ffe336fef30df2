/** The first beats, which answer until Python can. rehearsal/tour_recording.py has the format. */

import type { Frame, Request } from "../generated";
import { page } from "../page";
import { packetsAt } from "../recording";
import { patched, unpack } from "../wire";

type Recorded = { ways: Record<string, number>[]; parent: number | null; patch: unknown };

function commandsOf(request: Request): object[] {
  if (request.do === "tour") return [{ kind: "Move", move: request.move, choice: request.choice }];
  if (request.do === "play") return [{ kind: "Step", unit: request.unit }];
  return request.do === "send" ? request.commands : [{}];
}

export class TourRecording {
  private packets: Recorded[] = [];
  private readonly frames: Frame[] = [];
  private position = 0;
  /** Where each earlier beat was left. */
  private left: number[] = [];
  private log: [object, number][] = [];
  private loading: Promise<void> | undefined;

  load(): Promise<void> {
    this.loading ??= packetsAt(page.tour).then((packets) => {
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
    if (!this.packets[position + 1]) return undefined;
    if (opens) this.left = [];
    if (move === "next") this.left.push(this.position);
    this.position = position;
    this.log = opens ? [] : [...this.log, ...commands.map((one): [object, number] => [one, 1])];
    const frame = this.frameAt(position);
    return { ...frame, journal: { ...frame.journal, log: this.log } };
  }

  private frameAt(position: number): Frame {
    const { parent, patch } = this.packets[position + 1];
    this.frames[position] ??=
      parent === null ? (patch as Frame) : patched(this.frameAt(parent), patch);
    return this.frames[position];
  }
}
