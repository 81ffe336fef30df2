/** The Code view: the algorithm's own source, to read, change and run, and the exercise. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { EXERCISE, storeResult } from "../../homework/stored-code";
import { obstacleAt } from "../../python/obstacle";
import { engine } from "../engine";
import type { Problem } from "../generated";
import { outline, page } from "../page";
import { player } from "../player";
import { plain } from "../rich-text";
import { REPLACED, savedSource, saveSource } from "../saved-code";
import { noTool } from "../text.toml";
import { listed } from "../words";
import { type Case, Cases, shortfall, type Verdict } from "./code-cases";
import { OtherVersion } from "./code-versions";
import type { Editor } from "./editor";
import type { Explanations } from "./explanations";
import { code as words } from "./text.toml";
import "./code.css";

const INTRO = matchMedia("(any-pointer: fine)").matches
  ? `${words.intro} ${words.keys}`
  : words.intro;

interface Files {
  /** CodeMirror is large, so only this view downloads it. */
  CodeEditor: typeof Editor;
  sources: Record<string, string>;
  explanations: Record<string, Explanations>;
  exercise: { module: string; function: string; task: string; source: string } | null;
}

/** By the key under which each is saved. */
type Texts = Record<string, string>;

const fileName = (module: string) => `${module.split(".").at(-1)}.py`;

