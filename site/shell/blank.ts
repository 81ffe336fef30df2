/** What shows until Python has drawn a run that was not recorded. */
import { asked } from "./address";
import type { Frame } from "./generated";
import { outline } from "./page";
import type { Panel } from "./scene";
import * as words from "./text.toml";

/** The frame and axes alone, for a URL that asks for another run than the recorded one. */
export function emptied(frame: Frame): Frame {
  const bare = (panel: Panel) => ({
    ...panel,
    marks: [],
    crowds: [],
    tokens: null,
    description: words.noPicture,
  });
  const { main, chart, readouts, tabs } = frame.scene;
  const scene = {
    ...frame.scene,
    main: main.map(bare),
    chart: chart && bare(chart),
    readouts: Object.fromEntries(Object.keys(readouts).map((name) => [name, null])),
    status: words.noPicture,
    hint: "",
    actions: [],
    tabs: tabs.map((tab) => ({ ...tab, blocks: [] })),
  };
  const level = outline.levels[Number(asked.level) - 1] ? Number(asked.level) : 0;
  return { ...frame, scene, level, about_data: "" };
}
