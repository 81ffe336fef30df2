/** The tour's own screen. Python has already left out of the frame all that has not been met. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { engine } from "../engine";
import type { Card } from "../generated";
import { outline, PHONE } from "../page";
import * as words from "../text.toml";
import { Setting } from "../ui/inputs";
import { Languages } from "../ui/languages";
import { Notices } from "../ui/notices";
import { Picture } from "../ui/picture";
import { Readouts } from "../ui/readouts";
import { Actions, PlayKey, StepKey } from "../ui/transport";
import { Choices, Sentence, Ways } from "./card";
import { leaveTour } from "./guiding";

/** What is drawn on a canvas gets a ring from its plot instead. */
function selectorOf(part: string): string | undefined {
  const [kind, name] = part.split(":");
  if (!name) return kind && `.transport :is(.${kind}, .pause)`;
  if (kind === "word") return ".sentence .term";
  if (kind === "setting") return `.settings [name="${name}"]`;
  if (kind === "readout") return `[data-readout="${name}"]`;
  return kind === "crowd" ? undefined : `[data-${kind === "surface" ? "panel" : kind}="${name}"]`;
}

function Beat({ card }: { card: Card }) {
  const { scene, inputs } = engine.frame;
  const handy =
    card.choices.length || card.controls.some((name) => !/^(crowd|surface):/.test(name));
  const beat = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const selector = selectorOf(card.pointed);
    const found = selector ? beat.current?.querySelector(selector) : undefined;
    const isReadout = found?.matches("[data-readout]");
    const element = isReadout ? found?.parentElement : (found?.closest(".settings") ?? found);
    element?.setAttribute("data-pointed", "");
    return () => element?.removeAttribute("data-pointed");
  }, [card.pointed, card.number, card.stage]);
  return (
    <div class="beat" ref={beat} data-stage={card.stage}>
      <Sentence card={card} />
      <Picture panels={scene.main} focus={card.panel} />
      <div class="hands" data-part={handy ? "setting" : undefined}>
        {Object.keys(scene.readouts).length > 0 && <Readouts />}
        {card.choices.length > 0 && <Choices card={card} />}
        {inputs.length > 0 && (
          <div class="card settings">
            {inputs.map((input) => (
              <Setting key={input.name} input={input} />
            ))}
          </div>
        )}
        <Actions />
        {card.controls.some((name) => !name.includes(":")) && (
          <div class="transport">
            {card.controls.includes("step") && <StepKey />}
            {card.controls.includes("play") && <PlayKey />}
          </div>
        )}
      </div>
      <Ways card={card} />
    </div>
  );
}

export function TourScreen() {
  const { tour } = engine.frame;
  return (
    <div class="tour">
      <header>
        <h1>{outline.title}</h1>
        <Languages preferred short={PHONE.matches} />
        <button type="button" data-move="leave" onClick={() => leaveTour()}>
          {tour?.number === outline.beats ? words.freePlay : words.tour.skip}
        </button>
      </header>
      <Notices />
      {tour ? <Beat card={tour} /> : <p class="note">{words.opening}</p>}
    </div>
  );
}
