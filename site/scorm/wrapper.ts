// The page inside a SCORM package. It frames the hosted sim and reports its levels to the LMS.
import { Courier } from "./courier";
import { connect } from "./lms";
import { StudentRecord } from "./record";

/** Set by the package's address.js. */
declare const simAddress: string;

const words = {
  noLms: "Not connected, so nothing will be recorded. Open this activity from your course.",
  noCredit: "This is a preview or a review. Levels that you win now earn no grade.",
  waiting: "Waiting for the sim to start…",
  visit: "Your visit was sent to your course.",
  won: (won: number, all: number) => `Levels won: ${won} of ${all}.`,
  left: (levels: number[]) => `Still to win here: ${levels.join(", ")}.`,
  sent: (score: number) => `Score sent: ${score}%. Your course's grades show whether it arrived.`,
  notSent:
    "Your result may not have reached your course. Check your connection, and keep this page open: it will try again.",
};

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
  return [words.won(won, levels.length), left.length && words.left(left), won && words.sent(score)]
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
  if (data?.type === "microsim-resize") {
    frame.height = String(data.height);
    // This comes with the first picture, long before Python is ready.
    showOwnLevels();
  }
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
