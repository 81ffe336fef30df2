import { hooks } from "@pyscript/core";

/** What PyScript's worker offers. `sync` holds the functions that the Python script exports. */
export interface PyScriptWorker extends Worker {
  ready: Promise<unknown>;
  sync: {
    start(slug: string): Promise<string | undefined>;
    handle(request: string, attachment?: Uint8Array): Promise<Uint8Array | string>;
    install_pack(pack: Uint8Array): Promise<void>;
    install_full_library(packs: Uint8Array[]): Promise<void>;
  };
}

/** numpy is imported while the last files are on their way. */
const SCRIPT = `
import glassbox_packs
await glassbox_packs.installStartUp("numpy")
import numpy.random
await glassbox_packs.installStartUp("kit", "sim", "linalg")
from glassbox.browser import handle, install_full_library, install_pack, start
__export__ = ["handle", "install_full_library", "install_pack", "start"]
`;

// PyScript starts workers in the order of their script elements.
const waiting: ((worker: PyScriptWorker) => void)[] = [];
hooks.main.onWorker.add((_: unknown, worker: PyScriptWorker) => waiting.shift()?.(worker));

/** Has PyScript start a worker on `interpreter`, the URL of interpreter.ts. */
export function spawn(interpreter: string): Promise<PyScriptWorker> {
  const script = document.createElement("script");
  script.type = "py";
  script.textContent = SCRIPT;
  script.setAttribute("worker", "");
  // GitHub Pages cannot enable SharedArrayBuffer, so the worker never calls into the page.
  script.setAttribute("config", JSON.stringify({ interpreter, sync_main_only: true }));
  document.head.append(script);
  return new Promise<PyScriptWorker>((resolve) => waiting.push(resolve)).finally(() =>
    script.remove(),
  );
}
