import { askToClear } from "../homework/buttons";
import { hasWork } from "../homework/stored";
import { hasProgress, lastLesson, onProgress, recordLesson, wonLevels } from "../shell/progress";
import { all } from "./elements";
import { offerRoutes, paintRoute } from "./route";
import * as words from "./text.toml";

interface Standing {
  won: number;
  total: number;
}

const isComplete = (standing?: Standing) => !!standing?.total && standing.won === standing.total;
const tally = ({ won, total }: Standing) =>
  won ? words.levelsWon({ won, count: total }) : words.levels({ count: total });

/** Marks the levels won on the map, the cards and the lesson, now and whenever they change. */
export function showProgress(): void {
  for (const { dataset } of all("[data-lesson]")) recordLesson(dataset.lesson ?? "");
  offerRoutes();
  paint();
  onProgress(paint);
  // Back may bring the page out of the browser's memory, as it was before the visit to a lesson.
  addEventListener("pageshow", paint);
  offerClearing();
  pointOutNeeds();
}

function paint(): void {
  const standings = new Map(all("[data-sim]").map((part) => [part.dataset.sim, paintSim(part)]));
  const sum = (key: keyof Standing) => [...standings.values()].reduce((n, s) => n + s[key], 0);
  const overall = { won: sum("won"), total: sum("total") };
  for (const total of all("[data-total]")) total.textContent = overall.won ? tally(overall) : "";
  for (const button of all("[data-clear]")) button.hidden = !hasProgress() && !hasWork();
  paintRoute();
  invite((slug) => isComplete(standings.get(slug)));
}

/** To the lesson last worked on or, once that is complete, the next on the route that is not. */
function invite(isDone: (slug?: string) => boolean): void {
  const cards = all("#lessons .card:not(.off-route)");
  const last = cards.findIndex(({ dataset }) => dataset.sim === lastLesson());
  const ahead = [...cards.slice(Math.max(last, 0)), ...cards];
  const next = ahead.find(({ dataset }) => !isDone(dataset.sim));
  for (const stop of all(".stop")) {
    stop.classList.toggle("next", stop.dataset.sim === next?.dataset.sim);
  }
  const lesson = (next ?? cards[0])?.querySelector<HTMLAnchorElement>("h3 a");
  const button = document.querySelector<HTMLAnchorElement>("[data-continue]");
  if (!lesson || !button) return;
  const hasBegun = last >= 0 || cards.some(({ dataset }) => hasProgress(dataset.sim));
  const sentence = next ? (hasBegun ? words.carryOn : words.start) : words.goBack;
  button.href = lesson.href;
  button.textContent = sentence({ title: lesson.textContent ?? "" });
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
  function cleared(): void {
    for (const total of all("[data-total]")) total.textContent = words.cleared;
    // The button that had the focus is gone.
    document.querySelector<HTMLElement>("#lessons h3 a")?.focus({ preventScroll: true });
  }
  document.querySelector("[data-clear]")?.addEventListener("click", () => askToClear(cleared));
}

function pointOutNeeds(): void {
  function point(): void {
    const pointed = all(".stop :is(a:hover, a:focus)")[0]?.closest<HTMLElement>(".stop");
    const needs = pointed?.dataset.after?.split(" ") ?? [];
    for (const stop of all(".stop")) {
      stop.classList.toggle("needed", needs.includes(stop.dataset.sim ?? ""));
    }
  }
  for (const event of ["pointerover", "pointerleave", "focusin", "focusout"]) {
    document.querySelector(".map")?.addEventListener(event, point);
  }
}