function Workbench({
  CodeEditor,
  sources,
  explanations,
  exercise,
  open,
}: Files & { open: boolean }) {
  const modules = Object.keys(sources);
  const stage = engine.frame.scene.function;
  const exerciseKey = `${exercise?.module}${EXERCISE}`;
  const originals = exercise ? { ...sources, [exerciseKey]: exercise.source } : sources;
  const textOf = (key: string) => savedSource(key) ?? originals[key];
  const [key, setKey] = useState(
    modules.find(savedSource) ??
      modules.find((m) => sources[m].includes(`def ${stage}(`)) ??
      modules[0],
  );
  const [said, say] = useState("");
  const [fault, setFault] = useState<Problem>();
  const [cases, setCases] = useState<Case[]>([]);
  // What was said of a run of the learner's code ends with that run.
  useLayoutEffect(() => {
    if (engine.problem) say("");
  }, [engine.problem]);
  const [kept, setKept] = useState(true);
  const practising = key === exerciseKey ? exercise : null;
  const moduleOf = (name: string) => name.replace(EXERCISE, "");

  /** The texts that Python last accepted. They are gone once the frame says that no edit runs. */
  const accepted = useRef<Texts>({});
  const running = (): Texts => (engine.frame.edited_code ? accepted.current : {});
  const runningExcept = (module: string): Texts =>
    Object.fromEntries(Object.entries(running()).filter(([name]) => moduleOf(name) !== module));
  /** Gives a caution about the code, or nothing. */
  const run = async (texts: Texts): Promise<string> => {
    const entries = Object.entries(texts).map(([name, text]) => [moduleOf(name), text]);
    if (!entries.length) return engine.returnToOriginal().then(() => "");
    // All that is to run is in `texts`, so the memory that earlier code took can go.
    if (engine.session?.swollen) await engine.restart();
    const args = { sources: Object.fromEntries(entries) };
    const { caution } = await engine.ask<{ caution: string }>("editing", "run", args);
    accepted.current = texts;
    engine.changed();
    return caution;
  };

  const attempt = async (work: () => Promise<string>) => {
    player.pause();
    Object.assign(engine, { problem: undefined, printed: "" });
    setFault(undefined);
    setCases([]);
    say(words.working);
    try {
      say(await work());
    } catch (error) {
      const problem = ((error as Error).cause as Problem | undefined) ?? {
        message: (error as Error).message,
      };
      say("");
      setFault(problem);
      if (!practising && problem.module) setKey(problem.module);
    }
  };
  // A file and the answer to its exercise are two versions of one module, so only one can run.
  const runFiles = async () => {
    const answer = running()[exerciseKey];
    const keepsAnswer = answer !== undefined && key !== exercise?.module;
    const edited = modules.filter((m) => savedSource(m) !== undefined);
    const texts = Object.fromEntries(edited.map((m) => [m, textOf(m)]));
    if (keepsAnswer) delete texts[moduleOf(exerciseKey)];
    const caution = await run(keepsAnswer ? { ...texts, [exerciseKey]: answer } : texts);
    const replaced =
      answer !== undefined && !keepsAnswer ? words.fileReplaces({ file: fileName(key) }) : "";
    return `${engine.frame.edited_code ? words.restarted : ""} ${replaced} ${caution}`.trim();
  };
  const checkExercise = async (module: string) => {
    const source = textOf(exerciseKey);
    const keep = (passed: boolean, verdict: string) =>
      storeResult(outline.slug, { module, source, passed, verdict: plain(verdict).trim() });
    const verdict = await engine.ask<Verdict>("editing", "check", { source }).catch((error) => {
      // Without a cause it is a download that failed, and not the answer.
      if (error.cause) keep(false, error.message);
      throw error;
    });
    const praise = words.passed({ count: verdict.shown + verdict.further });
    setCases(verdict.cases);
    keep(!shortfall(verdict), shortfall(verdict) || praise);
    if (shortfall(verdict)) return shortfall(verdict);
    const replaced = module in running() ? words.answerReplaces({ file: fileName(module) }) : "";
    await run({ ...runningExcept(module), [exerciseKey]: source });
    return `${praise} ${replaced}`;
  };
  const go = () => attempt(() => (practising ? checkExercise(practising.module) : runFiles()));
  const edit = (edited: string, text: string) => {
    if (text === textOf(edited)) return;
    setKept(saveSource(edited, text === originals[edited] ? undefined : text));
    say("");
    engine.changed();
  };
  /** Restore and its undo are one exchange between the text and a spare copy. */
  const exchange = () => {
    const [text, spare] = [savedSource(key), savedSource(key + REPLACED)];
    saveSource(key + REPLACED, text);
    saveSource(key, text === undefined ? spare : undefined);
    attempt(async () => {
      if (text === undefined) return "";
      // Blanking the exercise leaves the edits to its file running.
      if (practising && practising.module in running()) return words.restored;
      const others = runningExcept(moduleOf(key));
      await engine.returnToOriginal();
      await run(others);
      return words.restored;
    });
  };

  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor | undefined>(undefined);
  const handlers = useRef({ edit, run: go });
  Object.assign(handlers.current, { edit, run: go });
  useLayoutEffect(() => {
    const labels = { editor: words.editor, control: words.control };
    if (frame.current) editor.current ??= new CodeEditor(frame.current, labels, handlers.current);
    editor.current?.show(key, textOf(key), explanations[moduleOf(key)]);
  }, [key, textOf(key)]);

  const problem = engine.problem ?? fault;
  const here = problem?.module === (practising?.module ?? key);
  const marked = practising?.function ?? stage;
  useLayoutEffect(() => {
    const errorLine = here ? problem?.line : undefined;
    editor.current?.point({ stage: marked, errorLine, toEnd: !!practising });
  }, [key, marked, problem, open, cases.length]);

  const output = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (engine.printed) output.current?.scrollTo(0, output.current.scrollHeight);
  }, [engine.printed]);

  // In a short drawer, the verdict would otherwise appear below its edge.
  useLayoutEffect(() => {
    const view = output.current?.closest(".view");
    if (cases.length || fault) view?.scrollTo(0, view.scrollHeight);
  }, [cases, fault]);

  const undoable = savedSource(key) === undefined && savedSource(key + REPLACED) !== undefined;
  const whose = Object.entries(running()).map(([name, text]) => {
    const asShown = text === textOf(name);
    if (name === exerciseKey) return asShown ? words.yourAnswer : words.yourEarlierAnswer;
    return (asShown ? words.yourFile : words.yourEarlierFile)({ file: fileName(name) });
  });
  const waiting = savedSource(key) !== undefined && textOf(key) !== running()[key];
  const standing = waiting ? words.notRun : INTRO;
  const clear = () => {
    engine.printed = "";
    engine.changed();
  };
  return (
    <div class="code">
      <fieldset class="actions" aria-label={words.files}>
        {Object.keys(originals).map((name) => (
          <button type="button" key={name} aria-pressed={name === key} onClick={() => setKey(name)}>
            {name === exerciseKey ? words.exercise : fileName(name)}
          </button>
        ))}
      </fieldset>
      {practising && (
        <p>
          {plain(practising.task)
            .split("`")
            .map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part))}
        </p>
      )}
      <div class="editor" ref={frame} />
      <div class="actions">
        <button type="button" class="primary" onClick={go}>
          {practising ? words.check : words.run}
        </button>
        {(undoable || savedSource(key) !== undefined) && (
          <button type="button" onClick={exchange}>
            {undoable ? words.undo : words.restore}
          </button>
        )}
        <OtherVersion name={key} />
        {engine.printed && (
          <button type="button" onClick={clear}>
            {words.clear}
          </button>
        )}
        <b class="whose" aria-live="polite">
          {whose.length ? words.running({ list: listed(whose) }) : words.runningOriginal}
        </b>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it */}
      <div class="output" ref={output} tabIndex={0}>
        <p role="status" data-tint={problem ? "orange" : "grey"}>
          {problem ? plain(problem.message) : said || (!practising && standing)}
        </p>
        {!kept && <p data-tint="orange">{words.unsaved}</p>}
        {practising && cases.length > 0 && <Cases cases={cases} />}
        {engine.printed && (
          <pre role="log" aria-live="off" aria-label={words.console}>
            {engine.printed}
          </pre>
        )}
      </div>
    </div>
  );
}

export default function CodeView({ open }: { open: boolean }) {
  const [files, setFiles] = useState<Files | Error>();
  useEffect(() => {
    if (files) return;
    const downloads = Promise.all([
      import("./editor"),
      page.explanations ? fetch(page.explanations).then((response) => response.json()) : {},
    ]).catch(async () => {
      // Only the bundler knows the editor's address, so this asks for its neighbour.
      throw new Error((await obstacleAt(page.views.script)) ?? noTool);
    });
    Promise.all([engine.ask<Files>("editing", "files"), downloads]).then(
      ([found, [{ Editor }, explanations]]) =>
        setFiles({ ...found, explanations, CodeEditor: Editor }),
      setFiles,
    );
  }, [files]);
  if (!files) return <p role="status">{words.loading}</p>;
  if (!(files instanceof Error)) return <Workbench {...files} open={open} />;
  return (
    <>
      <p role="alert">{files.message}</p>
      <button type="button" onClick={() => setFiles(undefined)}>
        {words.retry}
      </button>
    </>
  );
}
