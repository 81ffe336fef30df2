// Made from text.toml by: python -m glassbox.publish.script_words
export const filter: Sentence<"host">;
export const missing: string;
export const wrongType: string;
export const onDisk: string;
