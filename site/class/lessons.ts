/** The lessons as the class met them: the site's, and whatever else the hand-ins hold. */
import { isEmpty } from "../homework/answer";
import type { Answer, LessonWork } from "../homework/hand-in";
import { fetchLesson, type Lesson as Published, type Question } from "../homework/lesson";
import { report } from "../homework/text.toml";
import { explainLoss } from "../pages/trouble";
import { alphabetically, type Student, workOf } from "./students";

export interface Lesson extends Published {
  /** Whether this site can replay its runs. */
  isHere: boolean;
  /** HTML by a question's id, from publish/pages/keys.py. Under "" is the key for the others. */
  key?: Record<string, string>;
}

/** From templates/class.html. */
export const site: { slugs: string[]; keyed: string[]; keys: boolean } = JSON.parse(
  document.getElementById("site")?.textContent ?? "",
);

export const SIMS = "sims/";

const fetchKey = (slug: string) =>
  fetch(`${SIMS}${slug}/key.json`)
    .then((response) => response.json())
    .catch(() => undefined);

/** Nothing from a hand-in is ever put in a request, so only the site's own slugs are. */
export async function loadLesson(slug: string): Promise<Lesson | undefined> {
  if (!site.slugs.includes(slug)) return undefined;
  const [lesson, key] = await Promise.all([
    fetchLesson(SIMS, slug),
    site.keyed.includes(slug) ? fetchKey(slug) : undefined,
  ]);
  if (!lesson) explainLoss(`${SIMS}${slug}/lesson.json`);
  return lesson && { ...lesson, key, isHere: true };
}

export const isAnswered = (answer?: Answer): answer is Answer => !!answer && !isEmpty(answer);

export const answeredIn = ({ answers }: LessonWork): string[] =>
  Object.keys(answers).filter((id) => isAnswered(answers[id]));

const beyond = (known: string[], met: string[]) => [
  ...new Set(met.filter((name) => !known.includes(name))),
];

/** The "(5 minutes)" in a heading is for planning the lesson. */
const untimed = (question: Question): Question => ({
  ...question,
  heading: question.heading.replace(/\s*\(\d+\smin[^()]*\)/, ""),
});

function widened(lesson: Lesson, works: LessonWork[]): Lesson {
  const levels = beyond(
    lesson.levels.map(({ name }) => name),
    works.flatMap((work) => Object.keys(work.levels)),
  ).map((name) => ({ name, title: name, goal: "" }));
  const questions = beyond(
    lesson.questions.map(({ id }) => id),
    works.flatMap(answeredIn).sort(alphabetically),
  ).map((id) => ({ id, heading: report.question({ id }), wording: "", tables: [] }));
  const beats = beyond(
    lesson.beats.filter(({ asks }) => asks).map(({ name }) => name),
    works.flatMap((work) => Object.keys(work.guesses)),
  ).map((name) => ({ name, asks: true }));
  return {
    ...lesson,
    beats: [...lesson.beats, ...beats],
    levels: [...lesson.levels, ...levels],
    questions: [...lesson.questions.map(untimed), ...questions],
  };
}

const STRANGER = { number: Infinity, levels: [], beats: [], questions: [], exercise: "" };

/** Those that anyone handed in, in the order of the course. */
export function lessonsOf(students: Student[], loaded: Map<string, Lesson>): Lesson[] {
  const slugs = new Set(students.flatMap(({ lessons }) => [...lessons.keys()]));
  return [...slugs]
    .map((slug) =>
      widened(
        loaded.get(slug) ?? { ...STRANGER, slug, title: slug, isHere: false },
        students.flatMap(({ lessons }) => lessons.get(slug) ?? []).map(({ work }) => work),
      ),
    )
    .sort((a, b) => a.number - b.number || alphabetically(a.title, b.title));
}

export const predictionsIn = ({ beats }: Lesson): number => beats.filter(({ asks }) => asks).length;

export function countsOf(work: LessonWork) {
  const guesses = Object.values(work.guesses);
  const { exercise } = work;
  const checked = exercise?.passed === undefined ? "unchecked" : "failed";
  return {
    won: Object.keys(work.levels).length,
    answered: answeredIn(work).length,
    guessed: guesses.length,
    right: guesses.filter(({ right }) => right).length,
    exercise: !exercise ? "none" : exercise.passed ? "passed" : checked,
  } as const;
}

export const levelsWonBy = (student: Student, lessons: Lesson[]): number =>
  lessons.flatMap(({ slug }) => Object.keys(workOf(student, slug)?.levels ?? {})).length;
