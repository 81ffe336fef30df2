/** A panel in words and tables, for those who cannot see it or want its numbers. */
import { plain } from "../rich-text";
import {
  type Axis,
  at,
  type Cell,
  count,
  linesOf,
  type Mark,
  type Numbers,
  type Panel,
  type Table,
} from "../scene";
import * as words from "../text.toml";
import { openDialog } from "../ui/overlays";
import { Rich } from "../ui/rich";
import { DataTable } from "../ui/table";
import { tokenTables } from "./token-tables";

const range = (length: number) => Array.from({ length }, (_, i) => i);

/** A bar's value is at its far end: on top or, if it is `lying`, to the side. */
function rowsOf(mark: Mark, name: string, lying: boolean): Cell[][] {
  if (mark.kind === "Dots" || mark.kind === "Line") {
    const { lines, points } =
      mark.kind === "Line" ? linesOf(mark) : { lines: 1, points: count(mark.x, mark.y) };
    return range(lines * points).map((i) => [name, at(mark.x, i % points), at(mark.y, i)]);
  }
  if (mark.kind !== "Segments" && mark.kind !== "Boxes") return [];
  const middle = mark.kind === "Boxes" ? 0.5 : 0;
  return range(count(mark.x0, mark.y0, mark.x1, mark.y1)).map((i) => {
    const between = (from: Numbers, to: Numbers) => middle * at(from, i) + (1 - middle) * at(to, i);
    return lying
      ? [name, at(mark.x1, i), between(mark.y0, mark.y1)]
      : [name, between(mark.x0, mark.x1), at(mark.y1, i)];
  });
}

const table = (title: string, columns: string[], rows: Cell[][]): Table => ({
  kind: "Table",
  title,
  columns,
  rows,
  highlight: null,
  save_as: "plot.csv",
});

const onAxis = ({ categories }: Axis, cell: Cell) => categories[Math.round(Number(cell))] ?? cell;

function tablesOf({ marks, crowds, title, x, y, tokens }: Panel): Table[] {
  if (tokens) return tokenTables(tokens, title).map((parts) => table(...parts));
  const nameOf = (mark: Mark) => plain(mark.name || (mark.kind === "Line" ? mark.label : ""));
  const named = marks.filter(nameOf);
  const diagram =
    x.ticks === "none" &&
    y.ticks === "none" &&
    (!named.length || crowds.some(({ names }) => names.length));
  const series = diagram
    ? []
    : (named.length ? named : marks)
        .flatMap((mark) => rowsOf(mark, nameOf(mark) || title, y.categories.length > 0))
        .map(([name, across, up]) => [name, onAxis(x, across), onAxis(y, up)]);
  const written = marks
    .flatMap((mark) => (mark.kind === "Boxes" || mark.kind === "Labels" ? mark.text : []))
    .filter(Boolean);
  const tables = [
    table(title, [words.series, x.label || "x", y.label || "y"], series),
    ...crowds.map(({ label, names }) =>
      table(
        label,
        ["#", words.item],
        names.map((name, i) => [i + 1, name]),
      ),
    ),
  ].filter(({ rows }) => rows.length);
  return tables.length
    ? tables
    : [
        table(
          title,
          [words.item],
          written.map((text) => [text]),
        ),
      ];
}

export function showNumbersBehind(panel: Panel): void {
  openDialog(
    words.plotData({ title: plain(panel.title) }),
    <>
      <p>
        <Rich text={plain(panel.description)} />
      </p>
      {tablesOf(panel).map((table) => (
        <DataTable key={table.title} table={table} />
      ))}
    </>,
  );
}
