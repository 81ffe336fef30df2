/** Shows a link's run from its start, slowly enough to follow. Any input of the learner's ends it. */
import type { SharedRun } from "../../runs/token";
import { engine } from "../engine";
import type { Command, Request } from "../generated";
import { player } from "../player";

/** All the steps take about this long, and so does all that was done by hand. */
const SHARE_MS = 6000;
const LONGEST_PAUSE_MS = { step: 300, hand: 900 };
const TICK_MS = 50;

/** Each request, with the time to wait before it. */
function* paced(log: NonNullable<SharedRun["log"]>): Generator<[Request, number]> {
  const count = (steps: boolean) =>
    log.reduce((sum, [{ kind }, times]) => sum + ((kind === "Step") === steps ? times : 0), 0);
  const step = Math.min(LONGEST_PAUSE_MS.step, SHARE_MS / count(true));
  const hand = Math.min(LONGEST_PAUSE_MS.hand, SHARE_MS / count(false));
  let before = LONGEST_PAUSE_MS.hand;
  for (const [event, times] of log) {
    const each = event.kind === "Step" ? step : hand;
    const together = Math.min(Math.ceil(TICK_MS / each), 20);
    for (let done = 0; done < times; done += together) {
      const commands: Command[] = Array(Math.min(together, times - done)).fill(event);
      yield [{ do: "send", commands }, Math.max(before, each)];
      before = each * commands.length;
    }
  }
}

/** To be compared. A worker that wakes gives the same journal as a new object. */
export const journalText = (frame = engine.frame): string => JSON.stringify(frame.journal);

/** True if it was shown to its end. */
export async function watch(run: SharedRun): Promise<boolean> {
  engine.watch = undefined;
  const answered = async (request: Request) => {
    engine.submit({ request });
    await engine.until(() => engine.queue.idle);
    return journalText();
  };
  player.pause();
  let left = await answered({ do: "link", run: { ...run, log: [] }, seconds: 1 });
  for (const [request, pause] of paced(run.log ?? [])) {
    await new Promise((done) => setTimeout(done, pause));
    const untouched = journalText() === left && !player.playing && !player.dragging;
    if (!untouched || engine.problem) return false;
    left = await answered(request);
  }
  return true;
}
