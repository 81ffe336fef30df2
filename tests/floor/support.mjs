// MDN's tables of what each browser supports, read against the floor.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

export const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");
const floor = JSON.parse(readFileSync(new URL("../../site/browsers.json", import.meta.url)));

export const entryAt = (path) =>
  path
    .split(".")
    .reduce((entry, key) => (Object.hasOwn(entry ?? {}, key) ? entry[key] : null), tables);

export const partsOf = (path) =>
  Object.keys(entryAt(path) ?? {}).filter((key) => key !== "__compat");

const isUpTo = (version, limit) =>
  version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

/** The browsers of the floor that lack a feature. `prefix` is one that it is written with too. */
export function lacking(path, prefix) {
  const support = entryAt(path)?.__compat?.support;
  const has = (browser) =>
    [support[browser === "ios" ? "safari_ios" : browser]]
      .flat()
      .some(
        (range) =>
          range.version_added &&
          isUpTo(range.version_added, floor[browser]) &&
          !(range.version_removed && isUpTo(range.version_removed, floor[browser])) &&
          !range.flags &&
          !range.alternative_name &&
          [undefined, prefix].includes(range.prefix),
      );
  return support ? Object.keys(floor).filter((browser) => !has(browser)) : [];
}

/** Where the tables keep a global, or an interface, by the name that JavaScript gives it. */
export const homesOf = (name) =>
  ["api", "javascript.builtins", "javascript.builtins.Intl", "webassembly.api"]
    .map((home) => `${home}.${name}`)
    .filter(entryAt);
