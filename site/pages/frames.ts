import { partsOf } from "../shell/link";

/** The links under a lesson's sim open it with the settings and the level that it has now. */
export function followSim(): void {
  const frame = document.querySelector<HTMLIFrameElement>("#sim");
  for (const link of document.querySelectorAll<HTMLAnchorElement>("[data-follows-sim]")) {
    const ownParts = partsOf(link.hash);
    const follow = () => {
      const address = frame?.contentDocument?.location;
      const query = new URLSearchParams(address?.search);
      const { theme } = document.documentElement.dataset;
      if (theme && !query.has("theme")) query.set("theme", theme);
      link.search = query.toString();
      link.hash = [...ownParts, ...partsOf(address?.hash ?? "")].join("&");
    };
    for (const event of ["click", "auxclick", "contextmenu"]) link.addEventListener(event, follow);
  }
}
