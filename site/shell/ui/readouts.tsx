import { engine } from "../engine";
import { readoutsOf } from "../readouts";
import * as words from "../text.toml";
import { Rich } from "./rich";

/** `judged` names those to repeat under a goal, where they do not carry the readouts' hook. */
export function Readouts({ judged }: { judged?: string[] }) {
  const { frame } = engine;
  // One that the scene leaves out for now keeps its place under the goal, as undefined.
  const absent = Object.fromEntries((judged ?? []).map((name) => [name, null]));
  const readouts = { ...absent, ...frame.scene.readouts };
  const all = readoutsOf({ ...frame, scene: { ...frame.scene, readouts } });
  const listed = judged?.flatMap((name) => all.filter((each) => each.name === name)) ?? all;
  return (
    <dl class={judged ? "judged" : "readouts"} aria-label={words.readouts}>
      {listed.map(({ name, label, color, style, value, shown }) => (
        <div key={name} class={style === "words" ? "words" : undefined}>
          <dt>
            <Rich text={label} />
          </dt>
          <dd
            {...{ [judged ? "data-judged" : "data-readout"]: name }}
            data-value={value ?? ""}
            data-tint={color}
          >
            {style === "words" ? <Rich text={shown} /> : shown}
          </dd>
        </div>
      ))}
    </dl>
  );
}
