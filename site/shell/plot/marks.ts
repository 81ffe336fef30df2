/** Paints each kind of mark. Words are left to labels.ts, which goes last. */
import { clamp } from "../numbers";
import {
  type Area,
  at,
  type Boxes,
  type Color,
  type Contours,
  type Crowd,
  count,
  type Dash,
  type Dots,
  type Heat,
  type Line,
  linesOf,
  type Mark,
  type Numbers,
  type Segments,
  type Shape,
  type Tiles,
} from "../scene";
import { colorsOf, css, pictureOf } from "./colors";
import { contourSegments } from "./contours";
import { writeInBox } from "./labels";
import type { Layout } from "./scales";

export type Pen = CanvasRenderingContext2D;
const TURN = 2 * Math.PI;

function setDash(pen: Pen, dash: Dash, width: number): void {
  const patterns = {
    solid: [],
    dashed: [3 * width + 1, 2 * width + 2],
    dotted: [0.1, 2 * width + 1],
  };
  pen.setLineDash(patterns[dash]);
}

/** Corners as (count, radius, inner radius, first angle), with radii that give equal areas. */
const POLYGONS = {
  square: [4, 1.25, 1.25, TURN / 8],
  diamond: [4, 1.3, 1.3, 0],
  triangle: [3, 1.4, 1.4, 0],
  star: [10, 1.5, 0.65, 0],
};

/** Into an empty path. Browsers have a quick way to paint one that holds nothing but an arc. */
function traceShape(pen: CanvasPath, shape: Shape, x: number, y: number, r: number): void {
  if (shape === "circle") {
    pen.arc(x, y, r, 0, TURN);
  } else if (shape === "cross") {
    for (const side of [-0.8 * r, 0.8 * r]) {
      pen.moveTo(x - side, y - 0.8 * r);
      pen.lineTo(x + side, y + 0.8 * r);
    }
  } else {
    const [corners, outer, inner, first] = POLYGONS[shape];
    for (let corner = 0; corner < corners; corner++) {
      const [angle, reach] = [first + (TURN * corner) / corners, r * (corner % 2 ? inner : outer)];
      pen[corner ? "lineTo" : "moveTo"](x + reach * Math.sin(angle), y - reach * Math.cos(angle));
    }
    pen.closePath();
  }
}

/** Readies the pen for an item. Most are like the one before, and asking the pen is slow. */
function inkOf(pen: Pen, style: "fillStyle" | "strokeStyle", color: Color, opacity: Numbers) {
  const colorOf = colorsOf(color);
  let [lastColor, lastOpacity] = ["", -1];
  return (index: number) => {
    const [next, alpha] = [colorOf(index), at(opacity, index)];
    if (next !== lastColor) pen[style] = lastColor = next;
    if (alpha !== lastOpacity) pen.globalAlpha = lastOpacity = alpha;
  };
}

function dots(pen: Pen, mark: Dots, { x, y, diagram }: Layout): void {
  // A crowd that fits a large plot would clot on a small one.
  const side = Math.sqrt((x.to - x.from) * (y.from - y.to));
  const zoom = diagram && count(mark.x, mark.y) < 30 ? 1 : clamp(side / 320, 0.7, 1);
  const total = count(mark.x, mark.y);
  const outlined = mark.hollow || mark.shape === "cross";
  // A rim of the ground's colour keeps dots apart, until there are too many to tell apart anyway.
  const rimmed = !outlined && total <= 400;
  pen.lineWidth = outlined ? (mark.shape === "cross" ? 2.2 : 1.7) : 1.5;
  pen.strokeStyle = css("paper");
  const dip = inkOf(pen, outlined ? "strokeStyle" : "fillStyle", mark.color, mark.opacity);
  for (let i = 0; i < total; i++) {
    const size = zoom * at(mark.size, i);
    dip(i);
    pen.beginPath();
    traceShape(pen, mark.shape, x.pixel(at(mark.x, i)), y.pixel(at(mark.y, i)), size);
    if (outlined || (rimmed && size > 2.5)) pen.stroke();
    if (!outlined) pen.fill();
  }
}

