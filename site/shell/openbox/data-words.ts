/** What the Data view says. Refusals come from Python, in data/ and openbox/reader/. */
const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const words = {
  invitation: "Train this sim on your own table. It never leaves your browser.",
  choose: "Choose a CSV file",
  orDrop: "or drop one on the sim",
  paste: "Or paste cells from a spreadsheet, with their column names",
  usePasted: "Use this text",
  pastedName: "pasted cells",
  limits: "Up to 10 MB, 100,000 rows and 200 columns. Past 2,000 rows, a random sample is used.",
  tooLarge: "The file is larger than the limit of 10 MB. Keep fewer rows or columns.",
  unreadable: (name: string) => `“${name}” could not be opened. If it is a folder, choose a file.`,
  reading: "Reading your table…",
  unchanged: "The sim keeps the data that it had.",
  inUse: "In use:",

  size: (rows: number, columns: number) => `${counted(rows, "row")}, ${counted(columns, "column")}`,
  features: (fewest: number, most: number) =>
    fewest === most
      ? `Choose ${counted(most, "feature")} to learn from.`
      : `Choose ${fewest} to ${most} features to learn from.`,
  numberTarget: "The target is the number to predict.",
  classTarget: (fewest: number, most: number) =>
    fewest === most
      ? `The target has ${most} classes.`
      : `The target has ${fewest} to ${most} classes.`,
  columns: "Columns",
  column: "Column",
  feature: "Feature",
  target: "Target",
  asFeature: (name: string) => `Feature: ${name}`,
  asTarget: (name: string) => `Target: ${name}`,
  numbers: "numbers",
  text: (labels: number) => `text, ${counted(labels, "label")}`,
  doubtful: "needs a fix",
  missing: (count: number) => `${count.toLocaleString("en")} missing`,
  blankCell: "(empty)",
  asides: "Rows that may not be data",
  leftOut: "Left out:",
  used: "Used as data:",
  takeBack: "Take back",
  leaveOut: "Leave out",
  useColumns: "Use these columns",
  codePage: "If letters look wrong, read them as",
  decimalMark: "In this table, the decimal mark is",
  marks: { "": "not chosen", ".": "a point: 1,234.5", ",": "a comma: 1.234,5" },
};
