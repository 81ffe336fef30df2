import type { Layout } from "./scales";

/** What the keys do, at the foot of the plot unless the cursor is there. */
export function KeyHint({ top, layout, text }: { top: number; layout: Layout; text: string }) {
  return (
    <span class={top > 0.6 * layout.height ? "keys high" : "keys"} aria-hidden="true">
      {text}
    </span>
  );
}
