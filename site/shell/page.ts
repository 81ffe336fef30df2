/** What the build wrote into main.html. */
import { importScript } from "../python/scripts";
import type { Manifest } from "../python/start";
import type { Outline } from "./generated";
import type { Node } from "./wire";

interface Page {
  outline: Outline;
  manifest: Manifest;
  /** The first frame of the default run. */
  opening: Node;
  /** The numbers of both openings. */
  arrays: number[][];
  /** The URL of the frames that follow it. */
  recording: string;
  /** Its first frame, as a patch to `opening`, and the URL of those that follow. */
  tour: { opening: Node; recording: string } | null;
  /** The URLs of the Code, Data and Save views. */
  views: { script: string; style: string };
  /** The URL of the code's explanations in this language. Empty if it has none. */
  explanations: string;
  /** Who translated the page, and where that can be corrected. */
  translation: { note: string; link: string; url: string } | null;
  /** This page in the site's other languages, each named in its own. */
  languages: { code: string; name: string; url: string }[];
}

export const page: Page = JSON.parse(document.getElementById("page")?.textContent ?? "");
export const { outline } = page;
export type Views = typeof import("./openbox/views");
let views: Views | undefined;

export async function loadViews(): Promise<Views> {
  views ??= await importScript<Views>(page.views.script);
  return views;
}

/** Without the views, the next page still opens. */
export const carryOver = (): Promise<void> =>
  loadViews().then((views) => views.carryOver(), console.error);

export const embedded = parent !== window;

/** Upright or on its side. styles/shell.css draws the same line. */
export const PHONE = matchMedia("(width < 640px) or (height < 480px)");
