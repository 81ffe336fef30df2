/** The scene's tabs, and one more for the settings that are folded away. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine";
import type { Input } from "../generated";
import { PHONE } from "../page";
import { Plot } from "../plot/plot";
import type { Block, Panel, Tab } from "../scene";
import * as words from "../text.toml";
import { docked } from "./dock";
import { Controls, isShown, Setting } from "./inputs";
import { Readouts } from "./readouts";
import { Rich } from "./rich";
import { Close, Enlarge, openSheet } from "./sheet";
import { DataTable } from "./table";
import { RestoreData } from "./transport";

const MORE = "more-settings";

const READOUTS = "the-readouts";

/** A phone folds away all that is not docked, and lists first what can be changed. */
export function foldedInputs() {
  const listed = engine.frame.inputs.filter((input) => input.place !== "scene" && isShown(input));
  if (!PHONE.matches) return listed.filter(({ place }) => place === "more");
  const inView = docked();
  const rank = ({ locked, place }: Input) => (locked ? 2 : place === "more" ? 1 : 0);
  return listed.filter(({ name }) => !inView.includes(name)).sort((a, b) => rank(a) - rank(b));
}

const isActive = (block: Block) => block.kind === "Equation" && block.active;

function BlockView({ block }: { block: Block }) {
  switch (block.kind) {
    case "Panel":
      return <Plot key={block.id} panel={block} />;
    case "Table":
      return <DataTable table={block} />;
    case "Note":
      return (
        <p class="note">
          <Rich text={block.text} />
        </p>
      );
    case "Controls":
      return (
        <div class="actions">
          <Controls items={block.items} />
        </div>
      );
    case "Equation":
      return (
        <div class="equation" aria-current={block.active ? "step" : undefined}>
          <b>
            <Rich text={block.title} />
          </b>
          <p>
            <Rich text={block.text} />
          </p>
        </div>
      );
  }
}

/** Python works out a costly tab only between hearing that it is in view and that it is not. */
function useCostlyTab(open: Omit<Tab, "kind"> | undefined): void {
  const asked = useRef("");
  const missing = open?.blocks === null;
  const ready = engine.phase === "ready";
  useLayoutEffect(() => {
    if (!ready || !(missing || (asked.current && asked.current !== open?.id))) return;
    asked.current = missing ? open.id : "";
    engine.submit({ request: { do: "tab", tab: asked.current } });
  }, [open?.id, missing, ready]);
}

/** `chart` comes first among them where it has no room of its own. */
export function Tabs({ chart }: { chart: Panel | null }) {
  const { scene, about_data } = engine.frame;
  const phone = PHONE.matches;
  const folded = foldedInputs();
  const own = (id: string, label: string, ...blocks: Block[]) => ({ id, label, blocks });
  const settings = own(MORE, words.settings);
  const tabs = phone
    ? [settings, own(READOUTS, words.readouts), ...scene.tabs]
    : [
        ...(chart ? [own("the-chart", words.chart, chart)] : []),
        ...scene.tabs,
        ...(folded.length ? [settings] : []),
      ];
  const [chosen, choose] = useState("");
  // A sim that leads with its stages is about them, even more than about its chart.
  const staged = scene.tabs.slice(0, 1).find(({ blocks }) => blocks?.some(isActive));
  const open = tabs.find(({ id }) => id === chosen) ?? staged ?? tabs[0];
  const body = useRef<HTMLDivElement>(null);
  useCostlyTab(phone && openSheet !== "more" ? undefined : open);

  const active = open?.blocks?.findIndex(isActive);
  useLayoutEffect(() => {
    const box = body.current;
    const stage = box?.querySelector<HTMLElement>(".equation[aria-current]");
    if (!box) return;
    if (!stage) {
      box.scrollTop = 0;
      return;
    }
    // It also reports the size that the box has now, before the next paint.
    const observer = new ResizeObserver(() => {
      const table = stage.nextElementSibling?.closest(".table");
      const spare = box.clientHeight - stage.offsetHeight - (table?.clientHeight ?? 0);
      box.scrollTop = stage.offsetTop - Math.max(0, spare) / 3;
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, [active, open?.id]);
  if (!open) return null;

  const onKeyDown = (event: KeyboardEvent) => {
    const here = tabs.indexOf(open);
    const next = { ArrowLeft: here - 1, ArrowRight: (here + 1) % tabs.length, Home: 0, End: -1 }[
      event.key
    ];
    if (next === undefined) return;
    event.preventDefault();
    const { id } = tabs.at(next) ?? open;
    choose(id);
    document.getElementById(`tab-${id}`)?.focus();
  };

  return (
    <div class="tabs card">
      <div class="tab-row">
        <div role="tablist" aria-label={words.details} onKeyDown={onKeyDown}>
          {tabs.map(({ id, label }) => (
            <button
              type="button"
              role="tab"
              key={id}
              id={`tab-${id}`}
              aria-selected={id === open.id}
              aria-controls="tab-body"
              tabIndex={id === open.id ? 0 : -1}
              onClick={() => choose(id)}
            >
              {label}
            </button>
          ))}
        </div>
        {(phone || scene.chart) && <Enlarge />}
        {phone && <Close />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it */}
      <div id="tab-body" role="tabpanel" ref={body} tabIndex={0} aria-labelledby={`tab-${open.id}`}>
        {!open.blocks && <p class="note">{words.workingOut}</p>}
        {open.blocks?.map((block, index) => (
          <BlockView key={`${open.id}${index}`} block={block} />
        ))}
        {phone && (
          <div hidden={open.id !== READOUTS}>
            <Readouts />
          </div>
        )}
        <div class="settings" hidden={open.id !== MORE}>
          {folded.some(({ locked }) => locked) && <p class="note">{words.greyedByLevel}</p>}
          {folded.map((input) => (
            <Setting key={input.name} input={input} />
          ))}
          {phone && <RestoreData />}
          {about_data && <p class="note">{about_data}</p>}
        </div>
      </div>
    </div>
  );
}
