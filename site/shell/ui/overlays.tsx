/** The tip and the dialog, which main.html holds one of each. */
import { type ComponentChildren, render } from "preact";
import { clamp } from "../numbers";
import * as words from "../text.toml";
import { announce } from "./announcer";
import { Icon } from "./icons";

/** It is no popover, since the oldest browsers have none. */
const tip = document.getElementById("tip") as HTMLElement;
let opener: EventTarget | null = null;
/** A press has closed the tip by the time of its click, which must not open it again. */
let closing: EventTarget | null = null;
const hideTip = () => tip.toggleAttribute("hidden", true);

function dismissTip(event: Event): void {
  closing = tip.hidden ? null : opener;
  if (!closing) return;
  if (event.type === "pointerdown" && !tip.contains(event.target as Node)) hideTip();
  if ((event as KeyboardEvent).key !== "Escape") return;
  hideTip();
  event.stopPropagation();
}
for (const type of ["pointerdown", "keydown"]) addEventListener(type, dismissTip, true);

/** Beside the control that was pressed. Escape, or another press, closes it. */
export function showTip({ currentTarget }: Event, content: ComponentChildren): void {
  const again = currentTarget === closing;
  closing = null;
  if (again) return void hideTip();
  opener = currentTarget;
  const anchor = (currentTarget as HTMLElement).getBoundingClientRect();
  render(content, tip);
  tip.hidden = false;
  const { offsetWidth, offsetHeight } = tip;
  const below = anchor.bottom + 6 + offsetHeight < innerHeight;
  tip.style.left = `${clamp(anchor.left, 8, innerWidth - offsetWidth - 8)}px`;
  tip.style.top = `${Math.max(4, below ? anchor.bottom + 6 : anchor.top - 6 - offsetHeight)}px`;
  currentTarget?.addEventListener("blur", hideTip, { once: true });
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
