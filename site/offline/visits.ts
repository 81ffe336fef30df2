// Keeps a page that was visited, and only together with all the files that it used.
import { hasWrongType } from "../python/obstacle";
import type { Visit } from "./register";
import { isHashed, keyOf, type Store } from "./store";

export async function keepVisit(store: Store, { page, files, scripts }: Visit): Promise<void> {
  const isOurs = (url: string) => url.startsWith(store.site);
  const loadedPage = isOurs(page) && (await fetchLoaded(page));
  if (!loadedPage) return;
  const keys = [...new Set(files.filter(isOurs).map(keyOf))];
  const html = await loadedPage.clone().text();
  // The browser's cache may by now hold another deploy's page, or a hotspot's.
  const names = keys.filter(isHashed).map((key) => key.slice(key.lastIndexOf("/") + 1));
  if (names.some((name) => scripts.includes(name) && !html.includes(name))) return;

  const pageKey = keyOf(page);
  const isSame = (await (await store.get(pageKey))?.text()) === html;
  // In the same deploy, what an earlier visit loaded on demand is still of use.
  const list = new Set(isSame ? await store.list(pageKey) : []);
  for (const key of keys) {
    if (!isHashed(key) || !(await store.get(key))) {
      const file = await fetchLoaded(key);
      // The page is running, so it can do without a file that the server or a hotspot withholds.
      if (!file || hasWrongType(key, file) || (isPage(file) && !key.endsWith(".html"))) continue;
      await store.put(key, file);
    }
    list.add(key);
  }
  await store.setList(pageKey, [...list]);
  if (isSame) return;
  await store.put(pageKey, loadedPage);
  await store.dropUnused();
}

const isPage = (file: Response) => file.headers.get("Content-Type")?.startsWith("text/html");

/** A file that a page has just loaded, from the browser's own cache. */
async function fetchLoaded(url: string): Promise<Response | undefined> {
  const response = await fetch(url, { cache: "force-cache" });
  if (!response.ok) return undefined;
  // A browser refuses to show a page from a response that is marked as redirected.
  return response.redirected ? new Response(response.body, response) : response;
}
