/** How settings are written into a link to a sim. */

const written = (pairs: [string, string][]) =>
  new URLSearchParams(pairs).toString().replaceAll("%2C", ",");

/** The parts of a query or a fragment, such as `code` and `layers=4,2`. */
export const partsOf = (text: string): string[] => text.slice(1).split("&").filter(Boolean);

/**
 * What follows `main.html`. The values of the `typed` settings go into the fragment, after its
 * `otherParts`, because a browser never sends that to a server.
 */
export function endOfLink(
  values: Record<string, string>,
  typed: string[],
  otherParts: string[] = [],
): string {
  const pairs = Object.entries(values);
  const query = written(pairs.filter(([name]) => !typed.includes(name)));
  const text = written(pairs.filter(([name]) => typed.includes(name)));
  const fragment = [...otherParts, text].filter(Boolean).join("&");
  return (query && `?${query}`) + (fragment && `#${fragment}`);
}
