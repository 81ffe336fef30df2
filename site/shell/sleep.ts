/** Python runs for a sim that is being looked at. Out of sight it is ended, and nothing is lost. */
import { engine } from "./engine";

/** A sim that scrolls past sooner than this starts nothing. */
const DWELL_MS = 250;
/** How long an idle Python stays out of sight, by how many other sims have been looked at since. */
const STAY_MS = [300_000, 10_000, 500];

let inSight = false;
let settled = false;
let others = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
/** The site's other sims, in this page or in other tabs. The host page has no part in it. */
let channel: BroadcastChannel | undefined;

const maySleep = () =>
  !inSight &&
  engine.phase === "ready" &&
  engine.queue.idle &&
  !engine.asking &&
  // Offline, only the service worker is sure to have Python's files.
  (navigator.onLine || navigator.serviceWorker?.controller);

/** Ends a worker that can hand on all its work. `engine.start`, or any input, brings Python back. */
async function sleep(): Promise<void> {
  const { session } = engine;
  if (!session || !maySleep()) return;
  const reply = await session.exchange({ request: { do: "sleep" } }).catch(() => {});
  if (!reply?.frozen || !maySleep()) return;
  engine.sleep(reply.frozen);
  // If the host page wakes it, more is likely to follow.
  others = Math.min(others, 1);
}

function planSleep(): void {
  if (inSight) return;
  clearTimeout(timer);
  timer = setTimeout(sleep, STAY_MS[others]);
}

function settle(): void {
  channel?.postMessage("");
  settled = true;
  others = 0;
  engine.start();
}

/** Each call puts the start off again, so call it as the sim moves. */
export function setInSight(now: boolean, dwell = DWELL_MS): void {
  inSight = now;
  settled &&= now;
  if (settled) return;
  clearTimeout(timer);
  if (!now) planSleep();
  else if (dwell) timer = setTimeout(settle, dwell);
  else settle();
}

export function sleepOutOfSight(): void {
  engine.subscribe(planSleep);
  // Firefox refuses a channel where it refuses storage.
  try {
    channel = new BroadcastChannel("glassbox.looked-at");
    channel.onmessage = () => {
      others = inSight || !others ? 1 : 2;
      planSleep();
    };
  } catch {}
}
