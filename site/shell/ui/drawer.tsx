/** The Guide, Code, Data and Save views. All but the guide are downloaded when first opened. */
import type { ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { adviceIn } from "../../python/failure";
import { hidden } from "../address";
import { engine } from "../engine";
import { loadViews, outline, PHONE, page, type Views } from "../page";
import * as words from "../text.toml";
import { Guide } from "./guide";
import { openDialog } from "./overlays";
import { Close, Enlarge, openSheet, showSheet, type Tool } from "./sheet";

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

let downloaded: [Views, unknown] | undefined;

async function styledViews(): Promise<Views> {
  const script = loadViews();
  // Only the script can tell why they failed.
  downloaded ??= await Promise.all([script, loadStyle(page.views.style).finally(() => script)]);
  return downloaded[0];
}

export const showDialog = (show: (views: Views) => unknown): Promise<unknown> =>
  styledViews().then(show, (error) => openDialog(adviceIn(error) ?? words.noTool, null));

async function load(tool: Tool): Promise<View> {
  if (tool === "guide") return () => <Guide clear={() => showDialog((all) => all.clear())} />;
  try {
    return (await styledViews())[tool];
  } catch (error) {
    const retry = () => views.delete(tool) && showTool(tool);
    return () => (
      <>
        <p role="alert">{adviceIn(error) ?? words.noTool}</p>
        <button type="button" onClick={retry}>
          {words.retry}
        </button>
      </>
    );
  }
}

const offered = { guide: true, code: outline.hasCode, data: outline.hasRows, save: true };
export const tools = (Object.keys(offered) as Tool[]).filter(
  (tool) => offered[tool] && !hidden.has(tool),
);

/** A view stays mounted once it is loaded, so that closing it loses nothing. */
const views = new Map<Tool, View>();
let dropped: File | undefined;
export const toolInUse = () => tools.find((tool) => tool === openSheet);

export async function showTool(tool: Tool | undefined, file?: File): Promise<void> {
  if (tool && !tools.includes(tool)) return;
  dropped = file ?? dropped;
  showSheet(tool);
  if (!tool || views.has(tool)) return;
  views.set(tool, await load(tool));
  engine.changed();
}

export function Drawer() {
  const openTool = toolInUse();
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (openTool && navigator.userActivation?.hasBeenActive) heading.current?.focus();
  }, [openTool]);
  return (
    <section
      class="drawer card sheet"
      id="drawer"
      lang={openTool === "guide" ? undefined : LANGUAGE.code}
      hidden={!openTool}
      aria-labelledby="drawer-title"
    >
      <header>
        <h2 id="drawer-title" ref={heading} tabIndex={-1}>
          {openTool && words.tools[openTool]}
        </h2>
        {PHONE.matches && <Enlarge />}
        <Close />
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
