/** The line at the top of a page that says why some part of it is missing. */
import { obstacleAt } from "../python/obstacle";
import { notDownloaded } from "./text.toml";

/** With no `otherwise`, it speaks only if it finds an obstacle. */
export async function explainLoss(url: string, otherwise = ""): Promise<void> {
  const message = (await obstacleAt(url)) ?? otherwise;
  const line = document.getElementById("trouble");
  if (!message || !line) return;
  line.textContent = message;
  line.scrollIntoView({ block: "nearest" });
}

export const explainLostScript = (url: string) => explainLoss(url, notDownloaded);

/** Only the bundler knows the address of a lazy script, so this asks for the page's own. */
export function explainLostImport(): undefined {
  explainLostScript(document.querySelector<HTMLScriptElement>("script[src]")?.src ?? "");
}
