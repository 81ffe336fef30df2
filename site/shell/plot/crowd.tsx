/** The keyboard's way to a crowd: one tab stop, and an editor for the item that it is on. */
import { useState } from "preact/hooks";
import { engine } from "../engine";
import { clamp, readable } from "../numbers";
import { plain } from "../rich-text";
import { at, type Crowd, count } from "../scene";
import * as words from "../text.toml";
import { announce } from "../ui/announcer";
import { NumberBox } from "../ui/inputs";
import { listed } from "../words";
import { KeyHint } from "./key-hint";
import { ARROWS, JUMPS } from "./keys";
import { dragTo, type Item } from "./pointer";
import type { Layout, Scale } from "./scales";

export const isMovable = ({ drag }: Crowd): boolean => drag !== "no" && drag !== "drop";

/** Where the learner last put it, even if Python has not heard yet. */
function positionOf({ crowd, index }: Item): { x: number; y: number } {
  return engine.pendingDrag(crowd.id, index) ?? { x: at(crowd.x, index), y: at(crowd.y, index) };
}

function spoken(item: Item): string {
  const { crowd, index } = item;
  const total = count(crowd.x, crowd.y);
  const { x, y } = positionOf(item);
  const name = crowd.names[index] ?? listed([readable(x), readable(y)], "");
  const facts = { label: crowd.label, number: index + 1, total, name };
  return plain(total > 1 ? words.itemOf(facts) : words.onlyItem(facts));
}

function nudged(scale: Scale, value: number, steps: number, step: number): number {
  const { low, high } = scale.axis;
  if (!steps) return value;
  if (step) return clamp(value + steps * step, low, high);
  return scale.value(scale.pixel(value) + (steps * (scale.to - scale.from)) / 50);
}

interface CursorProps {
  item: Item;
  layout: Layout;
  onMove: (index: number) => void;
}

export function Cursor({ item, layout, onMove }: CursorProps) {
  const { crowd, index } = item;
  const [carrying, setCarrying] = useState(false);
  const total = count(crowd.x, crowd.y);
  const movable = isMovable(crowd);
  const moving = movable && (carrying || total === 1);
  const { x, y } = positionOf(item);
  const hover = (to: number | null) =>
    crowd.hover && engine.send({ kind: "Hover", crowd: crowd.id, index: to });

  const onKeyDown = (event: KeyboardEvent) => {
    const { key } = event;
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (moving && key in ARROWS) {
      const [dx, dy] = ARROWS[key].map((way) => way * (event.shiftKey ? 0.1 : 1));
      const from = positionOf(item);
      dragTo(
        item,
        nudged(layout.x, from.x, dx, crowd.step),
        nudged(layout.y, from.y, dy, crowd.step),
        true,
      );
      announce(spoken(item));
    } else if (key in JUMPS && !moving) {
      const next = clamp(index + JUMPS[key], 0, total - 1);
      onMove(next);
      hover(next);
      announce(spoken({ crowd, index: next }));
    } else if (crowd.removable && (key === "Delete" || key === "Backspace")) {
      setCarrying(false);
      engine.send({ kind: "Remove", crowd: crowd.id, index });
    } else if (key === "Escape" && carrying) {
      setCarrying(false);
    } else return;
    event.preventDefault();
  };

  const onClick = () => {
    if (!carrying) engine.send({ kind: "Pick", crowd: crowd.id, index });
    if (!movable || total === 1) return;
    setCarrying(!carrying);
    announce(carrying ? words.putDown : words.carrying);
  };

  const keys = moving ? words.keysToMove : movable ? words.keysToCarry : words.keysToChoose;
  const [width, height] = [
    layout.x.length(at(crowd.width, index)),
    layout.y.length(at(crowd.height, index)),
  ];
  const left = clamp(layout.x.pixel(x), 0, layout.width);
  const top = clamp(layout.y.pixel(y), 0, layout.height);
  const ahead = engine.waiting && engine.pendingDrag(crowd.id, index);
  return (
    <>
      <button
        type="button"
        class={`cursor${width ? " box" : ""}${carrying || ahead ? " carrying" : ""}`}
        data-crowd={crowd.id}
        data-index={index}
        aria-label={spoken(item)}
        aria-description={crowd.removable ? `${keys} ${words.keysToRemove}` : keys}
        style={{
          transform: `translate(${left}px, ${top}px)`,
          width: width ? `max(${width}px, 1.5rem)` : "2.75rem",
          height: width ? `max(${height}px, 1.5rem)` : "2.75rem",
        }}
        onKeyDown={onKeyDown}
        onClick={onClick}
        onFocus={(event) => {
          onMove(index);
          if (event.currentTarget.matches(":focus-visible")) hover(index);
        }}
        onBlur={() => {
          setCarrying(false);
          hover(null);
        }}
      />
      <KeyHint top={top} layout={layout} text={keys} />
    </>
  );
}

/** Typing a position does what a drag does, for those who cannot drag or want to be exact. */
export function ItemEditor({ item, layout }: { item: Item; layout: Layout }) {
  const { crowd, index } = item;
  const position = positionOf(item);
  const ways = isMovable(crowd)
    ? (["x", "y"] as const).filter((way) => crowd.drag.includes(way))
    : [];
  return (
    <fieldset class="item-editor" aria-label={words.position({ label: plain(crowd.label) })}>
      {ways.map((way) => {
        const { low, high, label } = layout[way].axis;
        const enter = (value: number) => {
          const to = { ...position, [way]: value };
          dragTo(item, to.x, to.y, true);
        };
        const decimals = clamp(3 - Math.ceil(Math.log10(high - low) - 0.3), 0, 20);
        return (
          <NumberBox
            key={way}
            label={label && label.length <= 2 ? label : way}
            title={label}
            value={Number(position[way].toFixed(decimals))}
            low={low}
            high={high}
            onEnter={enter}
          />
        );
      })}
      {crowd.removable && (
        <button
          type="button"
          onClick={() => engine.send({ kind: "Remove", crowd: crowd.id, index })}
        >
          {words.remove}
        </button>
      )}
    </fieldset>
  );
}
