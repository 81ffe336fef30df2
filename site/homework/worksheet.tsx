/** Turns the paper worksheet into one to type in. Each box shows what is stored, and no more. */
import { render } from "preact";
import { all } from "../pages/elements";
import { onProgress } from "../shell/progress";
import { unsaved } from "../shell/storage";
import { AnswerView, anchorOf } from "./answer";
import { attachment } from "./attach";
import type { Answer } from "./hand-in";
import { storageTrouble } from "./keeping";
import { fetchLesson } from "./lesson";
import { figuresToDrawOn, Pad } from "./pad";
import { Field, Room } from "./room";
import { shuttle } from "./shuttle";
import { setStudentName, studentName } from "./stored";
import { changeAnswer, storedAnswer, storedAnswers } from "./stored-answers";
import { keeping, report, sheet } from "./text.toml";

const part = (name: string) => all(`[data-${name}]`)[0];

/** Enter goes on to the next box, which spares a phone's user a tap on a small cell. */
function onward(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const boxes = all(".sheet textarea");
  boxes[boxes.indexOf(event.currentTarget as HTMLElement) + 1]?.focus();
}

function paintKeeping(): void {
  const [status, trouble] = [part("keeping"), storageTrouble()];
  const text = trouble || keeping.kept;
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("trouble", !!trouble);
}

function paintName(): void {
  const name = studentName();
  const type = (typed: string) => {
    setStudentName(typed);
    paintName();
    paintKeeping();
  };
  render(
    <Field
      aria-labelledby="name-label"
      maxLength={100}
      enterkeyhint="next"
      value={name}
      onKeyDown={onward}
      onInput={({ currentTarget }) => type(currentTarget.value)}
    />,
    part("name"),
  );
  part("date").textContent =
    name && new Date().toLocaleDateString(LANGUAGE.code, { dateStyle: "long" });
}

/** A task may need a level that is still locked. */
function offerLevels(frame: HTMLIFrameElement): void {
  const place = part("any-level");
  const levels = Array.from({ length: Number(place.dataset.anyLevel) }, (_, index) => index + 1);
  const button = (level: number) => (
    <button
      type="button"
      key={level}
      aria-label={sheet.level({ number: level })}
      onClick={() => frame.contentWindow?.postMessage({ glassbox: 1, command: "level", level })}
    >
      {level}
    </button>
  );
  if (levels.length > 1) render([<span key="">{sheet.anyLevel}</span>, levels.map(button)], place);
}

async function offerExercise(slug: string): Promise<void> {
  if (!(await fetchLesson("../", slug))?.exercise) return;
  render(
    <>
      <h2>{report.exercise}</h2>
      <p>{sheet.exercise}</p>
      <a href="main.html#code">{sheet.openCode}</a>
    </>,
    part("exercise"),
  );
}

/** As answer.css needs them. */
function nameColumns(table: HTMLTableElement): void {
  const columns = all("thead tr > *", table).map(({ textContent }) => textContent);
  table.parentElement?.classList.add("stacking");
  table.parentElement?.style.setProperty("--columns", String(columns.length));
  for (const cell of all("tbody tr > *", table) as HTMLTableCellElement[])
    cell.dataset.column = columns[cell.cellIndex] ?? "";
}

export function makeTypable(slug: string): void {
  const frame = document.getElementById("sim") as HTMLIFrameElement;
  const ids = all(".room").map(({ dataset }) => dataset.question ?? "");
  const figures = figuresToDrawOn();
  for (const room of all(".room")) room.id = anchorOf(room.dataset.question ?? "");
  for (const table of document.querySelectorAll<HTMLTableElement>(".scroller > table"))
    if (table.querySelector("[data-cell]")) nameColumns(table);

  function paintQuestion(id: string): void {
    const answer = storedAnswer(slug, id);
    const change = (how: (now: Answer) => Partial<Answer>) => {
      changeAnswer(slug, id, how);
      paintQuestion(id);
      paintKeeping();
    };
    const own = figures.filter(({ question }) => question === id);
    for (const [n, { image, place }] of own.entries())
      render(<Pad name={String(n)} {...{ image, answer, change }} />, place);
    const position = { number: ids.indexOf(id) + 1, count: ids.length };
    for (const place of all(`[data-question="${id}"]`)) {
      const { cell, label = "" } = place.dataset;
      render(
        cell ? (
          <Field
            aria-label={label}
            enterkeyhint="next"
            autocapitalize="off"
            // A browser leaves a cell that is half in view as it is.
            onFocus={({ currentTarget }) => currentTarget.scrollIntoView({ block: "nearest" })}
            value={answer.cells?.[cell] ?? ""}
            onKeyDown={onward}
            onInput={({ currentTarget }) =>
              change(({ cells }) => ({ cells: { ...cells, [cell]: currentTarget.value } }))
            }
          />
        ) : (
          <Room {...{ label, position, answer, change }} attachment={() => attachment(frame)}>
            {!own.length && <Pad name="0" {...{ answer, change }} />}
          </Room>
        ),
        place,
      );
      place.classList.toggle("filled", !!(answer.text.trim() || answer.picture));
    }
  }

  function paint(): void {
    paintName();
    ids.forEach(paintQuestion);
    const strays = Object.entries(storedAnswers(slug)).filter(([id]) => !ids.includes(id));
    render(
      strays.map(([id, answer]) => (
        <div class="other" key={id}>
          <h3>{report.gone({ id })}</h3>
          <AnswerView answer={answer} sim="" />
        </div>
      )),
      part("strays"),
    );
    paintKeeping();
  }

  paint();
  onProgress(paint);
  addEventListener("pageshow", paint);
  // Where storage is denied, this is the only sign that the sim's Guide has cleared the work.
  frame.addEventListener("load", paint);
  addEventListener("beforeunload", (event) => {
    if ([...unsaved.keys()].some((key) => key.startsWith("glassbox.answers.")))
      event.preventDefault();
  });
  offerLevels(frame);
  offerExercise(slug);
  shuttle(part("shuttle"), frame, all(".sheet")[0]);
  // The browser looked for it before it was there.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
