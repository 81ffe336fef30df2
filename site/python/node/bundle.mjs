// Runs esbuild for glassbox.publish.bundle: its options on standard input, its report on output.
import { readFile, realpath } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { borrowing, lending } from "./lending.mjs";

// esbuild follows links, so this must too, or a package would not find its own versions of others.
const modules = await realpath(process.argv[2]);
const esbuild = createRequire(join(modules, "index.js"))("esbuild");
const oldestBrowsers = createRequire(import.meta.url)("../../browsers.json");

/** Takes packages from the pinned folder, whichever node_modules lies above the sources. */
const pinnedPackages = {
  name: "pinned-packages",
  setup(build) {
    build.onResolve({ filter: /^[@a-z][^:]*$/ }, ({ path, kind, resolveDir }) => {
      if (kind === "url-token" || resolveDir.startsWith(modules)) return;
      return build.resolve(path, { kind, resolveDir: modules });
    });
  },
};

/** Leaves out PyScript's editor, terminal and game plugins, and all that it loads lazily. */
const leanPyScript = {
  name: "lean-pyscript",
  setup(build) {
    build.onLoad({ filter: /@pyscript.core.src.plugins\.js$/ }, () => ({
      contents: "export default {}",
    }));
    // It serves PyScript's file mounts only, yet would open a database as soon as it is imported.
    build.onLoad({ filter: /idb-map.index\.js$/ }, () => ({
      contents: "export default class extends Map { constructor() { super(); } }",
    }));
    build.onResolve({ filter: /./ }, ({ path, kind, importer }) => {
      const lazy =
        kind !== "import-statement" && /[\\/](@pyscript|polyscript|pyodide)[\\/]/.test(importer);
      return lazy ? { path, external: true } : undefined;
    });
  },
};

/** d3-array comes as one file, whose constants would be kept whether or not they are used. */
const leanD3 = {
  name: "lean-d3",
  setup(build) {
    build.onLoad({ filter: /d3-array\.mjs$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      const constant = /^((?:const|var) [\w$]+ = )(.+);$/gm;
      return { contents: source.replace(constant, "$1/* @__PURE__ */ (() => ($2))();") };
    });
  },
};

/** Each text.toml, as publish/script_words.py wrote it for scripts. */
const catalogues = (scripts) => ({
  name: "catalogues",
  setup(build) {
    build.onLoad({ filter: /text\.toml$/ }, ({ path }) => ({ contents: scripts[path] }));
  },
});

/** Empties files that the page will never call on. */
const leavingOut = (paths) => ({
  name: "leaving-out",
  setup(build) {
    build.onLoad({ filter: /\.(tsx?|css)$/ }, async ({ path }) => {
      if (!paths.includes(path)) return;
      if (path.endsWith(".css")) return { loader: "empty", contents: "" };
      const names = (await readFile(path, "utf8")).match(/(?<=^export \w+ )\w+/gm);
      return { contents: `export let ${names};` };
    });
  },
});

try {
  const { borrowsShell, words, leftOut = [], ...options } = await json(process.stdin);
  const { metafile } = await esbuild.build({
    bundle: true,
    minify: true,
    format: "esm",
    target: Object.entries(oldestBrowsers).map(([name, version]) => name + version),
    // It cannot rewrite a pattern, and would leave one to fail when it is run.
    logOverride: { "unsupported-regexp": "error" },
    charset: "utf8",
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
    metafile: true,
    logLevel: "error",
    plugins: [
      borrowsShell ? borrowing : lending(catalogues(words)),
      catalogues(words),
      leavingOut(leftOut),
      leanPyScript,
      leanD3,
      pinnedPackages,
    ],
    ...options,
  });
  process.stdout.write(JSON.stringify(metafile));
} catch (error) {
  if (!error.errors) throw error;
  process.exitCode = 1; // esbuild has printed them.
}
