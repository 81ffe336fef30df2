import { clearProgress, hasProgress, onProgress, wonLevels } from "../shell/progress";
import * as words from "./text.toml";

interface Standing {
  won: number;
  total: number;
}

const all = <Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
) => [...within.querySelectorAll<Found>(selector)];
const isComplete = (standing?: Standing) => !!standing?.total && standing.won === standing.total;
const tally = ({ won, total }: Standing) =>
  won ? words.levelsWon({ won, count: total }) : words.levels({ count: total });

/** Marks the levels won on the map, the cards and the lesson, now and whenever they change. */
export function showProgress(): void {
  paint();
  onProgress(paint);
  // Back may bring the page out of the browser's memory, as it was before the visit to a lesson.
  addEventListener("pageshow", paint);
  offerClearing();
  pointOutRoads();
}

function paint(): void {
  const standings = new Map(all("[data-sim]").map((part) => [part.dataset.sim, paintSim(part)]));
  for (const road of all<SVGElement>("[data-from]")) {
    road.classList.toggle("travelled", isComplete(standings.get(road.dataset.from)));
  }
  const sum = (key: keyof Standing) => [...standings.values()].reduce((n, s) => n + s[key], 0);
  const overall = { won: sum("won"), total: sum("total") };
  for (const total of all("[data-total]")) total.textContent = overall.won ? tally(overall) : "";
  for (const button of all("[data-clear]")) button.hidden = !hasProgress();

  const unfinished = [...standings].filter(([, { won, total }]) => won < total);
  const slugs = [...standings.keys()];
  const next = overall.won ? unfinished[0]?.[0] : slugs[0];
  for (const stop of all(".stop")) stop.classList.toggle("next", stop.dataset.sim === next);
  const card = all("#lessons .card").find(({ dataset }) => dataset.sim === (next ?? slugs[0]));
  const lesson = card?.querySelector<HTMLAnchorElement>("h3 a");
  const button = document.querySelector<HTMLAnchorElement>("[data-continue]");
  if (lesson && button) {
    const invite = next ? (overall.won ? words.carryOn : words.start) : words.goBack;
    button.href = lesson.href;
    button.textContent = invite({ title: lesson.textContent ?? "" });
  }
}

function paintSim(part: HTMLElement): Standing {
  const levels: string[] = JSON.parse(part.dataset.levels ?? "[]");
  const won = wonLevels(part.dataset.sim ?? "");
  const standing = { won: levels.filter((name) => won.has(name)).length, total: levels.length };
  part.style.setProperty("--share", String(standing.won / (standing.total || 1)));
  part.classList.toggle("complete", isComplete(standing));
  for (const level of all("[data-level]", part)) {
    level.classList.toggle("won", won.has(level.dataset.level ?? ""));
  }
  for (const place of all("[data-tally]", part)) place.textContent = tally(standing);
  return standing;
}

function offerClearing(): void {
  const dialog = document.querySelector<HTMLDialogElement>("[data-confirm]");
  document.querySelector("[data-clear]")?.addEventListener("click", () => {
    if (!dialog) return;
    dialog.returnValue = "";
    dialog.showModal();
  });
  dialog?.addEventListener("close", () => {
    if (dialog.returnValue !== "clear") return;
    clearProgress();
    paint();
    for (const total of all("[data-total]")) total.textContent = words.cleared;
    // The button that had the focus is gone.
    document.querySelector<HTMLElement>("#lessons h3 a")?.focus({ preventScroll: true });
  });
}

function pointOutRoads(): void {
  function point(): void {
    const slug = document.querySelector<HTMLElement>(".stop:has(a:hover, a:focus)")?.dataset.sim;
    for (const road of all<SVGElement>("[data-from]")) {
      road.classList.toggle("pointed", [road.dataset.from, road.dataset.to].includes(slug));
    }
  }
  for (const event of ["pointerover", "pointerleave", "focusin", "focusout"]) {
    document.querySelector(".map")?.addEventListener(event, point);
  }
}
