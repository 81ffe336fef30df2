/**
 * The shell is inside main.html, which saves the first picture a round trip, so no other file can
 * import it. The bundler points the imports of openbox/ at these running modules instead.
 */
import * as preact from "preact";
import * as hooks from "preact/hooks";
import * as address from "./address";
import * as engine from "./engine";
import * as numbers from "./numbers";
import * as page from "./page";
import * as player from "./player";
import * as colors from "./plot/colors";
import * as legend from "./plot/legend";
import * as paint from "./plot/paint";
import * as scales from "./plot/scales";
import * as richText from "./rich-text";
import * as savedCode from "./saved-code";
import * as drawer from "./ui/drawer";
import * as rich from "./ui/rich";
import * as takeAway from "./ui/take-away";

export function lendModules(): void {
  const glassboxShell = {
    preact: preact,
    "preact/hooks": hooks,
    "../address": address,
    "../engine": engine,
    "../numbers": numbers,
    "../page": page,
    "../player": player,
    "../plot/colors": colors,
    "../plot/legend": legend,
    "../plot/paint": paint,
    "../plot/scales": scales,
    "../rich-text": richText,
    "../saved-code": savedCode,
    "../ui/drawer": drawer,
    "../ui/rich": rich,
    "../ui/take-away": takeAway,
  };
  Object.assign(globalThis, { glassboxShell });
}
