/** The beat's sentence, its choices, and the ways back and on. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { engine } from "../engine";
import type { Card } from "../generated";
import { outline } from "../page";
import { plain } from "../rich-text";
import * as words from "../text.toml";
import { Icon } from "../ui/icons";
import { Rich } from "../ui/rich";
import { goOn, levelAfter, move } from "./guiding";

export function Sentence({ card }: { card: Card }) {
  const waiting = engine.waiting && !engine.failure;
  const box = useRef<HTMLDivElement>(null);
  // A new sentence is read from its start.
  useLayoutEffect(() => {
    box.current?.scrollTo(0, 0);
  }, [card.number, card.stage]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: in a small frame it can scroll
    <div class="sentence" ref={box} data-part="goal" data-guessed={card.verdict} tabIndex={0}>
      <p data-part="status">
        <Rich text={engine.frame.scene.status} />
      </p>
      {waiting && <small>{words.waiting}</small>}
    </div>
  );
}

export function Choices({ card: { choices, guess, answer, stage } }: { card: Card }) {
  return (
    <div class="choices">
      {choices.map(([key, label]) => (
        <button
          type="button"
          key={key}
          data-choice={key}
          class={key === answer ? "right" : key === guess && answer ? "wrong" : undefined}
          aria-pressed={key === guess}
          aria-disabled={stage !== "guess"}
          onClick={() => stage === "guess" && move("guess", key)}
        >
          {answer && (key === answer || key === guess) && (
            <Icon name={key === answer ? "check" : "close"} />
          )}
          {plain(label)}
        </button>
      ))}
    </div>
  );
}

function wayOn(card: Card): [label: string, act: () => void, leads: boolean] {
  const { stage, passed, number, choices } = card;
  const last = levelAfter ? words.tour.firstLevel : words.freePlay;
  if (stage === "stuck" && !passed) return [words.tryAgain, () => move("again"), true];
  if (stage === "guess" && !choices.length) return [words.tour.check, () => move("guess"), true];
  const onward = number < outline.beats ? words.tour.next : last;
  const help = stage === "showing" ? words.tour.finish : words.tour.show;
  return [passed ? onward : help, () => goOn(card), passed];
}

export function Ways({ card }: { card: Card }) {
  const [label, act, leads] = wayOn(card);
  // A double click on Next must not give the next answer away.
  const press = ({ detail: clicks }: MouseEvent) => (clicks < 2 || card.passed) && act();
  const onward = useRef<HTMLButtonElement>(null);
  // The control that had the focus may have left with its beat.
  useLayoutEffect(() => {
    if (
      document.hasFocus() &&
      document.activeElement === document.body &&
      navigator.userActivation?.hasBeenActive
    )
      onward.current?.focus({ preventScroll: true });
  }, [card.number, card.stage]);
  return (
    <div class="ways">
      <button
        type="button"
        data-move="back"
        aria-disabled={card.number === 1}
        onClick={() => card.number > 1 && move("back")}
      >
        {words.tour.previous}
      </button>
      <span
        class="beads"
        role="img"
        aria-label={words.tour.place({ number: card.number, total: outline.beats })}
      >
        {Array.from({ length: outline.beats }, (_, index) => (
          <i key={index} class={index < card.number ? "passed" : undefined} />
        ))}
      </span>
      <button
        type="button"
        ref={onward}
        data-move="on"
        class={leads ? "primary" : undefined}
        onClick={press}
      >
        {label}
      </button>
    </div>
  );
}
