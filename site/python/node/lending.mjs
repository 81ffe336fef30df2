// The shell is inside main.html, which saves the first picture a round trip, so no file can import
// it. What the views in shell/openbox/ import from it is lent to them through one global.
import { dirname, join, relative, resolve, sep } from "node:path";

const SHELL = resolve("shell");
const VIEWS = join(SHELL, "openbox", sep);

/** The name by which the shell knows a module that a view imports, if it is one to borrow. */
function borrowed({ path, resolveDir, kind }) {
  if (/^preact($|\/)/.test(path)) return path;
  if (kind !== "import-statement" || /^[@a-z][^:]*$|\.(toml|css)$/.test(path)) return;
  const file = resolve(resolveDir, path);
  if (file.startsWith(SHELL + sep) && !file.startsWith(VIEWS))
    return `./${relative(SHELL, file).replaceAll(sep, "/").replace(/\.ts$/, "")}`;
}

const onBorrowing = (build, how) =>
  build.onResolve({ filter: /./ }, (request) => {
    const path = borrowed(request);
    return path ? { path, ...how } : undefined;
  });

/** For the bundle of the views. */
export const borrowing = {
  name: "borrowing",
  setup(build) {
    onBorrowing(build, { namespace: "shell" });
    build.onLoad({ filter: /./, namespace: "shell" }, ({ path }) => ({
      contents: `module.exports = glassboxShell[${JSON.stringify(path)}]`,
    }));
  },
};

/** Bundled without the shell, the views begin with a list of just what they need of it. */
async function namesBorrowed(build, entry, plugins) {
  const apart = { name: "apart", setup: (views) => onBorrowing(views, { external: true }) };
  const { outputFiles } = await build.esbuild.build({
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    tsconfigRaw: build.initialOptions.tsconfigRaw,
    packages: "external",
    loader: { ".css": "empty" },
    write: false,
    plugins: [apart, ...plugins],
  });
  const names = {};
  const imports = outputFiles[0].text.matchAll(/^import ([^;]+) from "(\.\/.+|preact.*)";$/gm);
  for (const [, clause, path] of imports) {
    if (!clause.startsWith("{")) throw new Error(`A view must name what it takes from ${path}.`);
    const taken = clause.replace(/ as \w+/g, "").match(/\w+/g);
    names[path] = new Set([...(names[path] ?? []), ...taken]);
  }
  return Object.entries(names);
}

/** For the bundle of the shell, which says `import "lend-to:./openbox/views"`. */
export const lending = (...plugins) => ({
  name: "lending",
  setup(build) {
    build.onResolve({ filter: /^lend-to:/ }, ({ path, importer }) => ({
      path: join(dirname(importer), path.replace("lend-to:", "")),
      namespace: "lent",
    }));
    build.onLoad({ filter: /./, namespace: "lent" }, async ({ path }) => {
      const modules = await namesBorrowed(build, path, plugins);
      const imports = modules.map(([from], i) => `import * as m${i} from "${from}";`);
      // Getters, since a module may give an export a new value.
      const lent = modules.map(([from, names], i) => {
        const getters = [...names].map((name) => `get ${name}() { return m${i}.${name} }`);
        return `"${from}": {${getters}}`;
      });
      const contents = `${imports.join("")} globalThis.glassboxShell = {${lent}};`;
      return { contents, resolveDir: SHELL };
    });
  },
});
