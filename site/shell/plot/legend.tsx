import { plain } from "../rich-text";
import type { Mark, Shape } from "../scene";
import { css } from "./colors";

const SHAPES: Record<Shape, string> = {
  circle: "M5 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M5 3h8v8H5z",
  triangle: "M9 2l5 9H4z",
  diamond: "M9 2l5 5-5 5-5-5z",
  cross: "M5 3l8 8M13 3l-8 8",
  star: "M9 1l1.6 4.2 4.4.2-3.4 2.8 1.1 4.4L9 10.2 5.3 12.6l1.1-4.4L3 5.4l4.4-.2z",
};

function Swatch({ mark }: { mark: Mark }) {
  const own = "color" in mark ? mark.color : "shade" in mark ? mark.shade : null;
  const color =
    css(own ?? ("outline" in mark && mark.outline ? mark.outline : "grey")) ?? css("grey");
  const line = ["Line", "Segments", "Contours"].includes(mark.kind);
  const open = line || !own || (mark.kind === "Dots" && (mark.hollow || mark.shape === "cross"));
  const dashes = "dash" in mark ? { solid: "", dashed: "5 3", dotted: "2 2" }[mark.dash] : "";
  const path = mark.kind === "Dots" ? SHAPES[mark.shape] : line ? "M0 7h18" : SHAPES.square;
  return (
    <svg viewBox="0 0 18 14" aria-hidden="true">
      <path
        d={path}
        fill={open ? "none" : color}
        stroke={open ? color : "none"}
        stroke-width={line ? 2.5 : 1.7}
        stroke-dasharray={dashes}
      />
    </svg>
  );
}

export function Legend({ marks }: { marks: Mark[] }) {
  const named = marks.filter(
    ({ name }, i) => name && marks.findIndex((mark) => mark.name === name) === i,
  );
  if (!named.length) return null;
  return (
    <span class="legend">
      {named.map((mark) => (
        <span class="key" key={mark.name}>
          <Swatch mark={mark} />
          {plain(mark.name)}
        </span>
      ))}
    </span>
  );
}
