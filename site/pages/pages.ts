// The pages are complete without this script. It adds what depends on the visitor.
import { offerHomework } from "../homework/buttons";
import { workOffline } from "../offline/page";
import { followSim } from "./frames";
import { prepareLanguages } from "./languages";
import { showProgress } from "./progress";
import { explainLostImport } from "./trouble";

/** A theme that the URL asks for goes along to the next page. */
function carryTheme(): void {
  const { theme } = document.documentElement.dataset;
  if (!theme) return;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[href*='.html']")) {
    const url = new URL(link.href);
    if (url.origin !== location.origin) continue;
    url.searchParams.set("theme", theme);
    link.href = url.href;
  }
}

function prepareHandout(): void {
  for (const button of document.querySelectorAll<HTMLElement>("[data-print]")) {
    button.hidden = false;
    button.addEventListener("click", () => print());
  }
  // On paper a link needs its address, which a site built with no base URL learns only now.
  for (const link of document.querySelectorAll<HTMLAnchorElement>("[data-address]")) {
    link.textContent = link.dataset.address || link.href;
  }
}

prepareHandout();
carryTheme();
followSim();
prepareLanguages();
showProgress();
offerHomework();
// With no service worker or no network, a page is just what it was.
workOffline().catch(() => {});

const builder = document.querySelector<HTMLElement>("[data-builder]");
if (builder)
  import("./embed/builder").then(({ showBuilder }) => showBuilder(builder), explainLostImport);
