import { engine } from "../engine";
import { readoutsOf } from "../readouts";
import * as words from "../text.toml";
import { Rich } from "./rich";

export function Readouts() {
  return (
    <dl class="readouts" aria-label={words.readouts}>
      {readoutsOf(engine.frame).map(({ name, label, color, style, value, shown }) => (
        <div key={name} class={style === "words" ? "words" : undefined}>
          <dt>
            <Rich text={label} />
          </dt>
          <dd data-readout={name} data-value={value ?? ""} data-tint={color}>
            {style === "words" ? <Rich text={shown} /> : shown}
          </dd>
        </div>
      ))}
    </dl>
  );
}
