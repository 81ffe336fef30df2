// The page inside a SCORM package. It frames the hosted sim and reports its levels to the LMS.

import { listed } from "../shell/words";
import { Courier } from "./courier";
import { connect } from "./lms";
import { StudentRecord } from "./record";
import * as words from "./text.toml";

/** Set by the package's address.js. */
declare const simAddress: string;

const frame = document.querySelector("iframe") as HTMLIFrameElement;
const notice = document.querySelector("[role=status]") as HTMLElement;
const { origin } = new URL(simAddress);
const lms = connect();
const record = lms && new StudentRecord(lms);
const courier = record?.forCredit
  ? new Courier(record, (seemsSent) => say(seemsSent ? summary(record) : words.notSent))
  : undefined;

/** A screen reader would read out the same words at every repeat. */
function say(text: string): void {
  if (notice.textContent !== text) notice.textContent = text;
}

function summary({ levels, completed, won, score }: StudentRecord): string {
  if (!levels?.length) return words.visit;
  const left = levels.flatMap((name, index) => (completed.has(name) ? [] : [index + 1]));
  return [
    words.won({ won, total: levels.length }),
    left.length && words.left({ levels: listed(left, "") }),
    won && words.sent({ score: score / 100 }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The browser's own list of won levels may be another student's. */
function showOwnLevels(): void {
  if (!record) return;
  const unlock = { glassbox: 1, command: "unlock", completed: [...record.completed] };
  frame.contentWindow?.postMessage(unlock, origin);
}

addEventListener("message", ({ source, origin: sender, data }) => {
  if (source !== frame.contentWindow || sender !== origin) return;
  // This comes with the first picture, long before Python is ready.
  if (data?.type === "microsim-resize") showOwnLevels();
  if (!record || data?.glassbox !== 1 || data.sim !== frame.dataset.sim) return;
  if (data.event === "ready" && Array.isArray(data.levels)) {
    record.levels = data.levels;
    showOwnLevels();
    courier?.deliver();
  } else if (data.event === "level-completed" && record.levels?.includes(data.name)) {
    record.completed.add(data.name);
    courier?.deliver();
  }
});

function leave(): void {
  courier?.lastCall();
  record?.close();
}
addEventListener("pagehide", leave, { once: true });

if (!record) say(words.noLms);
else say(record.forCredit ? words.waiting : words.noCredit);
frame.src = simAddress;
