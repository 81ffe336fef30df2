// Made from text.toml by: python -m glassbox.publish.script_words
export const levels: Sentence<"count">;
export const levelsWon: Sentence<"count" | "won">;
export const start: Sentence<"title">;
export const carryOn: Sentence<"title">;
export const goBack: Sentence<"title">;
export const cleared: string;
export const notDownloaded: string;
