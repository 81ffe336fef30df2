/** Mouse, pen and touch on a panel. Touch scrolls the page everywhere but on what can be dragged. */
import { engine } from "../engine";
import { player } from "../player";
import { at, type Crowd, count, type Panel } from "../scene";
import { Ink } from "./pen";
import type { Layout } from "./scales";

export interface Item {
  crowd: Crowd;
  index: number;
}
interface Gesture {
  pointer: number;
  item: Item | undefined;
  down: [number, number];
  origin: [number, number];
  last?: [number, number];
  ink?: Ink;
}

const FINGER = 22;
const SLOP = 4;

export function dragTo({ crowd, index }: Item, x: number, y: number, done: boolean): void {
  engine.send({
    kind: "Drag",
    crowd: crowd.id,
    index,
    x: crowd.drag === "y" ? at(crowd.x, index) : x,
    y: crowd.drag === "x" ? at(crowd.y, index) : y,
    done,
  });
}

const pick = ({ crowd, index }: Item) => engine.send({ kind: "Pick", crowd: crowd.id, index });

/** Lower wins: a knob under the pointer, a small box, the nearest point, then a large box. */
function rank(
  { crowd, index }: Item,
  { x, y }: Layout,
  px: number,
  py: number,
  reach: number,
): number {
  const dx = Math.abs(x.pixel(at(crowd.x, index)) - px);
  const dy = Math.abs(y.pixel(at(crowd.y, index)) - py);
  const distance = Math.hypot(dx, dy);
  if (crowd.grip && distance <= FINGER) return distance - 14;
  const [width, height] = [x.length(at(crowd.width, index)), y.length(at(crowd.height, index))];
  if (width && height && dx <= width / 2 && dy <= height / 2) {
    return Math.max(width, height) <= 3 * FINGER ? distance / 100 : FINGER + width * height;
  }
  const small = Math.min(width, height) < 2 * FINGER;
  const gap = Math.hypot(Math.max(0, dx - width / 2), Math.max(0, dy - height / 2));
  return small && gap <= reach - Math.min(width, height) / 2 ? 1 + gap : Infinity;
}

export class Pointer {
  panel!: Panel;
  /** In the drawing's pixels, so that what can be hit grows with what is seen. */
  layout: Layout | undefined;
  zoom = 1;
  hovered: Item | undefined;
  private gesture: Gesture | undefined;
  /** A pick that waits for the click, since only that says whether it is a double one. */
  private picked: Item | undefined;

  constructor(private readonly onTouch: (item: Item | undefined, dragged?: boolean) => void) {}

  /** Returns the function that detaches it. */
  attach(surface: HTMLElement): () => void {
    const life = new AbortController();
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ) => surface.addEventListener(type, listener, { signal: life.signal, passive: false });
    const place = ({
      clientX,
      clientY,
    }: {
      clientX: number;
      clientY: number;
    }): [number, number] => {
      const { left, top } = surface.getBoundingClientRect();
      return [(clientX - left) / this.zoom, (clientY - top) / this.zoom];
    };

