// A script that fails to load gives no reason, and nor does a redirect to another origin.
import * as words from "./text.toml";

export const onDisk = location.protocol === "file:" ? words.onDisk : undefined;

/** Forbidden, withheld by law, and "sign in to this network". */
const REFUSALS = [403, 451, 511];

/**
 * Asks again for a script or a data file that failed, and says what is in its way and what to do.
 * Undefined if the answer does not tell, as when the connection is down.
 */
export const obstacleAt = async (url: string): Promise<string | undefined> =>
  onDisk ?? inspect(url).catch(() => undefined);

async function inspect(url: string): Promise<string | undefined> {
  const signal = AbortSignal.timeout(5000);
  const response = await fetch(url, { cache: "reload", redirect: "manual", signal });
  const reader = response.body?.getReader();
  const start = new TextDecoder().decode((await reader?.read())?.value);
  reader?.cancel().catch(() => {});
  // Its first character is surer than its type, which may be the very thing that is wrong.
  const isPage = /^\s*</.test(start) && (response.ok || REFUSALS.includes(response.status));
  if (isPage || response.type === "opaqueredirect") return words.filter({ host: location.host });
  if (response.status === 404) return words.missing;
  if (response.ok && hasWrongType(url, response)) return words.wrongType;
}

export const hasWrongType = (url: string, { headers }: Response): boolean =>
  url.endsWith(".js") && !/(java|ecma)script/i.test(headers.get("Content-Type") ?? "");
