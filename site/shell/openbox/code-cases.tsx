/** The outcome of Check, from openbox/editing. */
import { cases as words } from "./text.toml";

export interface Case {
  input: string;
  expected: string;
  actual: string;
  passed: boolean;
}

export interface Verdict {
  /** The shown cases. If they all pass, the smallest further one that differs goes before them. */
  cases: Case[];
  shown: number;
  further: number;
  caution: string;
}

/** Why the answer does not pass, or nothing. */
export function shortfall({ cases, shown, caution }: Verdict): string {
  const wrong = cases.filter(({ passed }) => !passed).length;
  if (!wrong) return "";
  return `${cases.length > shown ? words.failedFurther : words.failed({ count: wrong, total: shown })} ${caution}`;
}

export function Cases({ cases }: { cases: Case[] }) {
  return (
    <table class="cases" aria-label={words.title}>
      <thead>
        <tr>
          {[words.input, words.expected, words.actual].map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {cases.map(({ input, expected, actual, passed }) => (
          <tr key={input}>
            <td>{input}</td>
            <td>{expected}</td>
            <td data-tint={passed ? "green" : "orange"}>
              {passed ? "✓" : "✗"} {actual}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
