/** What the shell and engine/host.py say to each other. */
import type { Scene } from "./scene";

export type Value = number | string | boolean;

export type Drag = {
  kind: "Drag";
  crowd: string;
  index: number;
  x: number;
  y: number;
  done: boolean;
};
export type Command =
  | Drag
  | { kind: "Step"; unit?: string }
  | { kind: "Set"; name: string; value: Value }
  | { kind: "Pick" | "Remove"; crowd: string; index: number }
  | { kind: "Hover"; crowd: string; index: number | null }
  | { kind: "Tap"; panel: string; x: number; y: number }
  | { kind: "Press"; button: string }
  | { kind: "Enter"; field: string; value: number }
  | { kind: "Back" | "Reset" | "RestoreData" };

export type Request =
  | { do: "open"; query: Record<string, string> }
  | { do: "resume"; journal: unknown }
  | { do: "level"; level: number }
  | { do: "tab"; tab: string }
  | { do: "send"; commands: Command[] }
  | { do: "play"; unit: string; count: number; seconds: number }
  | { do: "ask"; service: string; name: string; args: object };

export interface Problem {
  message: string;
  /** Where in the learner's code it arose. */
  module?: string;
  line?: number;
}

export interface Reply {
  patch?: unknown;
  answer?: unknown;
  refusal?: string;
  problem?: Problem;
  notes: string[];
  printed: string;
  /** Code of the learner's has run in this worker. */
  touched?: boolean;
}

export interface Input {
  name: string;
  widget: "range" | "number" | "select" | "checkbox" | "text";
  label: string;
  help: string;
  value: Value;
  place: "front" | "more" | "scene";
  locked: boolean;
  low: number;
  high: number;
  step: number;
  options: [value: string, label: string][];
}

export interface Frame {
  scene: Scene;
  status: string;
  inputs: Input[];
  level: number;
  won: boolean;
  lost: string;
  can_step: boolean;
  can_back: boolean;
  query: Record<string, string>;
  about_data: string;
  own_data: boolean;
  edited_data: boolean;
  edited_code: boolean;
  journal: unknown;
}

/** From engine/outline.py. */
export interface Outline {
  slug: string;
  title: string;
  guide: Record<"what" | "how" | "why" | "do", string>;
  terms: Record<string, string>;
  defaults: Record<string, string>;
  /** The settings that hold free text. */
  typed: string[];
  readouts: { name: string; label: string; color: string; style: string }[];
  units: { name: string; button: string; plural: string }[];
  paces: { perSecond: number | null; unit: string }[];
  defaultPace: number;
  undo: boolean;
  levels: Record<"name" | "title" | "goal" | "teaches" | "hint", string>[];
  hasCode: boolean;
  hasRows: boolean;
  hasExport: boolean;
}
