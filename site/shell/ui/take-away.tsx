/** Copying and saving. Some hosts deny both without a word, so the text can always be shown. */
import * as words from "../text.toml";
import { announce } from "./announcer";
import { openDialog } from "./overlays";

export function showAsText(text: string): void {
  openDialog(
    words.copyByHand,
    <textarea
      readOnly
      rows={10}
      aria-label={words.copyByHand}
      value={text}
      onFocus={(event) => event.currentTarget.select()}
    />,
  );
}

/** True if it reached the clipboard. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    announce(words.copied);
    return true;
  } catch {
    showAsText(text);
    return false;
  }
}

export function save(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
