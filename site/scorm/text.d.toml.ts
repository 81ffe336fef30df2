// Made from text.toml by: python -m glassbox.publish.script_words
export const noLms: string;
export const noCredit: string;
export const waiting: string;
export const visit: string;
export const won: Sentence<"total" | "won">;
export const left: Sentence<"levels">;
export const sent: Sentence<"score">;
export const notSent: string;
