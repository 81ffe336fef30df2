// Unpacks the packs of glassbox.publish.runtime.packs. It is JavaScript so that Node can run it as it is.

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

/** Pyodide refuses to start if this is not its own. numpy's wheel has it in its platform tag. */
const ABI_VERSION = "2026_0";

/**
 * @param {Pyodide["FS"]} FS
 * @param {Uint8Array} pack
 */
function writeFiles(FS, pack) {
  let start = 4 + new DataView(pack.buffer, pack.byteOffset).getUint32(0, true);
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(4, start)));
  const folders = new Set();
  for (const [path, size] of Object.entries(sizes)) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/**
 * Adds the files of an uncompressed pack to a running Python.
 * @param {Pyodide} pyodide
 * @param {Uint8Array} pack
 */
export function install(pyodide, pack) {
  writeFiles(pyodide.FS, pack);
  // importlib.invalidate_caches() would import importlib.metadata, which is large.
  pyodide.runPython("__import__('sys').path_importer_cache.clear()");
}

/**
 * The options that make `loadPyodide` start on our standard library, with no package index.
 * @param {Uint8Array | Promise<Uint8Array>} stdlib An uncompressed pack.
 */
export function bootOptions(stdlib) {
  return {
    // A fixed hash seed gives a set of strings one order in recorded and in live scenes.
    env: { PYTHONPATH: "/lib/python3.14", PYTHONHASHSEED: "0" },
    lockFileContents: JSON.stringify({ info: { abi_version: ABI_VERSION }, packages: {} }),
    /** @param {Pyodide["FS"]} FS */
    fsInit: async (FS) => writeFiles(FS, await stdlib),
  };
}

/** Pyodide insists on a zip file for the standard library. This one has no entries. */
export const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));
