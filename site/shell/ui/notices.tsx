/** What went wrong or was mended, and the way forward. */
import { linkTo } from "../address";
import { engine } from "../engine";
import { embedded } from "../page";
import { plain } from "../rich-text";
import * as words from "../text.toml";
import { Icon } from "./icons";

const MOST_NOTES = 4;

export function NewTabLink() {
  const href = engine.blank ? location.href : linkTo(engine.frame);
  return (
    <a class="new-tab" href={href} target="_blank" rel="noopener">
      {words.newTab}
    </a>
  );
}

function Dismissible({ text, kind, dismiss }: { text: string; kind: string; dismiss: () => void }) {
  const close = () => {
    dismiss();
    engine.changed();
  };
  return (
    <div class={`notice ${kind}`}>
      <p>{plain(text)}</p>
      <button type="button" class="icon" aria-label={words.dismiss} onClick={close}>
        <Icon name="close" />
      </button>
    </div>
  );
}

export function Notices() {
  const { failure, notes, problem, stuck } = engine;
  const shown = notes.slice(0, MOST_NOTES).join(" ") + (notes.length > MOST_NOTES ? " …" : "");
  return (
    <div class="notices" role="alert">
      {failure && (
        <div class="notice trouble">
          <p>{words.failures[failure]}</p>
          {failure !== "blocked" && (
            <button type="button" class="primary" onClick={() => engine.restart()}>
              {words.retry}
            </button>
          )}
          {embedded && <NewTabLink />}
        </div>
      )}
      {stuck && (
        <div class="notice trouble">
          <p>{words.stuck}</p>
          <button type="button" class="primary" onClick={() => engine.stop()}>
            {words.stop}
          </button>
        </div>
      )}
      {problem && !stuck && (
        <Dismissible
          kind="trouble"
          text={problem.message}
          dismiss={() => {
            engine.problem = undefined;
          }}
        />
      )}
      {shown && (
        <Dismissible
          kind="mended"
          text={shown}
          dismiss={() => {
            engine.notes = [];
          }}
        />
      )}
    </div>
  );
}
