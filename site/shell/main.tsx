/** The entry of main.html: paints the opening picture, then starts Python once it is on screen. */
import { render } from "preact";
import type { Offered } from "../runs/snapshot";
import { followFragment, keepInAddress } from "./address";
import { reloadWhenCleared } from "./clearing";
import { obeyClicker } from "./clicker";
import { reportHeight, talkToHost, tellHost } from "./embedding";
import { engine } from "./engine";
import type { Frame } from "./generated";
import { watchForWins } from "./levels";
import { carryOver, embedded, loadViews, outline, PHONE } from "./page";
import { player } from "./player";
import { plain } from "./rich-text";
import { setInSight, sleepOutOfSight } from "./sleep";
import * as words from "./text.toml";
import { followTour, leaveTour } from "./tour/guiding";
import { TourScreen } from "./tour/screen";
import { announceConsequence } from "./ui/announcer";
import { App, EMBED_WIDTH } from "./ui/app";
import { showTool } from "./ui/drawer";
import "lend-to:./openbox/views";
import "./styles/shell.css";

const root = document.querySelector("main") as HTMLElement;
const content = document.getElementById("content") as HTMLElement;
const SHORT = matchMedia("(height < 300px)");
const cramped = () => embedded && SHORT.matches;

let painted: Frame | undefined;
let frames = 0;
let view: IntersectionObserverEntry | undefined;

function paint(): void {
  const { frame, phase, queue } = engine;
  const touring = (engine.inTour || !!frame.tour) && !cramped();
  render(touring ? <TourScreen /> : <App cramped={cramped()} />, content);
  if (frame !== painted) frames++;
  const moved =
    frame.query !== painted?.query ||
    frame.level !== painted?.level ||
    !frame.tour !== !painted?.tour;
  if (moved && phase === "ready") keepInAddress(frame);
  painted = frame;
  // A sim that sleeps answers all input, so to the outside it is ready.
  const state = phase === "asleep" ? "ready" : phase;
  const facts = { state, status: frame.status, frame: String(frames) };
  for (const [name, value] of Object.entries(facts))
    if (root.dataset[name] !== value) root.dataset[name] = value;
  if (engine.shared && phase === "ready") root.dataset.shared = engine.shared;
  if (frame.tour) root.dataset.tour = String(frame.tour.number);
  else delete root.dataset.tour;
  const showing = frame.tour?.stage === "showing";
  root.toggleAttribute("data-busy", !queue.idle || player.playing || showing);
}

let spoken = plain(engine.frame.scene.status);

/** After a step, a pause or an ending; never while it plays or a drag goes on. */
function speak(): void {
  if (player.playing || !engine.queue.idle) return;
  const { scene, won, lapsed, lost, journal } = engine.frame;
  const failure = lost && `${lapsed ? words.notThisTime : words.lost} ${plain(lost)}`;
  const success = journal.shared ? words.sharedWins : words.complete;
  const verdict = won && !lapsed ? success : failure;
  const text = `${verdict} ${plain(scene.status)}`.trim();
  if (text !== spoken) announceConsequence(text);
  spoken = text;
}

/** A cramped frame shows the opening picture, and needs Python only if none was recorded. */
function startIfSeen(dwell?: number): void {
  if (!view) return;
  player.setSeen(view.isIntersecting && !cramped());
  // A strip at the screen's edge is reason to start Python for the first time, but not to keep it.
  const shown = engine.phase === "preview" ? view.isIntersecting : view.intersectionRatio >= 0.25;
  setInSight(shown && !document.hidden && (!cramped() || engine.blank), dwell);
}

function acceptDroppedFiles(): void {
  // Left alone, the browser would open the file in place of the sim.
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (!outline.hasRows) return;
    if (engine.inTour) leaveTour();
    showTool("data", file);
  });
}

const glassbox: Offered = {
  snapshot: async () => (await loadViews()).snapshot(),
  packTable: async (...given) => (await loadViews()).packTable(...given),
  carryOver,
};
Object.assign(window, { glassbox });

followFragment(() => {
  if (engine.inTour) player.enterLevel(0);
  showTool("code");
});
paint();
engine.subscribe(paint);
engine.subscribe(speak);
watchForWins((level, name) => tellHost("level-completed", { level, name }));
followTour();
obeyClicker();
reloadWhenCleared(outline.slug);
talkToHost();
reportHeight();
acceptDroppedFiles();
sleepOutOfSight();
for (const size of [EMBED_WIDTH, PHONE]) size.addEventListener("change", () => engine.changed());
SHORT.addEventListener("change", () => {
  engine.changed();
  startIfSeen();
});
document.addEventListener("visibilitychange", () => startIfSeen());
new IntersectionObserver(
  (entries) => {
    const dwell = view ? undefined : 0;
    view = entries.at(-1);
    startIfSeen(dwell);
  },
  // Each one that is crossed shows that the page is still being scrolled.
  { threshold: [0, 0.25, 0.5, 0.75, 1] },
).observe(root);
