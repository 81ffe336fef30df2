/** The level picker, with the goal beside it; in free play, the live hint. */
import { hidden, linkTo } from "../address";
import { engine } from "../engine";
import { isOpen, isWon } from "../levels";
import { outline } from "../page";
import { player } from "../player";
import { plain } from "../rich-text";
import * as words from "../text.toml";
import { Icon } from "./icons";
import { showTip } from "./overlays";
import { Rich } from "./rich";

const pickable = outline.levels.length > 0 && !hidden.has("levels");

function LevelLink({ level }: { level: number }) {
  const [won, open] = [isWon(level), isOpen(level)];
  const named = won ? words.levelWon : open ? words.level : words.levelLocked;
  const title = outline.levels[level - 1]?.title;
  const label = level ? named({ number: level, title: plain(title) }) : words.freePlay;
  const enter = (event: Event) => {
    event.preventDefault();
    if (open) player.enterLevel(level);
    else showTip(event, <p>{words.winFirst({ number: level - 1 })}</p>);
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
      {level || words.free}
      {(won || !open) && <Icon name={won ? "check" : "lock"} />}
    </a>
  );
}

function Goal({ level }: { level: number }) {
  const { frame } = engine;
  const { title, goal, teaches, hint } = outline.levels[level - 1];
  const arrived = frame.level === level;
  if (arrived && frame.won) {
    const last = level === outline.levels.length;
    return (
      <div class="goal won" data-won={level}>
        <span class="confetti" aria-hidden="true">
          {Array.from({ length: 12 }, (_, i) => (
            <i key={i} style={{ "--i": i }} />
          ))}
        </span>
        <p>
          <b>{last ? words.allComplete : words.complete}</b> <Rich text={teaches} />
        </p>
        {pickable && !last && (
          <button type="button" class="primary" onClick={() => player.enterLevel(level + 1)}>
            {words.next}
          </button>
        )}
      </div>
    );
  }
  const lost = arrived && frame.lost;
  const help = (
    <>
      <p>
        <b>{words.hint}:</b> {plain(arrived && !engine.blank ? frame.scene.hint : hint)}
      </p>
      <p>
        <b>{words.teaches}:</b> {plain(teaches)}
      </p>
    </>
  );
  return (
    <div class={lost ? "goal lost" : "goal"} data-lost={lost ? level : undefined}>
      {lost ? (
        <p>
          <b>{words.lost}</b> <Rich text={lost} />
        </p>
      ) : (
        <p>
          <b>{plain(title)}:</b> <Rich text={goal} />{" "}
          {frame.edited_code && <b data-tint="orange">{words.notAwarded}</b>}
        </p>
      )}
      <button type="button" onClick={(event) => showTip(event, help)}>
        <Icon name="bulb" />
        {words.hint}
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
      {pickable && (
        <nav aria-label={words.levels}>
          {[0, ...outline.levels.map((_, index) => index + 1)].map((number) => (
            <LevelLink key={number} level={number} />
          ))}
        </nav>
      )}
      {level ? (
        <Goal level={level} />
      ) : (
        <div class="goal hint">
          {frame.scene.hint && <Icon name="bulb" />}
          <p>
            <Rich text={frame.scene.hint} />
          </p>
        </div>
      )}
    </div>
  );
}
