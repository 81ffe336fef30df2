/** Where a panel's marks lie, on a coarse grid, so that a label can find a clear place. */
import { at, count, type Line, linesOf, type Mark } from "../scene";
import { contourSegments } from "./contours";
import type { Layout } from "./scales";

/** By its centre. */
export type Box = [x: number, y: number, width: number, height: number];

const CELL = 4;
/** A dot can be hidden whole, but a line comes out on the other side. */
const [DOT, STROKE] = [4, 1.5];
/** Marks fainter than this are background, and so are bundles of more segments than this. */
const [FAINT, MOST_SEGMENTS] = [0.4, 100];

/** Gives the function that says how much of the marks a box would hide. */
export function coverage(marks: Mark[], { x, y, width, height }: Layout): (box: Box) => number {
  const [columns, rows] = [Math.ceil(width / CELL), Math.ceil(height / CELL)];
  const grid = new Float32Array(columns * rows);
  const cellsOf = ([bx, by, bw, bh]: Box, visit: (cell: number) => void) => {
    const right = Math.min(columns, (bx + bw / 2) / CELL);
    const bottom = Math.min(rows, (by + bh / 2) / CELL);
    for (let row = Math.max(0, Math.floor((by - bh / 2) / CELL)); row < bottom; row++)
      for (let column = Math.max(0, Math.floor((bx - bw / 2) / CELL)); column < right; column++)
        visit(row * columns + column);
  };
  const fill = (px: number, py: number, size: number, weight: number) =>
    cellsOf([px, py, size, size], (cell) => {
      grid[cell] = Math.max(grid[cell], weight);
    });
  const stroke = (x0: number, y0: number, x1: number, y1: number) => {
    const [px, py] = [x.pixel(x0), y.pixel(y0)];
    const [dx, dy] = [x.pixel(x1) - px, y.pixel(y1) - py];
    const pieces = Math.min(500, Math.ceil(Math.hypot(dx, dy) / CELL));
    for (let i = 0; i < pieces; i++)
      fill(px + (dx * i) / pieces, py + (dy * i) / pieces, 1, STROKE);
  };
  const polyline = (mark: Line) => {
    const { lines, points } = linesOf(mark);
    for (let line = 0; line < lines; line++) {
      const up = (i: number) => at(mark.y, line * points + i);
      for (let i = 1; i < points && at(mark.opacity, line) >= FAINT; i++)
        stroke(at(mark.x, i - 1), up(i - 1), at(mark.x, i), up(i));
    }
  };

  for (const mark of marks) {
    if (mark.kind === "Line") polyline(mark);
    else if (mark.kind === "Dots") {
      for (let i = 0, total = count(mark.x, mark.y); i < total; i++)
        if (at(mark.opacity, i) >= FAINT)
          fill(x.pixel(at(mark.x, i)), y.pixel(at(mark.y, i)), 2 * at(mark.size, i), DOT);
    } else if (mark.kind === "Segments") {
      const total = count(mark.x0, mark.y0, mark.x1, mark.y1);
      for (let i = 0; i < total && total <= MOST_SEGMENTS; i++)
        if (at(mark.opacity, i) >= FAINT)
          stroke(at(mark.x0, i), at(mark.y0, i), at(mark.x1, i), at(mark.y1, i));
    } else if (mark.kind === "Contours" && mark.width > 1) {
      const [left, right, bottom, top] = mark.extent;
      const ends = contourSegments(mark);
      const across = (i: number) => left + ends[i] * (right - left);
      const up = (i: number) => bottom + ends[i] * (top - bottom);
      for (let i = 0; i < ends.length; i += 4)
        stroke(across(i), up(i + 1), across(i + 2), up(i + 3));
    }
  }
  return ([bx, by, bw, bh]) => {
    let hidden = 0;
    // Letters do not reach the edges of their box.
    cellsOf([bx, by, bw - 2, bh - CELL], (cell) => {
      hidden += grid[cell];
    });
    return hidden;
  };
}
