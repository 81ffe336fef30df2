import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { outline } from "../page";
import { plain, type Span, spans } from "../rich-text";
import { showTip } from "./overlays";

export const nameOf = (term: string): string => outline.termNames[term] ?? term;

export function Definition({ term }: { term: string }) {
  return (
    <p>
      <b>{nameOf(term)}</b>: {plain(outline.terms[term] ?? "")}
    </p>
  );
}

function render(span: Span): ComponentChild {
  if (typeof span === "string") return span;
  const children = span.children.map(render);
  if (["b", "i", "sub", "sup"].includes(span.tag)) return h(span.tag, null, children);
  if (span.tag === "good") return <b>{children}</b>;
  if (!span.tag.startsWith("term:")) return <span data-tint={span.tag}>{children}</span>;
  const term = span.tag.slice("term:".length);
  const define = (event: Event) => showTip(event, <Definition term={term} />);
  return (
    <button type="button" class="term" onClick={define}>
      {children}
    </button>
  );
}

export function Rich({ text }: { text: string }) {
  return useMemo(() => <>{spans(text).map(render)}</>, [text]);
}
