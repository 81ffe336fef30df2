import type { StudentRecord } from "./record";

/** The pause before each repeat of a result. The last goes on for as long as sending fails. */
const PAUSES_MS = [2000, 15_000];
/** An LMS may send in the background, and the variant must not overtake the exact result. */
const HEAD_START_MS = 1000;
const PATIENCE_MS = 10_000;

const pause = (milliseconds: number) => new Promise((done) => setTimeout(done, milliseconds));

/** This page comes from the LMS's server, unless an app plays it from the device. */
async function serverAnswers(): Promise<boolean> {
  if (!location.protocol.startsWith("http")) return true;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return fetch(location.href, { method: "HEAD", cache: "no-store", signal }).then(
    Boolean,
    () => false,
  );
}

/** Sends each result more than once, since Moodle answers "true" even after a network error. */
export class Courier {
  /** Counts results. A newer one ends the repeats of the last. */
  private latest = 0;
  private inDoubt = false;

  constructor(
    private readonly record: StudentRecord,
    private readonly report: (seemsSent: boolean) => void,
  ) {}

  async deliver(): Promise<void> {
    const turn = ++this.latest;
    this.inDoubt = true;
    for (let repeats = 0; turn === this.latest; repeats++) {
      const seemsSent = this.record.commit("exact") && (await serverAnswers());
      if (turn !== this.latest) return;
      this.report(seemsSent);
      this.inDoubt = !seemsSent || !repeats;
      if (seemsSent && repeats >= PAUSES_MS.length) return;

      await pause(PAUSES_MS[Math.min(repeats, PAUSES_MS.length - 1)]);
      if (turn !== this.latest) return;
      this.record.commit("variant");
      await pause(HEAD_START_MS);
    }
  }

  /** A closing page cannot wait between two commits, so it repeats only what is in doubt. */
  lastCall(): void {
    this.latest++;
    if (this.inDoubt) this.record.commit("variant");
    this.record.commit("exact");
  }
}
