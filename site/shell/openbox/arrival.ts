/** Opens the run that a link holds, or that the page before this one left for it. */
import { decodeRun, type Shared, TokenError } from "../../runs/token";
import { arriving, asked, forgetRun } from "../address";
import { engine } from "../engine";
import type { Journal } from "../generated";
import type { Session } from "../session";
import { replayStopped } from "../text.toml";
import { ownTable } from "./data-store";
import { links as words } from "./text.toml";
import { journalText, watch } from "./watching";

/** The page's own journal, which a tour has too. It is no stored format. */
export type Carried = Shared["run"] & { journal?: Journal };

/** Gives the reason if it did not get to the end. */
async function rebuild(session: Session, { run, bytes }: Shared): Promise<string | undefined> {
  const { journal } = run as Carried;
  const refusal = bytes && run.table && (await ownTable.arrive(session, run.table, bytes));
  if (refusal) return refusal;
  const from = arriving?.carried && journal;
  return session.resume(from ? { do: "resume", journal } : { do: "link", run }, () =>
    engine.changed(),
  );
}

function onChange(then: () => void): void {
  const arrived = journalText(engine.session?.frame);
  const stop = engine.subscribe(() => {
    if (engine.phase !== "ready" || journalText() === arrived) return;
    stop();
    then();
  });
}

/** Until the learner does something else, and again once it has been watched to its end. */
function offerToWatch(run: Shared["run"]): void {
  engine.watch = async () => {
    if (await watch(run)) offerToWatch(run);
  };
  engine.changed();
  onChange(() => {
    engine.watch = undefined;
    engine.changed();
  });
}

export async function arrive(session: Session): Promise<void> {
  const refuse = (message: string) => {
    engine.problem = { message };
    engine.shared = "refused";
  };
  let shared: Shared;
  try {
    shared = await decodeRun(arriving?.token ?? "", arriving?.carried ? Infinity : undefined);
  } catch (error) {
    if (!(error instanceof TokenError)) throw error;
    return refuse(arriving?.carried ? words.notCarried : words.unread[error.reason]);
  }
  const reason = await rebuild(session, shared);
  if (reason && reason !== replayStopped) return refuse(words.unfit({ reason }));
  if (reason) engine.problem = { message: reason };
  if (arriving?.carried) return;
  engine.shared = reason ? "stopped" : session.frame?.won ? "wins" : "open";
  // The run has all its settings, so what was said of those in the address no longer holds.
  engine.notes = [];
  const { run } = shared;
  // A reload brings back a teacher's table or text. Any other run is left behind once it changes.
  if (run.level || !(run.table || run.texts)) onChange(forgetRun);
  if (run.log?.length) offerToWatch(run);
  const level = Number(asked.level);
  if (level && !run.level) await session.exchange({ request: { do: "level", level } });
}
