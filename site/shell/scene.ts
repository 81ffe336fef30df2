/** The scene as it arrives from Python. kit/scene.py and kit/marks.py explain each field. */

export type Grid = (Uint8Array | Float32Array | Float64Array) & { shape: number[] };
export type Numbers = number | number[] | Grid;
export type Extent = [left: number, right: number, bottom: number, top: number];
export type Dash = "solid" | "dashed" | "dotted";
export type Shape = "circle" | "square" | "triangle" | "diamond" | "cross" | "star";
export type Side = "centre" | "left" | "right" | "above" | "below";
export interface Shade {
  ramp: string;
  levels: Grid;
}
export type Color = string | Shade;

interface Common {
  opacity: Numbers;
  name: string;
  glide: boolean;
  paused_only: boolean;
}
interface Points extends Common {
  x: Numbers;
  y: Numbers;
}
interface Spans extends Common {
  x0: Numbers;
  y0: Numbers;
  x1: Numbers;
  y1: Numbers;
  dash: Dash;
}

export interface Dots extends Points {
  kind: "Dots";
  color: Color;
  shape: Shape;
  size: Numbers;
  hollow: boolean;
}
export interface Line extends Points {
  kind: "Line";
  color: Color;
  width: number;
  dash: Dash;
  label: string;
}
export interface Segments extends Spans {
  kind: "Segments";
  color: Color;
  width: Numbers;
  arrow: boolean;
  curve: "none" | "x" | "y";
}
export interface Boxes extends Spans {
  kind: "Boxes";
  color: Color | null;
  outline: Color | null;
  width: number;
  radius: number;
  square: boolean;
  text: string[];
  text_color: Color;
  text_size: number;
}
export interface Area extends Points {
  kind: "Area";
  color: Color;
}
export interface Heat extends Common {
  kind: "Heat";
  shade: Shade;
  extent: Extent;
  smooth: boolean;
}
export interface Contours extends Common {
  kind: "Contours";
  values: Grid;
  levels: Numbers;
  extent: Extent;
  color: string;
  width: number;
}
export interface Tiles extends Points {
  kind: "Tiles";
  shade: Shade;
  cell: [number, number];
  outline: Color;
  width: Numbers;
  smooth: boolean;
}
export interface Labels extends Points {
  kind: "Labels";
  text: string | string[];
  color: Color;
  size: number;
  bold: boolean;
  side: Side;
  gap: number;
  dodge: boolean;
}
export type Mark = Dots | Line | Segments | Boxes | Area | Heat | Contours | Tiles | Labels;

export interface Axis {
  low: number;
  high: number;
  label: string;
  log: boolean;
  ticks: "auto" | "whole" | "percent" | "none";
}
export interface Crowd {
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
export interface Button {
  kind: "Button";
  id: string;
  label: string;
  enabled: boolean;
  pressed: boolean | null;
  changes: string;
  once: boolean;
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
export type Control = Button | Field | string;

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
  weight: number;
}
export type Cell = number | string | null;
export interface Table {
  kind: "Table";
  title: string;
  columns: string[];
  rows: ArrayLike<Cell>[];
  highlight: number | null;
  save_as: string;
}
export type Block =
  | Panel
  | Table
  | { kind: "Equation"; title: string; text: string; active: boolean }
  | { kind: "Note"; text: string }
  | { kind: "Controls"; items: Control[] };
export interface Tab {
  id: string;
  label: string;
  /** Null until Python hears that the tab is in view. */
  blocks: Block[] | null;
}
export interface Scene {
  main: Panel[];
  chart: Panel | null;
  readouts: Record<string, number | null>;
  status: string;
  hint: string;
  actions: Control[];
  tabs: Tab[];
  function: string;
  pace_factor: number;
  labels: Record<string, string>;
}

/** One item's value, whether all share one or each has its own. JSON has null for NaN. */
export const at = (numbers: Numbers, index: number): number =>
  typeof numbers === "number" ? numbers : (numbers?.[numbers.length === 1 ? 0 : index] ?? NaN);

/** How many items there are, by numpy's broadcasting rule. */
export function count(...all: Numbers[]): number {
  const lengths = all.map((numbers) => (typeof numbers === "number" ? 1 : (numbers?.length ?? 1)));
  return lengths.includes(0) ? 0 : Math.max(...lengths);
}
