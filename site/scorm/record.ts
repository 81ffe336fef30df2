import { type Lms, succeeded, timespan } from "./lms";

/** suspend_data is `{"version": 1, "completed": [level names]}`. */
const VERSION = 1;
/** SCORM allows 4,096, and the variant is one longer. */
const MOST_CHARACTERS = 4095;

const STATUS = "cmi.core.lesson_status";
const SCORE = "cmi.core.score.raw";
const LEVELS = "cmi.suspend_data";

/** A damaged record counts as empty. The score that it earned stays with the LMS. */
function decode(text: string): string[] {
  try {
    const { version, completed } = JSON.parse(text);
    return version === VERSION ? completed.filter((n: unknown) => typeof n === "string") : [];
  } catch {
    return [];
  }
}

/** Where there is not room for all, the oldest names go. */
function encode(completed: string[]): string {
  const text = JSON.stringify({ version: VERSION, completed });
  return text.length <= MOST_CHARACTERS ? text : encode(completed.slice(1));
}

/**
 * Moodle sends a value only if it differs from the one that it last tried to send. So to send one
 * again, we first commit a variant, which means as nearly the same as the element allows.
 */
export type Form = "exact" | "variant";

/** One student's result. It only ever rises. */
export class StudentRecord {
  readonly completed: Set<string>;
  /** False in a preview or a review, which Moodle would save like any other visit. */
  readonly forCredit: boolean;
  /** As the hosted sim names them, once it has started. */
  levels: string[] | undefined;
  /** What the LMS had when the activity opened, which needs no sending. */
  private readonly held: { status: string; score: number; levels: number };
  private readonly opened = performance.now();

  constructor(private readonly lms: Lms) {
    const get = (element: string) => String(lms.LMSGetValue(element));
    this.completed = new Set(decode(get(LEVELS)));
    const status = get(STATUS);
    this.held = { status, score: Number(get(SCORE)) || 0, levels: this.completed.size };
    this.forCredit =
      !["browse", "review"].includes(get("cmi.core.lesson_mode")) &&
      get("cmi.core.credit") !== "no-credit";
    // Now, because a closing window may get no chance, and the next visit would then start afresh.
    lms.LMSSetValue("cmi.core.exit", "suspend");
    // Left at "not attempted", an LMS would count the mere visit as completed.
    if (this.forCredit) this.commit("exact");
    else if (["", "not attempted"].includes(status)) lms.LMSSetValue(STATUS, "browsed");
  }

  get won(): number {
    return this.levels?.filter((name) => this.completed.has(name)).length ?? 0;
  }

  get score(): number {
    return Math.max(this.held.score, Math.round((100 * this.won) / (this.levels?.length || 1)));
  }

  /** Returns whether the LMS says that it took the result. */
  commit(form: Form): boolean {
    const answers = Object.entries(this.news()).map(([element, [exact, variant]]) =>
      this.lms.LMSSetValue(element, form === "exact" ? exact : (variant ?? exact)),
    );
    return [...answers, this.lms.LMSCommit("")].every(succeeded);
  }

  close(): void {
    this.lms.LMSSetValue("cmi.core.session_time", timespan(performance.now() - this.opened));
    this.lms.LMSCommit("");
    this.lms.LMSFinish("");
  }

  private news(): Record<string, [exact: string, variant?: string]> {
    const { held, score } = this;
    const news: Record<string, [string, string?]> = {};
    if (this.completed.size > held.levels) {
      const text = encode([...this.completed]);
      news[LEVELS] = [text, `${text} `];
    }
    if (score > held.score) {
      news["cmi.core.score.min"] = ["0"];
      news["cmi.core.score.max"] = ["100"];
      news[SCORE] = [String(score), (score - 0.01).toFixed(2)];
    }
    if (held.status === "completed" || held.status === "passed") return news;
    // A sim with no levels is completed by opening it.
    if (this.won === this.levels?.length) news[STATUS] = ["completed", "passed"];
    else if (held.status !== "incomplete") news[STATUS] = ["incomplete", "browsed"];
    return news;
  }
}
