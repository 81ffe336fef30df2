// Scripts that come on demand, and the memory of what has failed to download.
import { failure } from "./failure";
import { obstacleAt } from "./obstacle";

/** A cache may hold the bad answer, such as a hotspot's sign-in page, so a retry goes past it. */
export const suspect = new Set<string>();

let failures = 0;

export async function failedDownload(url: string, cause: unknown): Promise<Error> {
  failures += 1;
  suspect.add(url);
  return failure("download", cause, await obstacleAt(url));
}

/** Puts a script in the browser's cache, in place of any bad answer. An import cannot. */
export const cacheScript = (url: string): Promise<unknown> =>
  fetch(url, { cache: failures ? "reload" : "default" })
    .then((response) => response.blob())
    .catch(() => {});

/** A browser remembers that an import failed, so each new try needs a URL of its own. */
export async function importScript<Module>(url: string): Promise<Module> {
  try {
    const again = suspect.has(url);
    if (again) await cacheScript(url);
    return await import(new URL(again ? `${url}#${failures}` : url, location.href).href);
  } catch (error) {
    throw await failedDownload(url, error);
  }
}
