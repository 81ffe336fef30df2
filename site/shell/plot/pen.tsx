/** Drawing on a panel. Each message holds the whole stroke so far, so only the latest need go. */
import { useLayoutEffect, useState } from "preact/hooks";
import { engine } from "../engine";
import { clamp, readable } from "../numbers";
import { player } from "../player";
import { commandOf } from "../queue";
import { plain } from "../rich-text";
import type { Axis, Pen } from "../scene";
import * as words from "../text.toml";
import { announce } from "../ui/announcer";
import { listed } from "../words";
import { KeyHint } from "./key-hint";
import { ARROWS } from "./keys";
import type { Layout } from "./scales";

type Point = [x: number, y: number];

/** One stroke. Play waits until it is lifted, since a step would cut it in two. */
export class Ink {
  private readonly points: Point[] = [];

  constructor(private readonly panel: string) {
    player.setDragging(this, true);
  }

  add(points: Point[]): void {
    for (const point of points)
      if (String(point) !== String(this.points.at(-1))) this.points.push(point);
    this.send(false);
  }

  lift(): void {
    player.setDragging(this, false);
    this.send(true);
  }

  private send(done: boolean): void {
    const [x, y] = [0, 1].map((way) => this.points.map((point) => point[way]));
    engine.send({ kind: "Stroke", panel: this.panel, x, y, done });
  }
}

/** Until Python has started, nothing else would show what is being drawn. */
export function WaitingInk({ panel, layout }: { panel: string; layout: Layout }) {
  if (!engine.waiting) return null;
  const lines = engine.queue.jobs.map(commandOf).map((stroke) => {
    if (stroke?.kind !== "Stroke" || stroke.panel !== panel) return "";
    return `M${stroke.x.map((x, i) => [layout.x.pixel(x), layout.y.pixel(stroke.y[i])])}h0`;
  });
  return (
    <svg class="ink" aria-hidden="true">
      <path d={lines.join("")} />
    </svg>
  );
}

/** Where the pen is, after so many presses from the middle. */
function along({ low, high, log }: Axis, step: number, presses: number): number {
  const cells = (high - low) / step;
  const share = step ? (Math.floor(cells / 2) + 0.5 + presses) / cells : 0.5 + presses / 20;
  return log ? low * (high / low) ** share : low + (high - low) * share;
}

/** The keyboard's pen. Keys that are held together move it along a diagonal. */
export function PenCursor({ panel, pen, layout }: { panel: string; pen: Pen; layout: Layout }) {
  const [state] = useState({
    at: [0, 0],
    held: new Set<string>(),
    ink: undefined as Ink | undefined,
  });
  const axes = [layout.x.axis, layout.y.axis];
  const point = () =>
    axes.map((axis, way) =>
      clamp(along(axis, pen.step, state.at[way]), axis.low, axis.high),
    ) as Point;
  const position = () =>
    listed(
      point().map((value) => readable(value)),
      "",
    );
  const lift = () => {
    state.ink?.lift();
    state.ink = undefined;
    state.held.clear();
  };
  useLayoutEffect(() => lift, []);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") lift();
    if (!(event.key in ARROWS) || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    const stride = event.shiftKey && !pen.step ? 0.2 : 1;
    for (const key of state.held.add(event.key)) {
      axes.forEach((axis, way) => {
        const next = state.at[way] + stride * ARROWS[key][way];
        const slack = 1e-9 * (axis.high - axis.low);
        const value = along(axis, pen.step, next);
        if (axis.low - slack <= value && value <= axis.high + slack) state.at[way] = next;
      });
    }
    state.ink?.add([point()]);
    announce(position());
    engine.changed();
  };

  const onClick = () => {
    announce(state.ink ? words.penUp : words.penDown);
    if (state.ink) return lift();
    state.ink = new Ink(panel);
    state.ink.add([point()]);
  };

  const [x, y] = point();
  const top = layout.y.pixel(y);
  return (
    <>
      <button
        type="button"
        class={state.ink ? "cursor carrying" : "cursor"}
        data-pen={`${x} ${y}`}
        aria-label={words.onlyItem({ label: plain(pen.label), name: position() })}
        aria-description={words.keysToDraw}
        aria-pressed={!!state.ink}
        style={{ transform: `translate(${layout.x.pixel(x)}px, ${top}px)` }}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => state.held.delete(key)}
        onClick={onClick}
        onBlur={lift}
      />
      <KeyHint top={top} layout={layout} text={words.keysToDraw} />
    </>
  );
}
