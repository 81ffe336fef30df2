// biome-ignore-all format: generated
/** Made by `python build.py types` from the Python classes, which explain each field. */

/** A numpy array. */
export type Grid = (Uint8Array | Float32Array | Float64Array) & { shape: number[] };

export type Numbers = number | number[] | Grid;

export type Extent = [number, number, number, number];

export type Named = "blue" | "orange" | "green" | "pink" | "purple" | "gold" | "sky" | "brown" | "red" | "olive" | "ink" | "grey" | "faint" | "paper";

export type Ramp = "classes" | "wash" | "leanings" | "depth" | "fit" | "size" | "glow" | "warmth" | "groups";

export type Dash = "solid" | "dashed" | "dotted";

export type Side = "centre" | "left" | "right" | "above" | "below";

export type Shape = "circle" | "square" | "triangle" | "diamond" | "cross" | "star";

export interface Shade {
  kind: "Shade";
  ramp: Ramp;
  levels: Grid;
}

export type Color = Named | Shade;

export interface _Mark {
  opacity: Numbers;
  name: string;
  glide: boolean;
  paused_only: boolean;
  part: string;
}

export interface Dots extends _Mark {
  kind: "Dots";
  x: Numbers;
  y: Numbers;
  color: Color;
  shape: Shape;
  size: Numbers;
  hollow: boolean;
}

export interface Line extends _Mark {
  kind: "Line";
  x: Numbers;
  y: Numbers;
  color: Color;
  width: number;
  dash: Dash;
  label: string;
}

export interface Segments extends _Mark {
  kind: "Segments";
  x0: Numbers;
  y0: Numbers;
  x1: Numbers;
  y1: Numbers;
  color: Color;
  width: Numbers;
  dash: Dash;
  arrow: boolean;
  curve: "none" | "x" | "y";
}

export interface Boxes extends _Mark {
  kind: "Boxes";
  x0: Numbers;
  y0: Numbers;
  x1: Numbers;
  y1: Numbers;
  color: Color | null;
  outline: Color | null;
  width: number;
  dash: Dash;
  radius: number;
  square: boolean;
  text: string[];
  text_color: Color;
  text_size: number;
}

export interface Area extends _Mark {
  kind: "Area";
  x: Numbers;
  y: Numbers;
  color: Color;
}

export interface Heat extends _Mark {
  kind: "Heat";
  shade: Shade;
  extent: Extent;
  smooth: boolean;
}

export interface Contours extends _Mark {
  kind: "Contours";
  values: Grid;
  levels: Numbers;
  extent: Extent;
  color: Named;
  width: number;
}

export interface Tiles extends _Mark {
  kind: "Tiles";
  x: Numbers;
  y: Numbers;
  shade: Shade;
  cell: [number, number];
  outline: Color;
  width: Numbers;
  smooth: boolean;
}

export interface Labels extends _Mark {
  kind: "Labels";
  x: Numbers;
  y: Numbers;
  text: string | string[];
  color: Color;
  size: number;
  bold: boolean;
  side: Side;
  gap: number;
  dodge: boolean;
  optional: boolean;
}

export type Mark = Dots | Line | Segments | Boxes | Area | Heat | Contours | Tiles | Labels;

export interface Links {
  kind: "Links";
  source: Numbers;
  target: Numbers;
  weight: Numbers;
  color: Color;
}

export interface Tokens {
  kind: "Tokens";
  text: string[];
  color: Color;
  strength: Numbers;
  underlined: number[];
  notes: string[];
  columns: Record<string, Numbers>;
  legend: Record<string, Named>;
  links: Links | null;
  flowing: boolean;
  pick: boolean;
  hover: boolean;
  selected: number | null;
  follow: boolean;
}

export interface TextBox {
  kind: "TextBox";
  name: string;
  effect: "live" | "restart";
  lines: number;
  limit: number;
  data: boolean;
  chosen_by: string;
}

export interface Axis {
  kind: "Axis";
  low: number;
  high: number;
  label: string;
  log: boolean;
  ticks: "auto" | "whole" | "percent" | "none";
  categories: string[];
  dates: [number, string][];
  unit: number;
}

