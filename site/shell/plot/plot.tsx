/** A panel: its caption, its canvas, and the ways to reach what is on it. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { engine } from "../engine";
import { PHONE } from "../page";
import { player } from "../player";
import { plain } from "../rich-text";
import { type Crowd, count, type Panel } from "../scene";
import * as words from "../text.toml";
import { showDialog } from "../ui/drawer";
import { Icon } from "../ui/icons";
import { Controls } from "../ui/inputs";
import { Rich } from "../ui/rich";
import { theme } from "./colors";
import { Cursor, ItemEditor, isMovable } from "./crowd";
import { Glider, type Motion } from "./glide";
import { Legend } from "./legend";
import { paint } from "./paint";
import { Passage } from "./passage";
import { PenCursor, WaitingInk } from "./pen";
import { type Item, Pointer } from "./pointer";
import { layOut, onPage, pageZoom, unitsAlong } from "./scales";

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** Not under a finger, and not when the next frame would come before the glide had ended. */
function motion(): Motion {
  const { cause } = engine;
  if (REDUCED_MOTION.matches) return "jump";
  if (cause?.do === "play") return (player.speed.perSecond ?? Infinity) <= 5 ? "glide" : "jump";
  if (cause?.do === "tour") return (engine.frame.tour?.pause ?? 0) >= 0.2 ? "glide" : "jump";
  if (cause?.do !== "send") return "jump";
  const [command] = cause.commands;
  if (command.kind === "Set" || command.kind === "Type") return "glide unless streaming";
  return !("done" in command) || command.done ? "glide" : "jump";
}

function Caption({ panel }: { panel: Panel }) {
  const title = plain(panel.title);
  return (
    <figcaption>
      <span class="keyline">
        <b>
          <Rich text={panel.title} />
        </b>
        <Legend marks={panel.marks} />
      </span>
      <Controls items={panel.controls} />
      <button
        type="button"
        class="icon"
        aria-label={words.plotData({ title })}
        title={words.plotData({ title })}
        onClick={() => showDialog((views) => views.showNumbersBehind(panel))}
      >
        <Icon name="table" />
      </button>
    </figcaption>
  );
}

export function Plot({ panel }: { panel: Panel }) {
  if (!panel.tokens) return <Painted panel={panel} />;
  return (
    <figure
      class="plot"
      data-panel={panel.id}
      data-pinned={panel.pinned || undefined}
      style={{ "--weight": panel.weight }}
    >
      <Caption panel={panel} />
      <Passage panel={panel} tokens={panel.tokens} />
    </figure>
  );
}

function Painted({ panel }: { panel: Panel }) {
  const surface = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const places = useRef<number[]>([]);
  const [[width, height, zoom], setSize] = useState([0, 0, 1]);
  const [cursors, setCursors] = useState<Record<string, number>>({});
  const [active, setActive] = useState("");
  const [dragged, setDragged] = useState(false);
  const moveCursor = (id: string, index: number) => {
    setCursors((old) => ({ ...old, [id]: index }));
    setActive(id);
  };

  const glider = useMemo(() => new Glider(), []);
  const pointer = useMemo(
    () =>
      new Pointer((item, dragged = false) => {
        setDragged(dragged);
        if (!item) return setActive("");
        const selector = `[data-crowd="${CSS.escape(item.crowd.id)}"]`;
        const options = { preventScroll: true, focusVisible: false };
        surface.current?.querySelector<HTMLElement>(selector)?.focus(options);
        moveCursor(item.crowd.id, item.index);
      }),
    [],
  );
  const drawing = useMemo(
    () => (width > 40 && height > 40 ? layOut(panel, width / zoom, height / zoom) : undefined),
    [panel.x, panel.y, panel.equal, width, height, zoom],
  );
  const layout = drawing && onPage(drawing, zoom);
  Object.assign(pointer, { panel, layout: drawing, zoom });

  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const measure = () => setSize([element.clientWidth, element.clientHeight, pageZoom()]);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    const detach = pointer.attach(element);
    return () => {
      observer.disconnect();
      detach();
    };
  }, []);

  const { playing } = player;
  const gripped = panel.crowds.some(({ grip }) => grip) ? panel.crowds : undefined;
  useLayoutEffect(() => {
    let request = 0;
    // At rest, one scene always makes the same picture.
    if (!playing && !player.dragging) places.current = [];
    const draw = () => {
      const { marks, moving } = glider.now();
      const shown = playing ? marks.filter((mark) => !mark.paused_only) : marks;
      if (canvas.current && drawing)
        paint(canvas.current, panel, shown, drawing, zoom, places.current);
      if (moving) request = requestAnimationFrame(draw);
    };
    glider.aim(panel.marks, motion());
    draw();
    return () => cancelAnimationFrame(request);
  }, [panel.marks, gripped, drawing, playing, theme()]);

  const itemOf = (crowd: Crowd): Item => {
    const index = (active === crowd.id ? undefined : crowd.selected) ?? cursors[crowd.id] ?? 0;
    return { crowd, index: Math.min(index, count(crowd.x, crowd.y) - 1) };
  };
  const items = panel.crowds.map(itemOf).filter(({ index }) => index >= 0);
  const edited = items.find(
    ({ crowd }) => crowd.id === active && (isMovable(crowd) || crowd.removable),
  );
  const title = plain(panel.title);
  // It would cover a phone's caption, so there it takes a tap.
  const editable = !engine.frame.tour && !(dragged && PHONE.matches);
  const spot = engine.frame.tour?.spot;

  return (
    <figure
      class="plot"
      data-panel={panel.id}
      style={{
        "--weight": panel.weight,
        "--aspect": panel.equal ? unitsAlong(panel.x) / unitsAlong(panel.y) : undefined,
      }}
      data-pinned={panel.pinned || undefined}
      data-equal={panel.equal || undefined}
      onFocusOut={(event) => {
        const next = event.relatedTarget as Node | null;
        if (next && !event.currentTarget.contains(next)) setActive("");
      }}
    >
      <Caption panel={panel} />
      <div
        class="surface"
        ref={surface}
        data-area={layout && [layout.x.from, layout.x.to, layout.y.from, layout.y.to].join(" ")}
      >
        <canvas ref={canvas} role="img" aria-label={plain(panel.description)} />
        {layout && spot?.[0] === panel.id && (
          <i
            class="spot"
            style={{ left: `${layout.x.pixel(spot[1])}px`, top: `${layout.y.pixel(spot[2])}px` }}
          />
        )}
        {layout && panel.pen && <WaitingInk panel={panel.id} layout={layout} />}
        {layout && (items.length > 0 || panel.pen) && (
          <div role="application" aria-label={title}>
            {panel.pen && <PenCursor panel={panel.id} pen={panel.pen} layout={layout} />}
            {items.map((item) => (
              <Cursor
                key={item.crowd.id}
                item={item}
                layout={layout}
                onMove={(index) => moveCursor(item.crowd.id, index)}
              />
            ))}
          </div>
        )}
      </div>
      {edited && layout && editable && <ItemEditor item={edited} layout={layout} />}
    </figure>
  );
}
