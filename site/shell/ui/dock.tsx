/** The controls that matter most now, which a phone keeps in view. */
import { useLayoutEffect } from "preact/hooks";
import { hidden } from "../address";
import { engine } from "../engine";
import { outline } from "../page";
import type { Control } from "../scene";
import { Controls } from "./inputs";
import { openSheet } from "./sheet";

const mainControls = () => (outline.levels[engine.frame.level - 1] ?? outline).controls;

/** Those that are not beside the picture already. A setting that is away for now keeps its row. */
export function docked(): Control[] {
  const { scene, inputs, level } = engine.frame;
  // A level's goal leaves no room for both the dock and a sheet.
  if (level && openSheet) return [];
  const inTabs = scene.tabs
    .flatMap(({ blocks }) => blocks ?? [])
    .flatMap((block) => (block.kind === "Controls" ? block.items : []));
  return mainControls().flatMap((name) => {
    const inTab = inTabs.find((item) => (Object(item).id ?? item) === name);
    const inScene = inputs.some((input) => input.name === name && input.place === "scene");
    const listed = name in outline.defaults && !inScene && (level || !hidden.has(name));
    return inTab ?? (listed ? name : []);
  });
}

export function Dock() {
  const items = docked();
  return (
    <div class="dock settings" style={{ "--rows": items.length }} hidden={!items.length}>
      <Controls items={items} />
    </div>
  );
}

/** The control may stand anywhere. Where none is named, the actions or the transport stand in. */
export function useSettingMark(): void {
  useLayoutEffect(() => {
    const find = (selector: string) => document.querySelector(`.app ${selector}`);
    const named = mainControls()
      .map((name) => find(`:is([name="${name}"], [data-field="${name}"], [data-button="${name}"])`))
      .find((control) => control && !control.closest(".tabs"));
    const part =
      named?.closest(".setting, .actions, .dock") ??
      find(".picture > .actions:not(:empty)") ??
      find(".transport");
    const marked = find("[data-part=setting]");
    if (part === marked) return;
    marked?.removeAttribute("data-part");
    part?.setAttribute("data-part", "setting");
  });
}