export interface Crowd {
  kind: "Crowd";
  id: string;
  label: string;
  x: Numbers;
  y: Numbers;
  drag: "no" | "x" | "y" | "xy" | "drop";
  grip: Color | null;
  names: string[];
  width: Numbers;
  height: Numbers;
  selected: number | null;
  removable: boolean;
  hover: boolean;
  step: number;
  once: boolean;
}

export interface Pen {
  kind: "Pen";
  label: string;
  step: number;
}

export interface Button {
  kind: "Button";
  id: string;
  label: string;
  enabled: boolean;
  pressed: boolean | null;
  changes: string;
  once: boolean;
  plays: boolean;
}

export interface Field {
  kind: "Field";
  id: string;
  label: string;
  value: number;
  low: number;
  high: number;
  step: number;
}

export type Control = Button | Field | TextBox | string;

export interface Panel {
  kind: "Panel";
  id: string;
  title: string;
  description: string;
  x: Axis;
  y: Axis;
  marks: Mark[];
  crowds: Crowd[];
  controls: Control[];
  equal: boolean;
  tap: boolean;
  pen: Pen | null;
  tokens: Tokens | null;
  weight: number;
  pinned: boolean;
}

export interface Equation {
  kind: "Equation";
  title: string;
  text: string;
  active: boolean;
}

export type Cell = number | string | null;

export interface Table {
  kind: "Table";
  title: string;
  columns: string[];
  rows: Cell[][];
  highlight: number | null;
  save_as: string;
}

export interface Note {
  kind: "Note";
  text: string;
}

export interface Controls {
  kind: "Controls";
  items: Control[];
}

export type Block = Panel | Equation | Table | Note | Controls;

export interface Tab {
  kind: "Tab";
  id: string;
  label: string;
  blocks: Block[] | null;
}

export interface Scene {
  kind: "Scene";
  main: Panel[];
  chart: Panel | null;
  readouts: Record<string, unknown>;
  status: string;
  hint: string;
  actions: Control[];
  tabs: Tab[];
  function: string;
  pace_factor: number;
  labels: Record<string, string>;
}

export interface Step {
  kind: "Step";
  unit?: string;
}

export interface Set {
  kind: "Set";
  name: string;
  value: Value;
}

export interface Drag {
  kind: "Drag";
  crowd: string;
  index: number;
  x: number;
  y: number;
  done: boolean;
}

export interface Pick {
  kind: "Pick";
  crowd: string;
  index: number;
}

export interface Hover {
  kind: "Hover";
  crowd: string;
  index: number | null;
}

export interface Remove {
  kind: "Remove";
  crowd: string;
  index: number;
}

export interface Tap {
  kind: "Tap";
  panel: string;
  x: number;
  y: number;
}

export interface Press {
  kind: "Press";
  button: string;
}

export interface Enter {
  kind: "Enter";
  field: string;
  value: number;
}

export interface Stroke {
  kind: "Stroke";
  panel: string;
  x: number[];
  y: number[];
  done: boolean;
}

export interface Type {
  kind: "Type";
  box: string;
  text: string;
  head?: number;
  tail?: number;
}

export type Event = Step | Set | Drag | Pick | Hover | Remove | Tap | Press | Enter | Stroke | Type;

export interface Back {
  kind: "Back";
}

export interface Reset {
  kind: "Reset";
}

export interface RestoreData {
  kind: "RestoreData";
}

export interface Play {
  kind: "Play";
}

export type Command = Event | Back | Reset | RestoreData | Play;

export type Value = number | string | boolean;

export type Direction = "open" | "next" | "back" | "again" | "guess" | "show" | "tick" | "finish";

export type Stage = "task" | "guess" | "showing" | "stuck" | "done";

export interface Move {
  kind: "Move";
  move: Direction;
  choice: string;
}

