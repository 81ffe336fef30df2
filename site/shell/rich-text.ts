/** Sentences with colours and terms, as words/markup.py encodes them. They are never HTML. */

export type Span = string | { tag: string; children: Span[] };

export const plain = (text: string): string => text.replace(/\ue000[^\ue001]*\ue001|\ue002/g, "");

export function spans(text: string): Span[] {
  const open: Span[][] = [[]];
  for (const [piece, tag] of text.matchAll(/\ue000([^\ue001]*)\ue001|\ue002|[^\ue000\ue002]+/g)) {
    if (tag !== undefined) {
      const children: Span[] = [];
      open[0].push({ tag, children });
      open.unshift(children);
    } else if (piece !== "\ue002") open[0].push(piece);
    else if (open.length > 1) open.shift();
  }
  return open[open.length - 1];
}
