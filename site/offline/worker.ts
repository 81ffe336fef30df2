// The service worker. A page names its scripts and packs by the hash of their content, so the
// page alone decides which deploy runs. Pages therefore come from the network when it answers,
// and hashed files from here.
import type { Visit } from "./register";
import { courseList, isHashed, keyOf, STAGES, Store } from "./store";
import { keepUnpacked } from "./unpacking";
import { keepVisit } from "./visits";

/** TypeScript cannot check a page's types and a service worker's in one project. */
interface Events {
  install: Event;
  activate: Event & { waitUntil(work: Promise<unknown>): void };
  message: Events["activate"] & { data: Visit };
  fetch: Event & { request: Request; respondWith(response: Promise<Response>): void };
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof Events>(name: Name, on: (event: Events[Name]) => void): void;
};
/** For each language, the top one last: its folder, and the page that says "not kept". */
declare const NOT_KEPT: [folder: string, html: string][];

const PATIENCE_MS = 3000;
const store = new Store(self.registration.scope);
const languages = new Map(NOT_KEPT.map(([folder, html]) => [store.site + folder, html]));

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => {
  event.waitUntil(Promise.allSettled([self.clients.claim(), dropFormerLanguages()]));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  // The download of a course checks what arrives, and must get nothing that was kept.
  const wantsNetwork = request.cache === "no-store" && request.mode !== "navigate";
  if (request.method === "GET" && request.url.startsWith(store.site) && !wantsNetwork) {
    event.respondWith(answer(request));
  }
});

self.addEventListener("message", (event) => {
  // With no room or no network, what was kept before stays whole.
  const keep = () => keepVisit(store, event.data).then(() => keepUnpacked(store, event.data.files));
  event.waitUntil(store.alone(keep).catch(() => {}));
});

async function answer(request: Request): Promise<Response> {
  const key = keyOf(request.url);
  const kept = await find(key);
  if (isHashed(key) && kept && request.cache !== "reload") return kept;
  const fresh = isHashed(key) ? fetch(request) : fetch(request, { cache: "no-cache" });
  if (!kept) return request.mode === "navigate" ? fresh.catch(() => notKept(request)) : fresh;
  return Promise.race([
    fresh.then((response) => (response.status < 500 ? response : kept)).catch(() => kept),
    new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept)),
  ]);
}

/** A course's page comes before a visited one, which may be newer but has only what it used. */
async function find(key: string): Promise<Response | undefined> {
  try {
    for (const folder of isHashed(key) ? [] : languages.keys()) {
      const course = await store.list(courseList(folder, "kept"));
      const inCourse = course?.find((each) => each.startsWith(`${key}?`));
      if (inCourse) return await store.get(inCourse);
    }
    return await store.get(key);
  } catch {
    return undefined; // Where storage is denied, the network must still answer.
  }
}

async function notKept(request: Request): Promise<Response> {
  const asFolder = new URL(request.url);
  asFolder.pathname += "/";
  if (await find(keyOf(asFolder.href))) return Response.redirect(asFolder);
  const [folder, html] = [...languages].find(([each]) => asFolder.href.startsWith(each)) ?? [];
  return new Response(html?.replace('href="index.html"', `href="${folder}index.html"`), {
    status: 503,
    headers: { "Content-Type": "text/html; charset=utf-8" },
  });
}

/** No page is left that could remove such a course. */
function dropFormerLanguages(): Promise<void> {
  return store.alone(async () => {
    for (const folder of await store.courses()) {
      if (languages.has(folder)) continue;
      for (const stage of STAGES) await store.dropList(courseList(folder, stage));
    }
    await store.dropUnused();
  });
}
