/** The Guide, Code, Data and Save views. All but the guide are downloaded when first opened. */
import type { ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { importScript } from "../../python/download";
import { hidden } from "../address";
import { engine } from "../engine";
import { outline, page } from "../page";
import * as words from "../text.toml";
import { Guide } from "./guide";
import { Icon } from "./icons";

export type Tool = keyof typeof words.tools;
/** `file` is the last one that was dropped on the sim. */
type View = ComponentType<{ open: boolean; file?: File }>;

function loadStyle(href: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    const link = Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href,
      onload,
      onerror,
    });
    document.head.append(link);
  });
}

type Views = typeof import("../openbox/views");
let downloaded: [Views, unknown] | undefined;

async function load(tool: Tool): Promise<View> {
  if (tool === "guide") return Guide;
  try {
    downloaded ??= await Promise.all([
      importScript<Views>(page.views.script),
      loadStyle(page.views.style),
    ]);
    return downloaded[0][tool];
  } catch {
    return () => <p role="alert">{words.noTool}</p>;
  }
}

const offered = { guide: true, code: outline.hasCode, data: outline.hasRows, save: true };
export const tools = (Object.keys(offered) as Tool[]).filter(
  (tool) => offered[tool] && !hidden.has(tool),
);

/** A view stays mounted once it is loaded, so that closing it loses nothing. */
const views = new Map<Tool, View>();
let dropped: File | undefined;
export let openTool: Tool | undefined;

export async function showTool(tool: Tool | undefined, file?: File): Promise<void> {
  if (tool && !tools.includes(tool)) return;
  if (!tool) document.querySelector<HTMLElement>(`[data-tool="${openTool}"]`)?.focus();
  openTool = tool;
  dropped = file ?? dropped;
  engine.changed();
  if (!tool || views.has(tool)) return;
  views.set(tool, await load(tool));
  engine.changed();
}

export function Drawer() {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (openTool && navigator.userActivation?.hasBeenActive) heading.current?.focus();
  }, [openTool]);
  return (
    <section class="drawer card" id="drawer" hidden={!openTool} aria-labelledby="drawer-title">
      <header>
        <h2 id="drawer-title" ref={heading} tabIndex={-1}>
          {openTool && words.tools[openTool]}
        </h2>
        <button
          type="button"
          class="icon"
          aria-label={words.close}
          onClick={() => showTool(undefined)}
        >
          <Icon name="close" />
        </button>
      </header>
      {openTool && !views.has(openTool) && <p class="view">{words.opening}</p>}
      {[...views].map(([tool, View]) => (
        <div class="view" key={tool} data-view={tool} hidden={tool !== openTool}>
          <View open={tool === openTool} file={dropped} />
        </div>
      ))}
    </section>
  );
}
