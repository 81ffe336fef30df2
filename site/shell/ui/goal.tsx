/** The level picker, with the goal beside it; in free play, the live hint. */
import type { ComponentChildren } from "preact";
import { hidden, linkTo, offersTour } from "../address";
import { engine } from "../engine";
import { isOpen, isWon } from "../levels";
import { outline, PHONE } from "../page";
import { player } from "../player";
import { hasFinishedTour } from "../progress";
import { plain } from "../rich-text";
import * as words from "../text.toml";
import { enterTour } from "../tour/guiding";
import { showDialog, tools } from "./drawer";
import { Icon } from "./icons";
import { showTip } from "./overlays";
import { Readouts } from "./readouts";
import { Rich } from "./rich";
import { showSheet } from "./sheet";

export const pickable = (outline.levels.length > 0 || offersTour) && !hidden.has("levels");

function LevelLink({ level }: { level: number }) {
  const [won, open] = [isWon(level), isOpen(level)];
  const named = won ? words.levelWon : open ? words.level : words.levelLocked;
  const title = outline.levels[level - 1]?.title;
  const label = level ? named({ number: level, title: plain(title) }) : words.freePlay;
  const enter = (event: Event) => {
    event.preventDefault();
    if (!open) return showTip(event, <p>{words.winFirst({ number: level - 1 })}</p>);
    if (PHONE.matches) showSheet();
    player.enterLevel(level);
  };
  return (
    <a
      href={open ? linkTo({ ...engine.frame, level }) : "#"}
      data-level={level}
      class={won ? "won" : open ? "" : "locked"}
      aria-current={level === engine.level ? "step" : undefined}
      aria-label={label}
      title={label}
      onClick={enter}
    >
      {level || (PHONE.matches ? words.freePlay : words.free)}
      {PHONE.matches && title && <span> {plain(title)}</span>}
      {(won || !open) && <Icon name={won ? "check" : "lock"} />}
    </a>
  );
}

export function LevelPicker() {
  return (
    <nav aria-label={words.levels}>
      {offersTour && <TourLink />}
      {[0, ...outline.levels.map((_, index) => index + 1)].map((number) => (
        <LevelLink key={number} level={number} />
      ))}
    </nav>
  );
}

/** A phone gives it a fixed height, so keys must be able to scroll it. */
function Sentence({ children }: { children: ComponentChildren }) {
  return <p tabIndex={PHONE.matches ? 0 : undefined}>{children}</p>;
}

function TourLink() {
  const finished = hasFinishedTour(outline.slug);
  const enter = (event: Event) => {
    event.preventDefault();
    showSheet();
    enterTour();
  };
  return (
    <a
      href={linkTo({ ...engine.frame, level: 0, query: { ...engine.frame.query, tour: "1" } })}
      data-level="tour"
      class={finished ? "won" : ""}
      aria-label={finished ? words.tour.finished : words.tour.name}
      onClick={enter}
    >
      {words.tour.name}
      {finished && <Icon name="check" />}
    </a>
  );
}

const Confetti = () => (
  <span class="confetti" aria-hidden="true">
    {Array.from({ length: 12 }, (_, i) => (
      <i key={i} style={{ "--i": i }} />
    ))}
  </span>
);

function Goal({ level }: { level: number }) {
  const { frame } = engine;
  const { title, goal, teaches, hint, judged } = outline.levels[level - 1];
  const arrived = frame.level === level;
  const numbers = PHONE.matches && <Readouts judged={judged} />;
  const last = level === outline.levels.length;
  const next = pickable && !last && (
    <button type="button" class="primary" onClick={() => player.enterLevel(level + 1)}>
      {words.next}
    </button>
  );
  if (arrived && frame.journal.shared)
    return (
      <div class="goal shared" data-part="goal">
        <Sentence key="shared">
          <b>{frame.won ? words.sharedWins : words.sharedOpen}</b> <Rich text={goal} />
        </Sentence>
        {numbers}
        <button type="button" class="primary" onClick={() => player.enterLevel(level)}>
          {words.playMyself}
        </button>
      </div>
    );
  if (arrived && frame.won) {
    const { lapsed, lost } = frame;
    const crowded = numbers && next && judged.length > 1;
    const success = last ? words.allComplete : words.complete;
    return (
      <div
        class={lapsed ? "goal" : "goal won"}
        data-part="goal"
        {...{ [lapsed ? "data-lapsed" : "data-won"]: level }}
      >
        {!lapsed && <Confetti />}
        <Sentence key={lapsed ? "lapsed" : "won"}>
          <b>{lapsed ? (lost ? words.notThisTime : words.wonEarlier) : success}</b>{" "}
          <Rich text={lost || teaches} />
        </Sentence>
        {numbers}
        {tools.includes("save") && !crowded && (
          <button type="button" onClick={() => showDialog((views) => views.handIn())}>
            {words.handIn}
          </button>
        )}
        {next}
      </div>
    );
  }
  const lost = arrived && frame.lost;
  const help = (
    <p>
      <b>{words.hint}:</b> {plain(arrived && !engine.blank ? frame.scene.hint : hint)}
    </p>
  );
  return (
    <div class={lost ? "goal lost" : "goal"} data-part="goal" data-lost={lost ? level : undefined}>
      {lost ? (
        <Sentence key="lost">
          <b>{words.lost}</b> <Rich text={lost} />
        </Sentence>
      ) : (
        <Sentence key={level}>
          <b>{plain(title).replace(/[^!?]$/, "$&:")}</b> <Rich text={goal} />{" "}
          {frame.edited_code && <b data-tint="orange">{words.notAwarded}</b>}
        </Sentence>
      )}
      {numbers}
      <button type="button" onClick={(event) => showTip(event, help)}>
        <Icon name="bulb" />
        <span>{words.hint}</span>
      </button>
      {lost && (
        <button
          type="button"
          class="primary"
          onClick={() => player.pauseAndSend({ kind: "Reset" })}
        >
          {words.tryAgain}
        </button>
      )}
    </div>
  );
}

export function GoalBar() {
  const { level, frame } = engine;
  return (
    <div class="goal-bar">
      {pickable && !PHONE.matches && <LevelPicker />}
      {level ? (
        <Goal level={level} />
      ) : (
        <div class="goal hint">
          {frame.scene.hint && <Icon name="bulb" />}
          <Sentence>
            <Rich text={frame.scene.hint} />
          </Sentence>
        </div>
      )}
    </div>
  );
}
