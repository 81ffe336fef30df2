// Inside each page, so that it runs when no file of script can.
import { explainLostScript } from "./trouble";

addEventListener(
  "error",
  ({ target }) => target instanceof HTMLScriptElement && explainLostScript(target.src),
  { capture: true },
);
