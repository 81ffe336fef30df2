/** The scene as it arrives from Python. kit/scene.py and kit/marks.py explain each field. */
import type { Area, Line, Numbers } from "./generated";

export type * from "./generated";

/** One item's value, whether all share one or each has its own. JSON has null for NaN. */
export const at = (numbers: Numbers, index: number): number =>
  typeof numbers === "number" ? numbers : (numbers?.[numbers.length === 1 ? 0 : index] ?? NaN);

/** How many items there are, by numpy's broadcasting rule. */
export function count(...all: Numbers[]): number {
  const lengths = all.map((numbers) => (typeof numbers === "number" ? 1 : (numbers?.length ?? 1)));
  return lengths.includes(0) ? 0 : Math.max(...lengths);
}

/** A 2-D `y` holds several lines over the same `x`. */
export function linesOf({ x, y }: Line | Area): { lines: number; points: number } {
  const shape = y instanceof Object && "shape" in y ? y.shape : [];
  return shape.length === 2
    ? { lines: shape[0], points: shape[1] }
    : { lines: 1, points: count(x, y) };
}
