/** What the shell and engine/host.py say to each other. */
import type { Command, Journal, Move } from "./generated";

export type * from "./generated";

export type Request =
  | { do: "open"; query: Record<string, string> }
  | { do: "resume"; journal: Journal; seconds: number }
  | { do: "replay"; seconds: number; stop: boolean }
  | { do: "level"; level: number }
  | { do: "tour"; move: Move["move"]; choice?: string }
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
  checkpoint?: Uint8Array;
}
