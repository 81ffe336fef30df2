/** Takes input, has it answered by the recording or by Python, and holds the frame to paint. */
import { keepOffline } from "../offline/register";
import { adviceIn } from "../python/failure";
import { arriving, asked, asksForDefaults, asksForTour } from "./address";
import { emptied } from "./blank";
import type { Command, Drag, Frame, Input, Problem, Reply, Request, Value } from "./generated";
import { Observable } from "./observable";
import { loadViews, page } from "./page";
import { bringsCode, commandOf, type Job, Queue, replaces } from "./queue";
import { isWorkedOn, Recording } from "./recording";
import { Session } from "./session";
import * as words from "./text.toml";
import { patched, revived } from "./wire";

type Failure = keyof typeof words.failures;

const OFFER_STOP_MS = 700;
const OPEN_TOUR: Job = { request: { do: "tour", move: "open" } };

class Engine extends Observable {
  frame: Frame;
  /** The request that the frame answers. */
  cause: Request | undefined;
  /** True until a run that was not recorded has its first real frame. */
  blank = !asksForDefaults;
  phase: "preview" | "loading" | "ready" | "asleep" | "error" = "preview";
  /** Of starting Python, and later of a long request. */
  progress = 0;
  /** Why Python did not start: the name of the error from `startPython`. */
  failure: Failure | "" = "";
  /** The same, for the learner. */
  failureMessage = "";
  notes: string[] = [];
  problem: (Problem & { retry?: Job }) | undefined;
  /** The learner's code has been running for long enough to offer Stop. */
  stuck = false;
  printed = "";
  /** Shows the link's run again, from its start. */
  watch: (() => void) | undefined;
  /** How the replay of a link's run ended. */
  shared: "wins" | "open" | "stopped" | "refused" | undefined;
  readonly queue = new Queue();
  /** Requests that every new worker must hear before it resumes, such as the learner's table. */
  readonly setups = new Map<string, Job>();
  session: Session | undefined;
  /** Python has taken over from the recordings, in this worker or an earlier one. */
  opened = false;
  /** From engine/hibernation.py, and good until the next answer. A pickle: it stays in the page. */
  private frozen: Uint8Array | undefined;
  /** How many calls of `ask` are waiting for the full library. */
  asking = 0;

  private recording: Recording | undefined;
  private tourRecording: Recording | undefined;

  constructor() {
    super();
    const opening = revived(page.opening, page.arrays);
    this.frame = this.blank ? emptied(opening) : opening;
    if (!this.blank) this.recording = new Recording(opening, page.recording);
    if (!page.tour) return;
    const { opening: first, recording } = page.tour;
    this.tourRecording = new Recording(patched(opening, revived(first, page.arrays)), recording);
    if (asksForTour) this.queue.add(OPEN_TOUR);
    this.pump();
  }

  /** Its sentences are about the original code. */
  async enterTour(): Promise<void> {
    await this.returnToOriginal();
    if (this.tourRecording) this.playFrom(this.tourRecording);
    this.submit(OPEN_TOUR);
  }

  /** The tour is open, or about to be. */
  get inTour(): boolean {
    const last = this.queue.latest(({ request }) => ["level", "tour"].includes(request.do));
    return last ? last.request.do === "tour" : !!this.frame.tour;
  }

  send(command: Command): void {
    // A passing pointer must not hold up the steps that the recording could answer.
    if (command.kind === "Hover" && this.phase !== "ready") return;
    const job: Job = { request: { do: "send", commands: [command] } };
    // The answer that is on its way will repaint, and painting sooner would only delay it.
    if (replaces(command, commandOf(this.queue.current))) this.queue.add(job);
    else this.submit(job);
  }

  submit(job: Job): void {
    this.queue.add(job);
    this.start();
    this.pump();
  }

