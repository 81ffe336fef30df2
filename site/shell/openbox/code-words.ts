/** What the Code view says. */
export const words = {
  loading: "Fetching the code and the rest of Python’s library…",
  retry: "Try again",
  files: "Files",
  editor: "Python source. Press Escape and then Tab to leave it.",
  exercise: "Write it yourself",
  run: "Run",
  check: "Check",
  restore: "Restore original",
  undo: "Undo restore",
  intro:
    "This is the Python behind the sim. Change it, then press Run or Ctrl+Enter. Escape, then Tab, leaves the editor.",
  notRun: "These edits are not running. Press Run.",
  working: "Working…",
  restarted: "The sim has restarted. Step or play it.",
  restored: "This text is back to the original code.",
  running: (parts: string[]) => `Running: ${parts.join(" and ") || "the original code"}`,
  yours: (file: string, asShown: boolean) => `your ${asShown ? "" : "earlier "}${file}`,
  answer: "answer",
  passed: (total: number) => `Every case passes: ${total} were tried.`,
  answerReplaces: (file: string) =>
    `Your answer runs in place of your edits to ${file}. They are kept: press Run there to go back to them.`,
  fileReplaces: (file: string) =>
    `This ${file} runs in place of your answer to the exercise, which is kept.`,
  failedFurther:
    "Not yet: the small cases pass, but others were tried too. The first row is the smallest that differs.",
  failed: (wrong: number, total: number) => `Not yet: ${wrong} of ${total} cases differ.`,
  unsaved:
    "This browser will not keep your edits after you leave. Copy them, or download the script under Save.",
  columns: ["Input", "Expected", "Actual"],
  cases: "Cases",
  console: "Printed output",
  clear: "Clear",
};