    on("touchstart", (event) => {
      const point = place(event.changedTouches[0]);
      const item = this.find(...point, FINGER);
      if (item ? item.crowd.drag !== "no" : this.panel.pen && this.inside(point))
        event.preventDefault();
    });
    // The browser would take the focus away from the item that was just pressed.
    on("mousedown", (event) => this.gesture?.item && event.preventDefault());
    on("pointerdown", (event) => {
      if (event.button || this.gesture) return;
      this.begin(event, place(event));
      surface.setPointerCapture(event.pointerId);
    });
    on("pointermove", (event) => {
      if (this.gesture?.pointer === event.pointerId) {
        // A browser reports a quick hand once a frame, with the points that it passed on the way.
        if (this.gesture.ink)
          this.draw([...(event.getCoalescedEvents?.() ?? []), event].map(place));
        else this.move(this.gesture, place(event));
      } else if (!this.gesture && event.pointerType !== "touch")
        this.hover(this.find(...place(event), this.reach(event)));
      const { drag } = (this.gesture?.item ?? this.hovered)?.crowd ?? {};
      const holding = this.gesture ? "grabbing" : "grab";
      surface.style.cursor =
        drag === "no"
          ? "pointer"
          : drag
            ? holding
            : this.panel.tap || this.panel.pen
              ? "crosshair"
              : "";
    });
    on("pointerup", (event) => this.gesture?.pointer === event.pointerId && this.end(place(event)));
    for (const type of ["pointercancel", "lostpointercapture"] as const) {
      on(type, (event) => this.gesture?.pointer === event.pointerId && this.end());
    }
    on("click", ({ detail: clicks }) => {
      if (this.picked && clicks === 1) pick(this.picked);
      this.picked = undefined;
    });
    on("pointerleave", () => this.hover(undefined));
    addEventListener("blur", () => this.end(), { signal: life.signal });
    return () => {
      life.abort();
      this.end();
    };
  }

  private reach(event: PointerEvent): number {
    return event.pointerType === "touch" ? FINGER : 12;
  }

  private find(px: number, py: number, reach: number): Item | undefined {
    let [best, lowest]: [Item | undefined, number] = [undefined, Number.MAX_VALUE];
    for (const crowd of this.panel.crowds) {
      for (let index = 0, total = count(crowd.x, crowd.y); this.layout && index < total; index++) {
        const score = rank({ crowd, index }, this.layout, px, py, reach);
        if (score <= lowest) [best, lowest] = [{ crowd, index }, score];
      }
    }
    return best;
  }

  private hover(item: Item | undefined): void {
    const old = this.hovered;
    if (old?.crowd.id === item?.crowd.id && old?.index === item?.index) return;
    this.hovered = item;
    if (old?.crowd.hover && old.crowd.id !== item?.crowd.id)
      engine.send({ kind: "Hover", crowd: old.crowd.id, index: null });
    if (item?.crowd.hover) engine.send({ kind: "Hover", crowd: item.crowd.id, index: item.index });
  }

  private begin(event: PointerEvent, down: [number, number]): void {
    const item = this.find(...down, this.reach(event));
    const origin: [number, number] = item
      ? [at(item.crowd.x, item.index), at(item.crowd.y, item.index)]
      : [0, 0];
    this.gesture = { pointer: event.pointerId, item, down, origin };
    this.onTouch(item);
    if (item || !this.panel.pen || !this.inside(down)) return;
    this.gesture.ink = new Ink(this.panel.id);
    this.draw([down]);
  }

  private inside([px, py]: [number, number]): boolean {
    if (!this.layout) return false;
    const { x, y } = this.layout;
    return px >= x.from && px <= x.to && py >= y.to && py <= y.from;
  }

  private draw(pixels: [number, number][]): void {
    const { layout } = this;
    if (layout)
      this.gesture?.ink?.add(pixels.map(([px, py]) => [layout.x.value(px), layout.y.value(py)]));
  }

  private move(gesture: Gesture, [px, py]: [number, number]): void {
    const { item, down, origin } = gesture;
    const [dx, dy] = [px - down[0], py - down[1]];
    if (!item || item.crowd.drag === "no" || !this.layout) return;
    if (!gesture.last && Math.hypot(dx, dy) < SLOP) return;
    if (!gesture.last) this.onTouch(item, true);
    const { x, y } = this.layout;
    gesture.last = [x.value(x.pixel(origin[0]) + dx), y.value(y.pixel(origin[1]) + dy)];
    player.setDragging(this, true);
    dragTo(item, ...gesture.last, false);
  }

  /** Without `up`, the gesture was interrupted: nothing is picked, and a carried item goes home. */
  private end(up?: [number, number]): void {
    const { gesture, layout } = this;
    this.gesture = undefined;
    gesture?.ink?.lift();
    if (!gesture || gesture.ink || !layout) return;
    const { item, down, origin, last } = gesture;
    if (item && last) {
      dragTo(item, ...(up || item.crowd.drag !== "drop" ? last : origin), true);
      player.setDragging(this, false);
    } else if (up && Math.hypot(up[0] - down[0], up[1] - down[1]) < 3 * SLOP) {
      const { x, y } = layout;
      if (item?.crowd.once && item.crowd.drag === "no") this.picked = item;
      else if (item) pick(item);
      else if (this.panel.tap && this.inside(up))
        engine.send({ kind: "Tap", panel: this.panel.id, x: x.value(up[0]), y: y.value(up[1]) });
    }
  }
}