function polyline(pen: Pen, mark: Line | Area, { x, y }: Layout): void {
  const { lines, points } = linesOf(mark);
  for (let line = 0; line < lines; line++) {
    pen.beginPath();
    for (let i = 0; i < points; i++)
      pen.lineTo(x.pixel(at(mark.x, i)), y.pixel(at(mark.y, line * points + i)));
    pen.globalAlpha = at(mark.opacity, line);
    if (mark.kind === "Area") {
      pen.fillStyle = css(mark.color);
      pen.fill();
    } else {
      pen.strokeStyle = css(mark.color, line);
      pen.lineWidth = mark.width;
      setDash(pen, mark.dash, mark.width);
      pen.stroke();
    }
  }
}

function segments(pen: Pen, mark: Segments, { x, y }: Layout): void {
  const total = count(mark.x0, mark.y0, mark.x1, mark.y1);
  const dip = inkOf(pen, "strokeStyle", mark.color, mark.opacity);
  for (let i = 0; i < total; i++) {
    const [x0, y0] = [x.pixel(at(mark.x0, i)), y.pixel(at(mark.y0, i))];
    const [x1, y1] = [x.pixel(at(mark.x1, i)), y.pixel(at(mark.y1, i))];
    const [width, length] = [at(mark.width, i), Math.hypot(x1 - x0, y1 - y0)];
    if (!width || !length) continue;
    const head = mark.arrow ? Math.min(length, 6 + 2 * width) : 0;
    const [dx, dy] = [((x1 - x0) / length) * head, ((y1 - y0) / length) * head];
    dip(i);
    pen.lineWidth = width;
    if (mark.dash !== "solid") setDash(pen, mark.dash, width);
    pen.beginPath();
    pen.moveTo(x0, y0);
    if (mark.curve === "x") pen.bezierCurveTo((x0 + x1) / 2, y0, (x0 + x1) / 2, y1, x1, y1);
    else if (mark.curve === "y") pen.bezierCurveTo(x0, (y0 + y1) / 2, x1, (y0 + y1) / 2, x1, y1);
    else pen.lineTo(x1 - dx, y1 - dy);
    pen.stroke();
    if (!head) continue;
    pen.fillStyle = pen.strokeStyle;
    pen.beginPath();
    pen.moveTo(x1, y1);
    pen.lineTo(x1 - dx + dy / 2, y1 - dy - dx / 2);
    pen.lineTo(x1 - dx - dy / 2, y1 - dy + dx / 2);
    pen.fill();
  }
}

function boxes(pen: Pen, mark: Boxes, { x, y }: Layout): void {
  const total = count(mark.x0, mark.y0, mark.x1, mark.y1);
  pen.lineWidth = mark.width;
  setDash(pen, mark.dash, mark.width);
  // Plain boxes may come in thousands, and need no path.
  const plain = !mark.radius && !mark.outline && !mark.text.length;
  const dip = plain && mark.color && inkOf(pen, "fillStyle", mark.color, mark.opacity);
  for (let i = 0; i < total; i++) {
    const [x0, y0] = [x.pixel(at(mark.x0, i)), y.pixel(at(mark.y0, i))];
    const [toward, y1] = [x.pixel(at(mark.x1, i)), y.pixel(at(mark.y1, i))];
    const x1 = mark.square ? x0 + Math.abs(y1 - y0) * (toward < x0 ? -1 : 1) : toward;
    const [width, height] = [Math.abs(x1 - x0), Math.abs(y1 - y0)];
    if (dip) {
      dip(i);
      pen.fillRect(x0, y0, x1 - x0, y1 - y0);
      continue;
    }
    pen.beginPath();
    pen.roundRect(Math.min(x0, x1), Math.min(y0, y1), width, height, mark.radius);
    if (mark.color) {
      pen.globalAlpha = at(mark.opacity, i);
      pen.fillStyle = css(mark.color, i);
      pen.fill();
    }
    pen.globalAlpha = 1;
    if (mark.outline) {
      pen.strokeStyle = css(mark.outline, i);
      pen.stroke();
    }
    if (!mark.text[i]) continue;
    pen.fillStyle = css(mark.text_color, i, "text");
    writeInBox(pen, mark.text[i], mark.text_size, [(x0 + x1) / 2, (y0 + y1) / 2], [width, height]);
  }
}

