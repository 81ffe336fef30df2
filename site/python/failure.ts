export type FailureName = "download" | "file" | "timeout" | "blocked" | "crash" | "stopped";

/** An error whose `name` tells the shell which message to show, unless it has better `advice`. */
export function failure(name: FailureName, cause: unknown, advice = adviceIn(cause)): Error {
  const error = new Error(cause instanceof Error ? cause.message : String(cause), { cause });
  return Object.assign(error, { name, advice });
}

/** A message for the user, from obstacle.ts. */
export const adviceIn = (error: unknown) => (error as { advice?: string } | undefined)?.advice;

/** One that is also aborted with `parent`. `AbortSignal.any` is newer than the oldest browsers. */
export function controllerUnder(parent?: AbortSignal): AbortController {
  const child = new AbortController();
  const follow = () => child.abort(parent?.reason);
  if (parent?.aborted) follow();
  parent?.addEventListener("abort", follow, { signal: child.signal });
  return child;
}

/** Settles as `work` does, unless Python's `life` ends first. Work that fails ends it. */
export function whileAlive<Result>(life: AbortController, work: Promise<Result>): Promise<Result> {
  const { signal } = life;
  return new Promise((resolve, reject) => {
    const onEnd = () => reject(signal.reason);
    if (signal.aborted) onEnd();
    signal.addEventListener("abort", onEnd);
    work
      .then(resolve, (error) => {
        const named = ["download", "file", "blocked"].includes(error?.name);
        life.abort(named ? error : failure("crash", error));
      })
      .finally(() => signal.removeEventListener("abort", onEnd));
  });
}

const STALLED_DOWNLOAD_MS = 30_000;
const HUNG_START_MS = 90_000;
/** Ten seconds, and the window within which engine/stopwatch.py may not report a new call. */
const ENDLESS_CALL_MS = 10_250;

/** Calls `onSilence` when there has been no sign of life for too long. */
export class Watchdog {
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onSilence: (error: Error) => void) {}

  expectBytes(): void {
    this.expect(STALLED_DOWNLOAD_MS, "The download has stalled.");
  }

  expectStart(): void {
    this.expect(HUNG_START_MS, "Python did not start.");
  }

  expectReturn(): void {
    this.expect(ENDLESS_CALL_MS, "A call of the learner's code did not return.");
  }

  rest(): void {
    clearTimeout(this.timer);
  }

  private expect(limit: number, message: string): void {
    this.rest();
    this.timer = setTimeout(() => this.onSilence(failure("timeout", message)), limit);
  }
}
