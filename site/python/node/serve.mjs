// Pyodide under Node, for glassbox.publish.runtime.node_python. A request is a line of JSON,
// [action, base64], and its reply is a line of base64.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { bootOptions, EMPTY_ZIP, install } from "../packs.mjs";

const [modules, driver, stdlib, variables] = process.argv.slice(2);
const { decompress } = createRequire(join(modules, "index.js"))("fzstd");
const indexURL = join(modules, "pyodide");
// Standard output carries the replies and nothing else.
console.log = console.error;
// Node's own report would quote Pyodide's source, which is one very long line.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const options = {
  indexURL,
  stdin: () => null,
  stdout: console.error,
  stderr: console.error,
};
if (stdlib) {
  Object.assign(options, bootOptions(decompress(new Uint8Array(readFileSync(stdlib)))));
  // Under Node, Pyodide fetches only what has "://" in it.
  options.stdLibURL = `data://application/zip;base64,${Buffer.from(EMPTY_ZIP).toString("base64")}`;
}
options.env = { ...options.env, ...JSON.parse(variables) };
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
const pyodide = await loadPyodide(options);
pyodide.runPython(readFileSync(driver, "utf8"));
const answer = pyodide.runPython("lambda request: answer(request.to_bytes())");

const actions = {
  install: (pack) => install(pyodide, pack),
  installPack: (pack) => install(pyodide, decompress(pack)),
  call(request) {
    const reply = answer(request);
    const bytes = reply.toJs();
    reply.destroy();
    return bytes;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [action, data] = JSON.parse(line);
  const reply = actions[action](new Uint8Array(Buffer.from(data, "base64")));
  process.stdout.write(`${Buffer.from(reply ?? []).toString("base64")}\n`);
}