function heat(pen: Pen, mark: Heat, { x, y }: Layout): void {
  const [left, right] = [x.pixel(mark.extent[0]), x.pixel(mark.extent[1])];
  const [bottom, top] = [y.pixel(mark.extent[2]), y.pixel(mark.extent[3])];
  pen.imageSmoothingEnabled = mark.smooth;
  pen.drawImage(pictureOf(mark.shade), left, top, right - left, bottom - top);
}

function contourLines(pen: Pen, mark: Contours, { x, y }: Layout): void {
  const ends = contourSegments(mark);
  const [left, right] = [x.pixel(mark.extent[0]), x.pixel(mark.extent[1])];
  const [bottom, top] = [y.pixel(mark.extent[2]), y.pixel(mark.extent[3])];
  pen.beginPath();
  for (let i = 0; i < ends.length; i += 4) {
    pen.moveTo(left + ends[i] * (right - left), bottom + ends[i + 1] * (top - bottom));
    pen.lineTo(left + ends[i + 2] * (right - left), bottom + ends[i + 3] * (top - bottom));
  }
  pen.strokeStyle = css(mark.color);
  pen.lineWidth = mark.width;
  pen.lineCap = mark.width > 2 ? "round" : "butt";
  pen.stroke();
}

function tiles(pen: Pen, mark: Tiles, { x, y }: Layout): void {
  const side = Math.min(x.length(mark.cell[0]), y.length(mark.cell[1]));
  pen.imageSmoothingEnabled = mark.smooth;
  const [total, rows, columns] = mark.shade.levels.shape;
  for (let i = 0; i < total; i++) {
    const [left, top] = [x.pixel(at(mark.x, i)) - side / 2, y.pixel(at(mark.y, i)) - side / 2];
    pen.globalAlpha = at(mark.opacity, i);
    pen.drawImage(pictureOf(mark.shade), 0, i * rows, columns, rows, left, top, side, side);
    pen.strokeStyle = css(mark.outline, i);
    pen.lineWidth = at(mark.width, i);
    if (at(mark.width, i)) pen.strokeRect(left, top, side, side);
  }
}

export function paintMark(pen: Pen, mark: Mark, layout: Layout): void {
  pen.setLineDash([]);
  pen.lineCap = "round";
  pen.globalAlpha = at(mark.opacity, 0);
  if (mark.kind === "Dots") dots(pen, mark, layout);
  else if (mark.kind === "Line" || mark.kind === "Area") polyline(pen, mark, layout);
  else if (mark.kind === "Segments") segments(pen, mark, layout);
  else if (mark.kind === "Boxes") boxes(pen, mark, layout);
  else if (mark.kind === "Heat") heat(pen, mark, layout);
  else if (mark.kind === "Contours") contourLines(pen, mark, layout);
  else if (mark.kind === "Tiles") tiles(pen, mark, layout);
}

/** Knobs, with arrowheads for the ways that they can move. */
export function paintGrips(pen: Pen, crowd: Crowd, { x, y }: Layout): void {
  if (!crowd.grip) return;
  const ways = crowd.drag === "x" ? [0, 2] : crowd.drag === "y" ? [1, 3] : [0, 1, 2, 3];
  for (let i = 0; i < count(crowd.x, crowd.y); i++) {
    pen.save();
    pen.translate(x.pixel(at(crowd.x, i)), y.pixel(at(crowd.y, i)));
    for (const [color, radius, alpha] of [
      [css("ink"), 14, 0.25],
      [css("paper"), 13, 1],
      [css(crowd.grip, i), 11, 1],
    ] as const) {
      pen.globalAlpha = alpha;
      pen.fillStyle = color;
      pen.beginPath();
      traceShape(pen, "circle", 0, 0, radius);
      pen.fill();
    }
    pen.fillStyle = css("paper");
    pen.beginPath();
    for (const way of ways) {
      const [c, s] = [Math.cos((way * TURN) / 4), Math.sin((way * TURN) / 4)];
      pen.moveTo(8 * c, 8 * s);
      pen.lineTo(4 * c - 3 * s, 4 * s + 3 * c);
      pen.lineTo(4 * c + 3 * s, 4 * s - 3 * c);
    }
    pen.fill();
    pen.restore();
  }
}
