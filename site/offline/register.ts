/** What a page tells the service worker. */
export interface Visit {
  page: string;
  /** Every file that it has loaded. */
  files: string[];
  /** The addresses and text of its scripts, which tell one deploy from another. */
  scripts: string;
}

export const workerUrl = () => `${document.documentElement.dataset.root}sw.js`;

let started: Promise<ServiceWorkerRegistration> | undefined;

export function tell(registration: ServiceWorkerRegistration, visit: Visit): void {
  // `serviceWorker.ready` would not do: it may be that of a site in a folder above this one.
  (registration.installing ?? registration.waiting ?? registration.active)?.postMessage(visit);
}

/** A file with a query belongs to the download of the whole course. */
export function loadedFiles(): string[] {
  const loaded = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
  return loaded
    .filter((file) => file.initiatorType !== "iframe" && !file.name.includes("?"))
    .map((file) => file.name);
}

/**
 * Has the service worker keep this page for later and offline visits. Call it once the page works,
 * when its files are in the browser's cache and cost no download. It rejects where service workers
 * are denied, and the page then just depends on the browser's own cache.
 */
export function keepOffline(): Promise<ServiceWorkerRegistration> {
  started ??= register();
  started.catch(() => {});
  return started;
}

async function register(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(workerUrl());
  // The URL changes with the settings. The one that was loaded is the one in the browser's cache.
  const page = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
  const scripts = [...document.scripts].map((script) => script.src + script.text).join();
  let told = -1;
  function report(): void {
    const files = loadedFiles();
    if (files.length > told) tell(registration, { page, files, scripts });
    told = files.length;
  }
  report();
  // Pictures, the editor and the full library come later, if at all.
  new PerformanceObserver(report).observe({ type: "resource" });
  return registration;
}
