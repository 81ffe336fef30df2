/** On a phone, all that has no room on the screen comes up between the picture and the transport. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { engine } from "../engine";
import { PHONE } from "../page";
import * as words from "../text.toml";
import { Icon } from "./icons";

export type Tool = keyof typeof words.tools;
/** A wide screen has only the tools, which open beside the picture. */
type Sheet = "levels" | "menu" | "more" | Tool;

export let openSheet: Sheet | undefined;
export let enlarged = false;

export function showSheet(sheet?: Sheet): void {
  const opener = document.querySelector<HTMLElement>(
    `[aria-controls="${openSheet}"], [data-tool="${openSheet}"]`,
  );
  if (!sheet)
    (opener?.closest(".menu")
      ? document.querySelector<HTMLElement>("[aria-controls=menu]")
      : opener
    )?.focus();
  openSheet = sheet;
  enlarged = false;
  engine.changed();
}

export function useSheet(): void {
  useLayoutEffect(() => {
    if (!PHONE.matches || !openSheet) return;
    const sheet = document.querySelector(".sheet:not([hidden])");
    sheet
      ?.querySelector<HTMLElement>("[aria-selected=true], a[aria-current], [data-tool]")
      ?.focus();
    // Only a frame too small for the whole screen scrolls, and the sheet is at its foot.
    document.querySelector("main")?.scrollTo(0, innerHeight);
  }, [openSheet]);
}

export function closeOnEscape({ key, target }: KeyboardEvent): void {
  const inUse = (target as Element).closest(".surface, .drawer");
  if (key === "Escape" && openSheet && !inUse) showSheet();
}

interface Props {
  sheet: Sheet;
  children: ComponentChildren;
}

export function Opener({ sheet, children }: Props) {
  return (
    <button
      type="button"
      aria-controls={sheet}
      aria-expanded={sheet === openSheet}
      onClick={() => showSheet(sheet === openSheet ? undefined : sheet)}
    >
      {children}
    </button>
  );
}

export function Enlarge() {
  const toggle = () => {
    enlarged = !enlarged;
    engine.changed();
  };
  return (
    <button
      type="button"
      class="icon enlarge"
      aria-label={words.enlarge}
      title={words.enlarge}
      aria-pressed={enlarged}
      onClick={toggle}
    >
      <Icon name={enlarged ? "down" : "up"} />
    </button>
  );
}

export function Close() {
  return (
    <button type="button" class="icon" aria-label={words.close} onClick={() => showSheet()}>
      <Icon name="close" />
    </button>
  );
}

export function Menu({ sheet, title, children }: Props & { title: string }) {
  return (
    <div class="sheet menu" id={sheet} hidden={sheet !== openSheet}>
      <header>
        <h2>{title}</h2>
        <Close />
      </header>
      {children}
    </div>
  );
}
