/** The numbers behind a panel of tokens. */

import { visible } from "../plot/passage";
import { at, type Cell, count, type Tokens } from "../scene";
import * as words from "../text.toml";

type Parts = [title: string, columns: string[], rows: Cell[][]];

export function tokenTables({ text, notes, columns, links }: Tokens, title: string): Parts[] {
  const noted = notes.length ? [words.note] : [];
  const rows = text.map((token, i) => [
    i + 1,
    visible(token),
    ...noted.map(() => notes[i]),
    ...Object.values(columns).map((numbers) => at(numbers, i)),
  ]);
  const listing: Parts = [title, ["#", words.token, ...noted, ...Object.keys(columns)], rows];
  if (!links) return [listing];
  const { source, target, weight } = links;
  const arcs = Array.from({ length: count(source, target, weight) }, (_, i) => [
    ...[source, target].flatMap((ends) => rows[at(ends, i)]?.slice(0, 2) ?? [null, null]),
    at(weight, i),
  ]);
  const headings = ["#", words.linkFrom, "#", words.linkTo, words.linkWeight];
  return [listing, [words.links, headings, arcs]];
}
