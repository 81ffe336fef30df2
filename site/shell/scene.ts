/** The scene as it arrives from Python. kit/scene.py and kit/marks.py explain each field. */
import type { Numbers } from "./generated";

export type * from "./generated";

/** One item's value, whether all share one or each has its own. JSON has null for NaN. */
export const at = (numbers: Numbers, index: number): number =>
  typeof numbers === "number" ? numbers : (numbers?.[numbers.length === 1 ? 0 : index] ?? NaN);

/** How many items there are, by numpy's broadcasting rule. */
export function count(...all: Numbers[]): number {
  const lengths = all.map((numbers) => (typeof numbers === "number" ? 1 : (numbers?.length ?? 1)));
  return lengths.includes(0) ? 0 : Math.max(...lengths);
}
