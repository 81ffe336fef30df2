// node check.mjs TSCONFIG FILE...: prints, as JSON, each feature that they use above the floor.
import { readFileSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import { usesInPage, usesInScript, usesInStyle } from "./built.mjs";
import { readSources } from "./sources.mjs";
import { lacking } from "./support.mjs";

const READERS = {
  ".js": usesInScript,
  ".mjs": usesInScript,
  ".css": usesInStyle,
  ".html": usesInPage,
};

const [config, ...files] = process.argv.slice(2);
const { uses, names } = readSources(resolve(config));
for (const file of files)
  for (const path of new Set(READERS[extname(file)](readFileSync(file, "utf8"), names)))
    uses.push([path, file]);

const found = {};
for (const [path, file] of uses) {
  if (!lacking(path).length) continue;
  found[path] ??= { lacking: lacking(path), files: [] };
  if (!found[path].files.includes(basename(file))) found[path].files.push(basename(file));
}
process.stdout.write(JSON.stringify(found));
