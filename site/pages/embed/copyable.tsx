import { useRef, useState } from "preact/hooks";
import * as words from "./text.toml";

interface Props {
  label: string;
  button: string;
  text: string;
  rows: number;
  primary?: boolean;
}

/** Text with a Copy button. Where the clipboard is denied, the button selects it instead. */
export function Copyable({ label, button, text, rows, primary }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState({ text: "", said: "" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, said: words.copied });
    } catch {
      box.current?.focus();
      box.current?.select();
      setOutcome({ text, said: words.selected });
    }
  }
  return (
    <div class="copyable">
      <label>
        {label}
        <textarea ref={box} readOnly rows={rows} value={text} spellcheck={false} />
      </label>
      <button type="button" class={primary ? "primary" : undefined} onClick={copy}>
        {button}
      </button>
      <p role="status">{outcome.text === text && outcome.said}</p>
    </div>
  );
}
