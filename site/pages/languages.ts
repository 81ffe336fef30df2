/** The language menu, and the offer of the language that the browser prefers. */
import { offeredBy } from "../runs/snapshot";
import { read, write } from "../shell/storage";
import { familyOf } from "../shell/words";

/** Set once the visitor has chosen a language, or declined one. */
const DECIDED = "glassbox.language-decided.1";

function offerPreferred(): void {
  const offers = [...document.querySelectorAll<HTMLElement>(".offer")];
  const editions = [document.documentElement, ...offers];
  const preferred = navigator.languages
    .flatMap((code) => [
      ...editions.filter(({ lang }) => lang === code),
      ...editions.filter(({ lang }) => familyOf(lang) === familyOf(code)),
    ])
    .at(0);
  const offer = offers.find((each) => each === preferred);
  if (!offer || read(DECIDED)) return;
  offer.hidden = false;
  offer.querySelector("button")?.addEventListener("click", () => {
    write(DECIDED, "yes");
    offer.hidden = true;
    document.querySelector<HTMLElement>(".language-button")?.focus();
  });
}

async function switchBy(link: HTMLAnchorElement, event: MouseEvent): Promise<void> {
  write(DECIDED, "yes");
  link.search = location.search;
  link.hash = location.hash;
  const sim = offeredBy(document.querySelector("iframe[src*='main.html']"));
  const inThisTab = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!sim || !inThisTab) return;
  event.preventDefault();
  try {
    await sim.carryOver();
  } finally {
    location.assign(link.href);
  }
}

export function prepareLanguages(): void {
  offerPreferred();
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-language]")) {
    link.addEventListener("click", (event) => switchBy(link, event));
  }
  document.querySelector("#languages [aria-current]")?.addEventListener("click", (event) => {
    event.preventDefault();
    document.getElementById("languages")?.hidePopover?.();
  });
}
