/** The tip and the dialog, which main.html holds one of each. */
import { type ComponentChildren, render } from "preact";
import { clamp } from "../numbers";
import * as words from "../text.toml";
import { announce } from "./announcer";
import { Icon } from "./icons";

const tip = document.getElementById("tip") as HTMLElement;
let opener: EventTarget | null = null;
/** The browser has closed the tip by the time of the click, which must not open it again. */
let closing: EventTarget | null = null;
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => {
    closing = tip.matches(":popover-open") ? opener : null;
  });

/** Beside the control that was pressed. Escape, or another press, closes it. */
export function showTip({ currentTarget }: Event, content: ComponentChildren): void {
  const again = currentTarget === closing;
  closing = null;
  if (again) return void tip.togglePopover(false);
  opener = currentTarget;
  const anchor = (currentTarget as HTMLElement).getBoundingClientRect();
  render(content, tip);
  tip.togglePopover(true);
  const { offsetWidth, offsetHeight } = tip;
  const below = anchor.bottom + 6 + offsetHeight < innerHeight;
  tip.style.left = `${clamp(anchor.left, 8, innerWidth - offsetWidth - 8)}px`;
  tip.style.top = `${Math.max(4, below ? anchor.bottom + 6 : anchor.top - 6 - offsetHeight)}px`;
  currentTarget?.addEventListener("blur", () => tip.togglePopover(false), { once: true });
  announce([...tip.children].map((line) => line.textContent).join(" "));
}

export function openDialog(title: string, content: ComponentChildren): void {
  const dialog = document.getElementById("dialog") as HTMLDialogElement;
  // In a frame as tall as its content, the middle may be far from what the learner is looking at.
  const near = document.activeElement?.getBoundingClientRect().top ?? 0;
  render(
    <>
      <header>
        <h2 id="dialog-title">{title}</h2>
        <button type="button" class="icon" aria-label={words.close} onClick={() => dialog.close()}>
          <Icon name="close" />
        </button>
      </header>
      {content}
    </>,
    dialog,
  );
  dialog.showModal();
  dialog.style.marginTop = `${Math.max(8, Math.min(near - 40, innerHeight - dialog.offsetHeight - 8))}px`;
}
