/** The present run, on its way to a link, an answer or the same page in another language. */
import type { Snapshot } from "../../runs/snapshot";
import { encodeRun, type Shared } from "../../runs/token";
import { arriving, CARRIED } from "../address";
import { engine } from "../engine";
import type { Frame } from "../generated";
import { player } from "../player";
import { runOf } from "../shared-run";
import type { Carried } from "./arrival";
import { ownTable } from "./data-store";
import { COLUMN, pictureOf } from "./save-picture";

/** Whether the settings alone would not give it again. */
export const holdsWork = ({ journal, own_data, own_text }: Frame): boolean =>
  journal.log.length > 0 || !!journal.rows || own_data || own_text;

const isChanged = (frame: Frame): boolean =>
  holdsWork(frame) || frame.level > 0 || Object.keys(frame.query).length > 0;

/** Nothing, if the table is far too large for a link. */
export async function withTable(frame: Frame, everyColumn: boolean): Promise<Shared | undefined> {
  const columns = await engine.ask<string>("own_data", "pack", { every_column: everyColumn });
  const table = { name: ownTable.source?.name ?? "", packed: true };
  if (columns) return { run: { ...runOf(frame), table }, bytes: new TextEncoder().encode(columns) };
}

export function withoutText(frame: Frame): Shared {
  const run = runOf(frame);
  return { run: { ...run, texts: undefined, log: run.log?.filter(([e]) => e.kind !== "Type") } };
}

export async function snapshot(): Promise<Snapshot> {
  player.pause();
  if (engine.blank) engine.start();
  await engine.until(() => !!engine.failure || (!engine.blank && engine.queue.idle));
  const { frame } = engine;
  const replays = !frame.tour && !frame.own_data && !frame.edited_code;
  const run = replays ? await encodeRun({ run: runOf(frame) }) : "";
  return { run, picture: await pictureOf(frame, COLUMN), untouched: !isChanged(frame) };
}

async function toCarry(): Promise<string | undefined> {
  const { frame, blank } = engine;
  if (blank) return arriving?.carried ? arriving.token : undefined;
  // Left alone, the next page has its first picture without waiting for Python.
  if (!isChanged(frame)) return undefined;
  const { bytes, ...table } = ownTable.source ?? { name: "", bytes: undefined };
  const run: Carried = { sim: "", level: "", journal: frame.journal, table: bytes && table };
  return encodeRun({ run, bytes });
}

export async function carryOver(): Promise<void> {
  const token = await toCarry();
  if (token === undefined) return;
  try {
    // Should the run not fit, the empty one stays, and the next page says so.
    for (const value of ["", token]) sessionStorage.setItem(CARRIED, value);
  } catch {}
}
