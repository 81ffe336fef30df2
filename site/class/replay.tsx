/** Plays a student's run in the real sim. Closing the dialog ends its Python. */
import { useEffect, useRef, useState } from "preact/hooks";
import { decodeRun, TokenError } from "../runs/token";
import { listed } from "../shell/words";
import { SIMS } from "./lessons";
import { type Claim, useRoom, type Verdict } from "./room";
import { labelOf, workOf } from "./students";
import { replay as words } from "./text.toml";

/** Why the run cannot be the one that is claimed, if it cannot. */
async function faultOf({ run: token, lesson, level }: Claim): Promise<Verdict | undefined> {
  try {
    const { run } = await decodeRun(token);
    return run?.sim !== lesson.slug || run.level !== level.name ? "other" : undefined;
  } catch (error) {
    if (error instanceof TokenError) return error.message as Verdict;
    throw error;
  }
}

function addressOf({ lesson, run }: Claim): string {
  const theme = getComputedStyle(document.documentElement).colorScheme;
  return `${SIMS}${lesson.slug}/main.html?theme=${theme}#run=${run}`;
}

const MOST_NAMED = 3;

function SameRun({ student, lesson, level, run }: Claim) {
  const others = useRoom().students.filter(
    (other) =>
      other.id !== student.id && workOf(other, lesson.slug)?.levels[level.name]?.run === run,
  );
  if (!others.length) return null;
  const count = others.length;
  return (
    <p class="same quiet">
      {count > MOST_NAMED
        ? words.sameMany({ count })
        : words.same({ names: listed(others.map(labelOf), "and") })}
    </p>
  );
}

/** Whether the sim has something of its own for Escape to close or leave. */
const needsEscape = (page: Document) =>
  !!page.querySelector("dialog[open], [contenteditable]:focus");

interface Props {
  claim: Claim;
  onVerdict(verdict: Verdict): void;
  onClose(): void;
}

export function Replay({ claim, onVerdict, onClose }: Props) {
  const [address, setAddress] = useState("");
  const [verdict, setVerdict] = useState<Verdict | "failed">();
  const dialog = useRef<HTMLDialogElement>(null);
  const observer = useRef<MutationObserver>(null);
  const { student, level } = claim;

  function settle(found: Verdict) {
    observer.current?.disconnect();
    setVerdict(found);
    if (found !== "stopped") onVerdict(found);
  }

  useEffect(() => {
    dialog.current?.showModal();
    faultOf(claim).then((fault) => (fault ? settle(fault) : setAddress(addressOf(claim))));
    return () => observer.current?.disconnect();
  }, []);

  function watch(frame: HTMLIFrameElement) {
    const main = frame.contentDocument?.querySelector("main");
    if (!main) return setVerdict("failed");
    // Keys that are pressed in the frame never reach the dialog.
    frame.contentWindow?.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !needsEscape(main.ownerDocument)) dialog.current?.close();
    });
    const look = () => {
      const { shared = "", state } = main.dataset;
      if (["wins", "open", "stopped", "refused"].includes(shared)) settle(shared as Verdict);
      else setVerdict(state === "error" ? "failed" : undefined);
    };
    observer.current = new MutationObserver(look);
    observer.current.observe(main, { attributeFilter: ["data-shared", "data-state"] });
    look();
  }

  const title = words.title({ name: student.name, title: level.title });
  return (
    <dialog ref={dialog} class={address && "replay"} aria-label={title} onClose={onClose}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          {words.close}
        </button>
      </div>
      <p class="verdict" role="status" data-verdict={verdict}>
        {words.verdicts[verdict ?? "waiting"]}
      </p>
      <SameRun {...claim} />
      {address && (
        <iframe src={address} title={title} onLoad={(event) => watch(event.currentTarget)} />
      )}
    </dialog>
  );
}