  /** Calls a function of openbox/. Rejects with an Error whose message is for the learner. */
  async ask<Answer>(
    service: string,
    name: string,
    args: object = {},
    attachment?: Uint8Array,
  ): Promise<Answer> {
    this.asking++;
    await this.loadFullLibrary().finally(() => this.asking--);
    const request: Request = { do: "ask", service, name, args };
    const reply = await new Promise<Reply>((settle) =>
      this.submit({ request, attachment, settle }),
    );
    const message = reply.refusal ?? reply.problem?.message;
    if (message) throw new Error(message, { cause: reply.problem });
    return reply.answer as Answer;
  }

  /** The level that is open, or about to be. */
  get level(): number {
    const request = this.queue.latest((job) => job.request.do === "level")?.request;
    return request?.do === "level" ? request.level : this.frame.level;
  }

  /** Input is waiting for a Python that is not there yet. */
  get waiting(): boolean {
    return this.phase !== "ready" && !this.queue.idle;
  }

  /** A setting as the learner last left it, even if Python has not heard yet. */
  shownValue(input: Input): Value {
    const set = this.queue.pending("Set", (command) => command.name === input.name);
    return set?.value ?? (this.blank && !this.level ? asked[input.name] : undefined) ?? input.value;
  }

  pendingDrag(crowd: string, index: number): Drag | undefined {
    return this.queue.pending("Drag", (drag) => drag.crowd === crowd && drag.index === index);
  }

  /** Does nothing if Python is running, or has failed. */
  async start(): Promise<void> {
    if (this.phase === "asleep") return this.restart();
    if (this.phase !== "preview") return;
    this.phase = "loading";
    this.changed();
    // They are asked for first, and arrive before the large files of the runtime fill the link.
    for (const one of [this.recording, this.inTour && this.tourRecording]) {
      if (one) this.playFrom(one);
    }
    await this.restart();
  }

  /** Ends a worker that has left all its work `frozen`. */
  sleep(frozen: Uint8Array): void {
    this.session?.python.stop();
    Object.assign(this, { frozen, session: undefined, phase: "asleep" });
    this.changed();
  }

  /** Ends the learner's code, and carries on from the last frame with the original. */
  stop(message = words.stopped): void {
    this.queue.current?.settle?.({ problem: { message }, notes: [], printed: "" });
    this.problem = { message };
    this.abandon();
  }

  /** Leaves nothing of the learner's code in force. */
  async returnToOriginal(): Promise<void> {
    if (this.stuck) this.stop();
    // This starts the run afresh. Should their code make it fail, the new worker replays the run.
    if (this.frame.edited_code) await this.ask("editing", "run", { sources: {} }).catch(() => {});
    if (this.session?.touched) await this.restart();
  }

  async restart(): Promise<void> {
    this.session?.python.stop();
    this.queue.putBack();
    if (this.frame.edited_code) this.frame = { ...this.frame, edited_code: false };
    Object.assign(this, {
      phase: "loading",
      progress: 0,
      failure: "",
      stuck: false,
    });
    const session = new Session((share) => {
      if (share < 1 && Math.abs(share - this.progress) < 0.03) return;
      this.progress = share;
      this.changed();
    });
    this.session = session;
    this.changed();
    try {
      await session.python.ready;
      await this.takeOver(session);
      keepOffline();
    } catch (error) {
      if (session === this.session) this.fail(error as Error);
    }
    this.pump();
  }

  /** Steps that were meant for the learner's code are not taken with the original. */
  private abandon(): void {
    this.queue.current = undefined;
    this.queue.drop((job) => job.request.do === "play" || commandOf(job)?.kind === "Step");
    this.restart();
  }

  private playFrom(recording: Recording): Promise<void> {
    return recording.load().then(
      () => this.pump(),
      () => {},
    );
  }

  private async loadFullLibrary(): Promise<void> {
    this.start();
    await this.until(() => this.phase !== "loading");
    if (this.failure) throw new Error(this.failureMessage);
    await this.session?.python.loadFullLibrary().catch((error) => {
      throw new Error(adviceIn(error) ?? words.noLibrary);
    });
  }

