// What the build wrote. It has no types, so names alone must tell what it uses.
import { entryAt, homesOf, lacking, partsOf } from "./support.mjs";

const all = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))];

/** Each name of a member, with every interface's member of that name. */
const members = new Map();
for (const home of ["api", "javascript.builtins", "webassembly.api"])
  for (const owner of partsOf(home).map((name) => `${home}.${name}`))
    for (const name of partsOf(owner))
      members.set(name, [...(members.get(name) ?? []), `${owner}.${name}`]);

const isNew = (path) => lacking(path).length > 0;
const ownerOf = (path) => path.slice(0, path.lastIndexOf("."));

/** A member of a new interface needs no report: the way to that interface gets one. */
function newMembers(name) {
  const paths = members.get(name) ?? [];
  return paths.every(isNew) ? paths.filter((path) => !isNew(ownerOf(path))).slice(0, 1) : [];
}

/** `judged` holds the names in our own sources, which their types have answered for. */
export function usesInScript(script, judged) {
  const unjudged = (pattern) => all(script, pattern).filter((name) => !judged.has(name));
  const statics = all(script, /(?<![\w$.])([A-Z]\w+\.\w+)/g).flatMap((both) => {
    const [owner, name] = both.split(".");
    return homesOf(owner).flatMap((home) => [`${home}.${name}`, `${home}.${name}_static`]);
  });
  return [
    ...statics,
    ...unjudged(/(?:\bnew |\binstanceof |\bextends |[=(,;!&|?:])([A-Z]\w{3,})\b(?!:)/g).flatMap(
      homesOf,
    ),
    ...unjudged(/(?<![\w$.])([a-z]\w{5,})\(/g).flatMap((name) => [
      `api.${name}`,
      `api.Window.${name}`,
    ]),
    ...unjudged(/(?<=[\w$)\]?])\.([a-z]\w{3,})/g).flatMap(newMembers),
    ...all(script, /compressionStream\("([\w-]+)"/gi).map(
      (format) => `api.CompressionStream.CompressionStream.${format}`,
    ),
    ...all(script, /[\w)\]]:(has|popover-open|user-invalid|user-valid|state|dir)\b[("',`]/g).map(
      (name) => `css.selectors.${name}`,
    ),
  ];
}

const FUNCTION_HOMES = ["", ".color", ".image", ".gradient", ".basic-shape", ".transform-function"];

/** Of minified styles without nesting. A property counts as old if its prefixed twin is there. */
export function usesInStyle(style) {
  const uses = all(style, /@([a-z-]+)/g).map((name) => `css.at-rules.${name}`);
  for (const query of all(style, /@media([^{]+)/g))
    uses.push(...all(query, /\(([a-z-]+)/g).map((name) => `css.at-rules.media.${name}`));
  for (const selector of all(style, /(?<=^|[{}])([^{}@]+)\{/g))
    uses.push(...all(selector, /:([a-z-]+)/g).map((name) => `css.selectors.${name}`));
  for (const [, name, value] of style.matchAll(/(?<=[{;])\s*([a-z-]+):([^;{}]+)(?=[;}])/g)) {
    const path = `css.properties.${name}`;
    if (style.includes(`-webkit-${name}:`) && !lacking(path, "-webkit-").length) continue;
    uses.push(path, ...all(value, /([a-z][a-z-]+)/g).map((word) => `${path}.${word}`));
    for (const call of all(value, /([a-z-]+)\(/g))
      uses.push(...FUNCTION_HOMES.map((home) => `css.types${home}.${call}`));
    uses.push(...all(value, /\d([a-z]+)/g).map((unit) => `css.types.length.${unit}`));
  }
  return uses;
}

export function usesInPage(html, judged) {
  const inside = (pattern) => all(html, pattern).join("\n");
  const markup = html.replace(/<(script|style)[^>]*>.*?<\/\1>/gs, "");
  const tags = [...markup.matchAll(/<([a-z]+)([^>]*)>/g)].flatMap(([, tag, rest]) => [
    `html.elements.${tag}`,
    ...all(rest.replace(/"[^"]*"/g, ""), /\s([a-z]+)/g).map((name) =>
      entryAt(`html.elements.${tag}.${name}`)
        ? `html.elements.${tag}.${name}`
        : `html.global_attributes.${name}`,
    ),
  ]);
  return [
    ...tags,
    ...usesInScript(inside(/<script(?: type="module")?>(.*?)<\/script>/gs), judged),
    ...usesInStyle(inside(/<style>(.*?)<\/style>/gs)),
  ];
}
