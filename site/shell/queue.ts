/** Input that waits for Python, in order. A stream of positions keeps only its latest. */
import type { Command, Reply, Request } from "./generated";

export interface Job {
  request: Request;
  attachment?: Uint8Array;
  /** Hears the reply, in place of the notice that a refusal would otherwise get. */
  settle?: (reply: Reply) => void;
}

export const commandOf = (job?: Job): Command | undefined =>
  job?.request.do === "send" ? job.request.commands[0] : undefined;

/** Run and Check, which bring code of the learner's with them. */
export const bringsCode = ({ request }: Job): boolean =>
  request.do === "ask" && request.service === "editing" && request.name !== "files";

/** Whether both belong to one stream of positions. */
export function replaces(next?: Command, last?: Command): boolean {
  if (next?.kind === "Set") return last?.kind === "Set" && last.name === next.name;
  if (next?.kind === "Type") return last?.kind === "Type" && last.box === next.box;
  if (next?.kind === "Stroke")
    return last?.kind === "Stroke" && !last.done && last.panel === next.panel;
  if (next?.kind === "Hover") return last?.kind === "Hover" && last.crowd === next.crowd;
  if (next?.kind !== "Drag" || last?.kind !== "Drag") return false;
  return !last.done && last.crowd === next.crowd && last.index === next.index;
}

export class Queue {
  jobs: Job[] = [];
  /** The job that Python is working on. */
  current: Job | undefined;

  get idle(): boolean {
    return !this.current && !this.jobs.length;
  }

  add(job: Job): void {
    if (replaces(commandOf(job), commandOf(this.jobs.at(-1)))) this.jobs.pop();
    this.jobs.push(job);
  }

  /** The newest unanswered job that matches, so that a control can show it at once. */
  latest(matches: (job: Job) => boolean): Job | undefined {
    return (
      this.jobs.findLast(matches) ??
      (this.current && matches(this.current) ? this.current : undefined)
    );
  }

  /** The newest unanswered command of a kind that matches. */
  pending<Kind extends Command["kind"]>(
    kind: Kind,
    matches: (command: Extract<Command, { kind: Kind }>) => boolean,
  ): Extract<Command, { kind: Kind }> | undefined {
    const of = (job?: Job) => commandOf(job) as Extract<Command, { kind: Kind }> | undefined;
    return of(
      this.latest((job) => {
        const command = of(job);
        return command?.kind === kind && matches(command);
      }),
    );
  }

  /** For a new worker to take up. */
  putBack(): void {
    if (this.current) this.jobs.unshift(this.current);
    this.current = undefined;
  }

  drop(matches: (job: Job) => boolean): void {
    this.jobs = this.jobs.filter((job) => !matches(job));
  }
}