  private async takeOver(session: Session): Promise<void> {
    this.recording = this.tourRecording = undefined;
    const query = this.opened ? { ...this.frame.query, hide: asked.hide ?? "" } : asked;
    const opening = await session.exchange({ request: { do: "open", query } });
    if (!session.frame) throw new Error(opening.problem?.message);
    if (!this.opened) this.notes = opening.notes;
    const asking = this.queue.latest((job) => job.request.do === "ask");
    if (this.setups.size || asking) await session.python.loadFullLibrary();
    for (const job of this.setups.values()) await session.exchange(job);
    if (arriving && !this.opened) await (await loadViews()).arrive(session);
    // Until something has been answered, the run that Python has just opened is the one on screen.
    if (!this.blank && (this.opened || this.cause)) {
      const { journal } = this.frame;
      const message = await session.carryOn(journal, this.frozen, () => this.changed());
      if (message) this.problem = { message };
    }
    Object.assign(this, {
      frame: session.frame,
      cause: undefined,
      blank: false,
      opened: true,
      phase: "ready",
    });
  }

  private fail(error: Error): void {
    console.error(error);
    this.phase = "error";
    this.failure = error.name in words.failures ? (error.name as Failure) : "crash";
    this.failureMessage = adviceIn(error) ?? words.failures[this.failure];
  }

  private pump(): void {
    const { queue, session } = this;
    while (queue.jobs.length) {
      const { request, settle } = queue.jobs[0];
      if (settle || (["level", "tour"].includes(request.do) && isWorkedOn(this.frame))) break;
      const toured = request.do === "tour" || (this.frame.tour && request.do !== "level");
      const frame = (toured ? this.tourRecording : this.recording)?.answer(request);
      if (!frame) break;
      this.frame = frame;
      this.blank = false;
      this.cause = queue.jobs.shift()?.request;
    }
    if (session && this.phase === "ready" && !queue.current && queue.jobs.length) {
      const [job] = queue.jobs;
      if (this.needsNewWorker(job)) this.restart();
      else {
        queue.current = queue.jobs.shift();
        this.work(session, job);
      }
    }
    this.changed();
  }

  /** A worker in which a Check or a Run has failed awards no level, so play moves to a new one. */
  private needsNewWorker(job: Job): boolean {
    const playsLevel = this.level > 0 && job.request.do !== "ask";
    return playsLevel && !!this.session?.touched && !this.frame.edited_code;
  }

  private async work(session: Session, job: Job): Promise<void> {
    const runsEdits = this.frame.edited_code || bringsCode(job);
    const offer = runsEdits ? setTimeout(() => this.offerStop(), OFFER_STOP_MS) : undefined;
    try {
      const reply = await session.exchange(job);
      this.accept(job, reply);
      if (reply.spent) return this.abandon();
    } catch (error) {
      if (session !== this.session) return;
      const { name } = error as Error;
      const message = adviceIn(error) ?? words.failures[name === "file" ? name : "crash"];
      if (name === "file") this.problem = job.settle ? undefined : { message, retry: job };
      else if (runsEdits) return this.stop(name === "timeout" ? words.endless : words.crashed);
      else this.fail(error as Error);
      job.settle?.({ refusal: message, notes: [], printed: "" });
    } finally {
      clearTimeout(offer);
    }
    this.queue.current = undefined;
    this.stuck = false;
    this.pump();
  }

  private offerStop(): void {
    this.stuck = true;
    this.changed();
  }

  private accept(job: Job, reply: Reply): void {
    this.frame = this.session?.frame ?? this.frame;
    this.cause = job.request;
    this.frozen = reply.frozen;
    this.printed = (this.printed + reply.printed).slice(-20_000);
    if (job.settle) job.settle(reply);
    else if (reply.refusal) this.notes = [reply.refusal];
    else if (commandOf(job)?.kind !== "Hover") this.problem = reply.problem;
  }
}

export const engine = new Engine();
