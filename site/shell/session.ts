/** One worker's life. Workers are disposable: each new one is brought to where the last one was. */
import { release } from "../python/release";
import { type Python, startPython } from "../python/start";
import type { Frame, Journal, Reply } from "./generated";
import { page } from "./page";
import type { Job } from "./queue";
import * as words from "./text.toml";
import { patched, unpack } from "./wire";

/** How long a replay may go on before it must report its progress, and hear Stop. */
const SLICE_SECONDS = 0.15;
/** A notice that came sooner would only flash. */
const QUIET_SLICES = 3;

/** From engine/checkpoints.py. It is a pickle, so it must never leave the page or come into it. */
let checkpoint: Uint8Array | undefined;

export class Session {
  readonly python: Python;
  /** Python's last frame, which its next patch applies to. */
  frame: Frame | undefined;
  /** Code of the learner's has run in this worker, so only a new one is sure to be free of it. */
  touched = false;
  /** That code has taken much memory, which only ending this worker gives back. */
  swollen = false;
  /** The share of a long replay that is done, while it lasts. */
  replayed: number | undefined;
  private stopping = false;

  constructor(onProgress: (share: number) => void) {
    this.python = startPython(page.manifest, onProgress);
  }

  async exchange({ request, attachment }: Job): Promise<Reply> {
    const packet = await this.python.call(JSON.stringify(request), attachment);
    const reply = unpack(packet);
    release(packet);
    if (reply.checkpoint) release(checkpoint);
    if (reply.patch) this.frame = patched(this.frame, reply.patch);
    this.touched ||= !!reply.touched;
    this.swollen = !!reply.swollen;
    checkpoint = reply.checkpoint ?? checkpoint;
    return reply;
  }

  /** From where the last worker was: whole if it left its work `frozen`, or else by the journal. */
  async carryOn(journal: Journal, frozen: Uint8Array | undefined, onProgress: () => void) {
    const woken = frozen && (await this.exchange({ request: { do: "wake" }, attachment: frozen }));
    return woken?.answer ? undefined : this.resume({ do: "resume", journal }, onProgress);
  }

  /**
   * Rebuilds a run, from the checkpoint if that lies on the way.
   * Gives the reason if it did not get there.
   */
  async resume(
    from: { do: "resume"; journal: Journal } | { do: "link"; run: unknown },
    onProgress: () => void,
  ): Promise<string | undefined> {
    const seconds = SLICE_SECONDS;
    const request = { ...from, seconds };
    let reply = await this.exchange({ request, attachment: checkpoint });
    let stop = false;
    try {
      for (let slices = 1; typeof reply.answer === "number"; slices++) {
        if (slices > QUIET_SLICES) this.replayed = reply.answer;
        onProgress();
        stop = this.stopping;
        reply = await this.exchange({ request: { do: "replay", seconds, stop } });
      }
    } finally {
      this.replayed = undefined;
    }
    return stop ? words.replayStopped : (reply.refusal ?? reply.problem?.message);
  }

  /** The run stays where the replay has got to. */
  stopReplay(): void {
    this.stopping = true;
  }
}
