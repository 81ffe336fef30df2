/** Won levels. A record is named `<slug>.<level name>`, and its value is "won". */
import { Records } from "./records";

const records = new Records("progress");
const listeners = new Set<() => void>();

function changed(): void {
  for (const listener of listeners) listener();
}

export function wonLevels(slug: string): Set<string> {
  const names = records.namesUnder(`${slug}.`).filter((name) => records.get(name) === "won");
  return new Set(names.map((name) => name.slice(`${slug}.`.length)));
}

export function recordWin(slug: string, level: string): void {
  records.set(`${slug}.${level}`, "won");
  changed();
}

/** Of one sim, or of the whole site. */
export function clearProgress(slug?: string): void {
  for (const name of records.namesUnder(slug ? `${slug}.` : "")) records.delete(name);
  changed();
}

/** Hears this page and other tabs. */
export function onProgress(listener: () => void): void {
  listeners.add(listener);
  addEventListener("storage", listener);
}
