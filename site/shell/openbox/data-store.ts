/** The learner's table. The page keeps its bytes, because the worker can be replaced. */
import { engine } from "../engine";
import { player } from "../player";
import { localCodePage } from "./code-pages";
import type { Choice, Preview } from "./data-columns";
import { data as words } from "./text.toml";

const MOST_BYTES = 10 * 1024 * 1024;

interface Source {
  name: string;
  decimal_mark: string;
  code_page: string;
  keep: number[];
  drop: number[];
  bytes: Uint8Array;
}

/** The Settings tab can change the columns too. */
function columnsInUse(): string {
  const { inputs, own_data } = engine.frame;
  const values = inputs.filter(({ name }) => name === "features" || name === "target");
  return JSON.stringify([own_data, values.map(({ value }) => value)]);
}

class OwnTable {
  /** The last table that could be read, whether or not the sim could use it. */
  shown: { source: Source; preview: Preview; choice: Choice } | undefined;
  refusal = "";
  busy = false;
  private applied = "";
  /** A later file or choice overtakes an earlier one that is still on its way. */
  private turn = 0;

  get inUse(): boolean {
    return this.applied === columnsInUse();
  }

  get complete(): boolean {
    if (!this.shown) return false;
    const { choice, preview } = this.shown;
    const hasTarget = choice.target !== "" || preview.needs.target === "none";
    return hasTarget && choice.features.length >= preview.needs.features[0];
  }

  load(file: File): Promise<void> {
    return this.attempt(async (current) => {
      if (file.size > MOST_BYTES) throw new Error(words.tooLarge);
      const content = await file.arrayBuffer().catch(() => {
        throw new Error(words.unreadable({ name: file.name }));
      });
      const bytes = new Uint8Array(content);
      const reading = { decimal_mark: "", code_page: localCodePage(), keep: [], drop: [] };
      await this.read({ name: file.name, ...reading, bytes }, current);
    });
  }

  setDecimalMark(decimal_mark: string): void {
    this.reread({ decimal_mark }, this.shown?.choice);
  }

  setRowUsed(row: number, used: boolean): void {
    if (!this.shown) return;
    const { source, choice } = this.shown;
    const others = (rows: number[]) => rows.filter((other) => other !== row);
    const [keep, drop] = [others(source.keep), others(source.drop)];
    (used ? keep : drop).push(row);
    this.reread({ keep, drop }, choice);
  }

  /** The names change with it, so the columns are chosen afresh. */
  setCodePage(code_page: string): void {
    this.reread({ code_page });
  }

  choose(choice: Choice): void {
    if (this.shown) this.shown = { ...this.shown, choice };
    this.applied = "";
    // Half a choice is no mistake: the learner is still ticking boxes.
    this.attempt(async () => (this.complete ? this.use() : undefined));
  }

  private reread(change: Partial<Source>, choice?: Choice): void {
    const { shown } = this;
    if (shown) this.attempt((now) => this.read({ ...shown.source, ...change }, now, choice));
  }

  private async read(source: Source, current: () => boolean, choice?: Choice): Promise<void> {
    const { bytes, ...args } = source;
    const preview = await engine.ask<Preview>("own_data", "preview", args, bytes);
    if (!current()) return;
    const { features, target } = choice ?? preview;
    this.shown = { source, preview, choice: { features, target } };
    this.applied = "";
    await this.use();
  }

  private async use(): Promise<void> {
    if (!this.shown) return;
    const { bytes, ...args } = this.shown.source;
    player.pause();
    const { preview, choice } = this.shown;
    // What the sim needs can have changed with a setting since the preview.
    preview.needs = await engine.ask("own_data", "use", { ...args, ...choice }, bytes);
    const request = { do: "ask", service: "own_data", name: "restore", args } as const;
    engine.setups.set("data", { request, attachment: bytes });
    this.applied = columnsInUse();
  }

  private async attempt(work: (current: () => boolean) => Promise<void>): Promise<void> {
    const turn = ++this.turn;
    const current = () => turn === this.turn;
    Object.assign(this, { busy: true, refusal: "" });
    engine.changed();
    const refusal = await work(current).then(
      () => "",
      (error: Error) => error.message,
    );
    if (current()) Object.assign(this, { busy: false, refusal });
    engine.changed();
  }
}

export const ownTable = new OwnTable();
