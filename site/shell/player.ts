/** Play: asks for as many steps as the time that has passed is worth. */
import { engine } from "./engine";
import type { Command, Frame, Outline } from "./generated";
import { outline } from "./page";

/** How long Python may work before it must show a picture: half a frame, or five at top speed. */
const FRAME_SECONDS = 0.008;
const TOP_SPEED_SECONDS = 0.085;

/** Play stops as this becomes true. */
const hasArrived = ({ won, tour }: Frame) => won || tour?.stage === "done";

class Player {
  playing = false;
  pace = outline.defaultPace;
  /** Play waits, without pausing, while the sim is off screen or something is being dragged. */
  private seen = true;
  private readonly drags = new Set<unknown>();
  private due = 0;
  private last = 0;
  private scheduled = false;
  private won = false;

  constructor() {
    engine.subscribe(() => this.tick());
  }

  play(): void {
    if (this.playing || !outline.paces.length) return;
    Object.assign(this, {
      playing: true,
      due: 1,
      last: performance.now(),
      won: hasArrived(engine.frame),
    });
    this.tick(true);
    engine.changed();
  }

  pause(): void {
    this.playing = false;
    engine.queue.drop((job) => job.request.do === "play");
    engine.changed();
  }

  /** Step, Back and Reset all take the run out of Play's hands. */
  pauseAndSend(command: Command): void {
    this.pause();
    engine.send(command);
  }

  enterLevel(level: number): void {
    this.pause();
    engine.submit({ request: { do: "level", level } });
  }

  /** `perSecond` is null at top speed. */
  get speed(): Pick<Outline["paces"][number], "perSecond" | "unit"> {
    const { tour } = engine.frame;
    if (tour) return { perSecond: tour.per_second, unit: tour.unit };
    const { perSecond, unit } = outline.paces[this.pace];
    return { perSecond: perSecond && perSecond * engine.frame.scene.pace_factor, unit };
  }

  get dragging(): boolean {
    return this.drags.size > 0;
  }

  setDragging(pointer: unknown, dragging: boolean): void {
    if (dragging) this.drags.add(pointer);
    else this.drags.delete(pointer);
  }

  setSeen(seen: boolean): void {
    this.seen = seen;
    this.tick();
  }

  private tick(first = false): void {
    if (!this.playing || !this.seen || this.dragging || !engine.queue.idle) return;
    const { frame } = engine;
    const newlyWon = hasArrived(frame) && !this.won;
    this.won = hasArrived(frame);
    if (!frame.can_step || newlyWon || (engine.problem && !first)) {
      this.pause();
      return;
    }
    if (engine.phase === "asleep" && !first) return;
    if (document.hidden && !first) {
      this.schedule();
      return;
    }
    const { perSecond, unit: wanted } = this.speed;
    const now = performance.now();
    const live = engine.opened;
    // A pace's own stride, which has no button, opens with the plain steps of the recording.
    const hasButton = outline.units.some(({ name }) => name === wanted);
    const unit = live || hasButton || frame.tour ? wanted : outline.units[0].name;
    // After a stall, carry on at the same pace rather than race to catch up.
    const rate = perSecond ?? 60;
    this.due = Math.min(this.due + ((now - this.last) / 1000) * rate, 1 + rate / 10);
    this.last = now;
    if (perSecond === null && live) {
      engine.submit({ request: { do: "play", unit, count: 1e6, seconds: TOP_SPEED_SECONDS } });
    } else if (this.due >= 1 && (first || !this.scheduled)) {
      const count = Math.floor(this.due);
      this.due -= count;
      engine.submit({ request: { do: "play", unit, count, seconds: FRAME_SECONDS } });
    }
    this.schedule();
  }

  private schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    requestAnimationFrame(() => {
      this.scheduled = false;
      this.tick();
    });
  }
}

export const player = new Player();