export interface Input {
  kind: "Input";
  name: string;
  widget: "range" | "number" | "select" | "checkbox" | "text";
  label: string;
  help: string;
  value: Value;
  place: "front" | "more" | "scene";
  locked: boolean;
  restarts: boolean;
  low: number;
  high: number;
  step: number;
  options: [string, string][];
}

export interface Journal {
  kind: "Journal";
  level: number;
  values: Record<string, unknown>;
  rows: [unknown, unknown] | null;
  log: unknown[];
  texts: Record<string, string>;
  free_texts: Record<string, string>;
  in_tour: boolean;
  shared: boolean;
}

export interface Card {
  kind: "Card";
  number: number;
  name: string;
  stage: Stage;
  passed: boolean;
  choices: [string, string][];
  guess: string;
  answer: string;
  verdict: "" | "right" | "wrong";
  controls: string[];
  pointed: string;
  panel: string;
  spot: [string, number, number] | null;
  per_second: number;
  unit: string;
  pause: number;
}

export interface Frame {
  kind: "Frame";
  scene: Scene;
  status: string;
  inputs: Input[];
  texts: Record<string, string>;
  counts: string[];
  level: number;
  won: boolean;
  lapsed: boolean;
  lost: string;
  can_step: boolean;
  can_back: boolean;
  query: Record<string, string>;
  about_data: string;
  own_data: boolean;
  own_text: boolean;
  edited_data: boolean;
  edited_code: boolean;
  journal: Journal;
  tour: Card | null;
}

export interface ReadoutOutline {
  name: string;
  label: string;
  color: Named;
  style: string;
}

export interface UnitOutline {
  name: string;
  button: string;
}

export interface PaceOutline {
  perSecond: number | null;
  unit: string;
  plural: string;
}

export interface LevelOutline {
  name: string;
  title: string;
  goal: string;
  teaches: string;
  hint: string;
  steps: boolean;
  judged: string[];
  controls: string[];
  panel: string;
}

export interface Outline {
  slug: string;
  title: string;
  guide: Record<"what" | "how" | "why" | "do", string>;
  terms: Record<string, string>;
  termNames: Record<string, string>;
  defaults: Record<string, string>;
  typed: string[];
  boxes: Record<string, Record<"label" | "placeholder", string>>;
  readouts: ReadoutOutline[];
  units: UnitOutline[];
  paces: PaceOutline[];
  defaultPace: number;
  undo: boolean;
  controls: string[];
  levels: LevelOutline[];
  beats: number;
  hasCode: boolean;
  hasRows: boolean;
  hasExport: boolean;
}

export interface OpenRequest {
  do: "open";
  query: Record<string, string>;
}

export interface ResumeRequest {
  do: "resume";
  journal: unknown;
  seconds: number;
}

export interface LinkRequest {
  do: "link";
  run: unknown;
  seconds: number;
}

export interface ReplayRequest {
  do: "replay";
  seconds: number;
  stop: boolean;
}

export interface SleepRequest {
  do: "sleep";
}

export interface WakeRequest {
  do: "wake";
}

export interface LevelRequest {
  do: "level";
  level: number;
}

export interface TourRequest {
  do: "tour";
  move: Direction;
  choice?: string;
}

export interface TabRequest {
  do: "tab";
  tab: string;
}

export interface SendRequest {
  do: "send";
  commands: Command[];
}

export interface PlayRequest {
  do: "play";
  unit: string;
  count: number;
  seconds: number;
}

export interface AskRequest {
  do: "ask";
  service: string;
  name: string;
  args: unknown;
}

export type Request = OpenRequest | ResumeRequest | LinkRequest | ReplayRequest | SleepRequest | WakeRequest | LevelRequest | TourRequest | TabRequest | SendRequest | PlayRequest | AskRequest;

export interface Problem {
  message: string;
  module?: string;
  line?: number;
}

export interface Reply {
  notes: string[];
  printed: string;
  patch?: unknown;
  answer?: unknown;
  refusal?: string;
  problem?: Problem;
  touched?: boolean;
  checkpoint?: Uint8Array;
  frozen?: Uint8Array;
  swollen?: boolean;
  spent?: boolean;
}
