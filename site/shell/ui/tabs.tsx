/** The scene's tabs, and one more for the settings that are folded away. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine";
import { Plot } from "../plot/plot";
import type { Block, Panel, Tab } from "../scene";
import * as words from "../text.toml";
import { Icon } from "./icons";
import { Controls, isShown, Setting } from "./inputs";
import { Rich } from "./rich";
import { DataTable } from "./table";

const MORE = "more-settings";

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
  const { scene, inputs, about_data } = engine.frame;
  const folded = inputs.filter((input) => input.place === "more" && isShown(input));
  const tabs = [
    ...(chart ? [{ id: "the-chart", label: words.chart, blocks: [chart] }] : []),
    ...scene.tabs,
    ...(folded.length ? [{ id: MORE, label: words.settings, blocks: [] }] : []),
  ];
  const [chosen, choose] = useState("");
  const [enlarged, enlarge] = useState(false);
  // A sim that leads with its stages is about them, even more than about its chart.
  const staged = scene.tabs.slice(0, 1).find(({ blocks }) => blocks?.some(isActive));
  const open = tabs.find(({ id }) => id === chosen) ?? staged ?? tabs[0];
  const body = useRef<HTMLDivElement>(null);
  useCostlyTab(open);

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
        {scene.chart && (
          <button
            type="button"
            class="icon enlarge"
            aria-label={words.enlarge}
            title={words.enlarge}
            aria-pressed={enlarged}
            onClick={() => enlarge(!enlarged)}
          >
            <Icon name={enlarged ? "down" : "up"} />
          </button>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it */}
      <div id="tab-body" role="tabpanel" ref={body} tabIndex={0} aria-labelledby={`tab-${open.id}`}>
        {!open.blocks && <p class="note">{words.workingOut}</p>}
        {open.blocks?.map((block, index) => (
          <BlockView key={`${open.id}${index}`} block={block} />
        ))}
        <div class="settings" hidden={open.id !== MORE}>
          {folded.map((input) => (
            <Setting key={input.name} input={input} />
          ))}
          {about_data && <p class="note">{about_data}</p>}
        </div>
      </div>
    </div>
  );
}
