// One cache holds all that a site keeps. A file stays for as long as some list names its key.
//
//   A file that is named after its content   its URL
//   A page that was visited                  its URL; its list is URL?files
//   Any other file of a course               URL?DIGEST, so an update never overwrites one in use
//   A course                                 its list is …/offline.json.STAGE?files

/** A course is `wanted` while it is on its way. One write makes it `kept`. */
export const STAGES = ["kept", "wanted", "stopped"] as const;
export type Stage = (typeof STAGES)[number];

const LIST = "?files";
/** Written by glassbox.publish.pages.offline, in the folder of each language. */
export const CONTENTS = "offline.json";

export const isHashed = (url: string) => /-([0-9a-f]{10,16}|[A-Z2-7]{8})\.\w+$/.test(url);
export const keyOf = (url: string) => url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
export const courseList = (folder: string, stage: Stage) => `${folder}${CONTENTS}.${stage}`;

/** As offline.json has it: the start of the SHA-256. */
export async function digestOf(bytes: BufferSource): Promise<string> {
  const hash = new DataView(await crypto.subtle.digest("SHA-256", bytes));
  return hash.getBigUint64(0).toString(16).padStart(16, "0");
}

export class Store {
  readonly name: string;

  /** Several sites may share an origin, as all of one user's GitHub Pages do. */
  constructor(readonly site: string) {
    this.name = `glassbox-1 ${site}`;
  }

  /** One change at a time, in all tabs and the worker, so none clears away another's files. */
  async alone<Result>(change: () => Promise<Result>): Promise<Result> {
    return await navigator.locks.request(this.name, change);
  }

  get(key: string): Promise<Response | undefined> {
    return caches.match(key, { cacheName: this.name, ignoreVary: true });
  }

  async put(key: string, file: Response): Promise<void> {
    await (await caches.open(this.name)).put(key, file);
  }

  async keys(): Promise<Set<string>> {
    const requests = await (await caches.open(this.name)).keys();
    return new Set(requests.map(({ url }) => url));
  }

  async list(name: string): Promise<string[] | undefined> {
    return (await this.get(name + LIST))?.json();
  }

  setList(name: string, keys: string[]): Promise<void> {
    return this.put(name + LIST, new Response(JSON.stringify(keys)));
  }

  dropList(name: string): Promise<void> {
    return this.drop(name + LIST);
  }

  /** The folders of the languages whose course is here, whole or in part. */
  async courses(): Promise<Set<string>> {
    const lists = [...(await this.keys())].filter((key) => key.includes(`/${CONTENTS}.`));
    return new Set(lists.map((key) => new URL(".", key).href));
  }

  async dropUnused(): Promise<void> {
    const keys = [...(await this.keys())];
    const used = new Set<string>();
    for (const name of keys.filter((key) => key.endsWith(LIST)).map(keyOf)) {
      for (const key of [name, name + LIST, ...((await this.list(name)) ?? [])]) used.add(key);
    }
    await Promise.all(keys.filter((key) => !used.has(key)).map((key) => this.drop(key)));
  }

  private async drop(key: string): Promise<void> {
    await (await caches.open(this.name)).delete(key, { ignoreVary: true });
  }
}
