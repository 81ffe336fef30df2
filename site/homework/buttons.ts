/** The Hand in and Clear buttons of the pages. */
import { all } from "../pages/elements";
import { explainLostImport } from "../pages/trouble";
import { reloadWhenCleared } from "../shell/clearing";
import type { Place } from "./dialogs";
import { fetchLesson } from "./lesson";

const { lesson, worksheet } = all("[data-lesson], [data-worksheet]")[0]?.dataset ?? {};
const slug = lesson ?? worksheet;
const place: Place = { slug, sims: new URL(slug ? "../" : "sims/", location.href).href };

const loadDialogs = () => import("./dialogs").catch(explainLostImport);

export function offerHomework(): void {
  const show = async () => (await loadDialogs())?.showHandIn(place);
  for (const button of all("[data-hand-in]")) {
    button.hidden = false;
    button.addEventListener("click", show);
  }
  // With these at hand, a student whose network drops can still hand in.
  if (all("[data-hand-in]").length) import("./dialogs").catch(() => {});
  if (slug) fetchLesson(place.sims, slug);
  if (location.hash === "#hand-in") show();
  if (worksheet) {
    reloadWhenCleared(worksheet);
    import("./worksheet").then(({ makeTypable }) => makeTypable(worksheet), explainLostImport);
  }
}

export const askToClear = async (then: () => void): Promise<void> =>
  (await loadDialogs())?.showClearing(place, then);
