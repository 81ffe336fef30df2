/** The preview of a table: each column's type and first cells, and what it is used as. */
import { listed } from "../words";
import { columns as words } from "./text.toml";

interface Column {
  name: string;
  type: "number" | "text";
  labels: number;
  missing: number;
  problem: string;
  cells: string[];
}

export interface Choice {
  features: string[];
  target: string;
}

/** Rows that may not be data, named by the first of them. */
export interface Aside {
  row: number;
  finding: string;
  left_out: boolean;
}

/** From openbox/own_data.py, with its suggested choice. */
export interface Preview extends Choice {
  rows: number;
  columns: Column[];
  ambiguous: boolean;
  unicode: boolean;
  asides: Aside[];
  needs: {
    target: "number" | "classes" | "none";
    features: [fewest: number, most: number];
    classes: [fewest: number, most: number];
  };
}

/** One feature too many pushes out the one that was chosen first. */
function toggledFeature({ features, target }: Choice, name: string, most: number): Choice {
  if (features.includes(name)) return { features: features.filter((f) => f !== name), target };
  const next = [...features, name];
  const pushedOut = next.length > most ? next.shift() : undefined;
  return { features: next, target: name === target ? (pushedOut ?? "") : target };
}

/** Making a feature the target swaps the two. */
function withTarget({ features, target }: Choice, name: string): Choice {
  return { features: features.map((f) => (f === name ? target : f)).filter(Boolean), target: name };
}

function typeOf({ type, labels, missing, problem }: Column): string {
  const kind = problem
    ? words.doubtful
    : type === "number"
      ? words.numbers
      : words.text({ count: labels });
  return missing ? listed([kind, words.missing({ count: missing })], "") : kind;
}

const featuresWanted = (fewest: number, count: number) =>
  fewest === count ? words.features({ count }) : words.featureRange({ fewest, count });
const classesWanted = (fewest: number, count: number) =>
  fewest === count ? words.classes({ count }) : words.classRange({ fewest, count });

interface Props {
  preview: Preview;
  choice: Choice;
  onChoose: (choice: Choice) => void;
}

export function Columns({ preview: { needs, columns }, choice, onChoose }: Props) {
  const [fewest, most] = needs.features;
  const hasTarget = needs.target !== "none";
  return (
    <>
      <p>
        {featuresWanted(fewest, most)} {needs.target === "number" && words.numberTarget}
        {needs.target === "classes" && classesWanted(...needs.classes)}
      </p>
      <table class="columns" aria-label={words.title}>
        <thead>
          <tr>
            <th>{words.column}</th>
            <th>{words.feature}</th>
            {hasTarget && <th>{words.target}</th>}
          </tr>
        </thead>
        <tbody>
          {columns.map((column) => (
            <tr key={column.name}>
              <th scope="row">
                <b>{column.name}</b>{" "}
                <span data-tint={column.problem ? "orange" : "grey"} title={column.problem}>
                  {typeOf(column)}
                </span>
                <small>{column.cells.map((cell) => cell || words.blankCell).join(" · ")}</small>
              </th>
              <td>
                <label>
                  <input
                    type={most === 1 ? "radio" : "checkbox"}
                    name="own-feature"
                    aria-label={words.asFeature({ name: column.name })}
                    checked={choice.features.includes(column.name)}
                    onChange={() => onChoose(toggledFeature(choice, column.name, most))}
                  />
                </label>
              </td>
              {hasTarget && (
                <td>
                  <label>
                    <input
                      type="radio"
                      name="own-target"
                      aria-label={words.asTarget({ name: column.name })}
                      checked={choice.target === column.name}
                      onChange={() => onChoose(withTarget(choice, column.name))}
                    />
                  </label>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
