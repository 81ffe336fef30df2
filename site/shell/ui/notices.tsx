/** What went wrong or was mended, and the way forward. */
import type { ComponentChildren } from "preact";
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

function Action({ label, run }: { label: string; run: () => void }) {
  return (
    <button type="button" class="primary" onClick={run}>
      {label}
    </button>
  );
}

function Dismissible(props: {
  text: string;
  kind: string;
  dismiss: () => void;
  children?: ComponentChildren;
}) {
  const { text, kind, dismiss, children } = props;
  const close = () => {
    dismiss();
    engine.changed();
  };
  return (
    <div class={`notice ${kind}`}>
      <p>{plain(text)}</p>
      {children}
      <button type="button" class="icon" aria-label={words.dismiss} onClick={close}>
        <Icon name="close" />
      </button>
    </div>
  );
}

export function Notices() {
  const { failure, notes, problem, stuck, session, watch } = engine;
  const retry = problem?.retry;
  const forget = () => {
    engine.problem = undefined;
  };
  const shown = notes.slice(0, MOST_NOTES).join(" ") + (notes.length > MOST_NOTES ? " …" : "");
  return (
    <div class="notices" lang={LANGUAGE.code} role="alert">
      {failure && (
        <div class="notice trouble failure">
          <p>{engine.failureMessage}</p>
          {failure !== "blocked" && <Action label={words.retry} run={() => engine.restart()} />}
          {embedded && <NewTabLink />}
        </div>
      )}
      {session?.replayed !== undefined && (
        <div class="notice">
          <p id="replaying">{words.replaying}</p>
          <progress aria-labelledby="replaying" value={session.replayed} />
          <Action label={words.stop} run={() => session.stopReplay()} />
        </div>
      )}
      {stuck && (
        <div class="notice trouble">
          <p>{words.stuck}</p>
          <Action label={words.stop} run={() => engine.stop()} />
        </div>
      )}
      {problem && !stuck && (
        <Dismissible kind="trouble" text={problem.message} dismiss={forget}>
          {retry && (
            <Action
              label={words.retry}
              run={() => {
                forget();
                engine.submit(retry);
              }}
            />
          )}
        </Dismissible>
      )}
      {watch && (
        <Dismissible
          kind="shared"
          text={words.fromLink}
          dismiss={() => {
            engine.watch = undefined;
          }}
        >
          <Action label={words.watch} run={watch} />
        </Dismissible>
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
