// The list of a course's files, and fetching one of them so that it is what the list says.
import { controllerUnder, failure, Watchdog } from "../python/failure";
import { UNPACKED } from "../python/manifest";
import { obstacleAt } from "../python/obstacle";
import { CONTENTS, digestOf, isHashed } from "./store";
import * as words from "./text.toml";

export interface CourseFile {
  /** Its key in the store. */
  key: string;
  url: string;
  digest: string;
  size: number;
  /** Its size on the way, from a server that gzips text. */
  download: number;
  /** Its size on the device, where some are kept unpacked. */
  room: number;
}

type Row = [path: string, digest: string, size: number, download: number, room: number];

/** The server answered, but with something else: another deploy's file, or a filter's page. */
export class WrongFile extends Error {
  readonly advice: string;

  constructor(url: string, obstacle: string | undefined) {
    super(`${url} is not as listed.`);
    this.advice = obstacle ?? words.wrongFile({ file: url.replace(/^.*\/|\?.*/g, "") });
  }
}

/** The course's own pages and drawings would be taken for a filter's. */
const obstacleTo = (url: string) => (/\.(html|svg)\?/.test(url) ? undefined : obstacleAt(url));

export const total = (files: CourseFile[], measure: "room" | "download") =>
  files.reduce((sum, file) => sum + file[measure], 0);

export async function fetchContents(
  site: string,
  folder: string,
  signal?: AbortSignal,
): Promise<CourseFile[]> {
  // Its query keeps it out of the files of a visit.
  const url = `${folder}${CONTENTS}?now`;
  const response = await fetchWhole(url, "no-cache", signal);
  const contents = await response.json().catch(() => {});
  if (contents?.format !== 1) throw new WrongFile(url, await obstacleTo(url));
  return contents.files.map(([path, digest, size, download, room]: Row) => {
    const plain = new URL(path, site).href;
    // The query also gets past a proxy that holds the file of an earlier deploy.
    const url = `${plain}?${digest}`;
    return { key: isHashed(plain) ? plain : url, url, digest, size, download, room };
  });
}

export async function isSound(response: Response, file: CourseFile): Promise<boolean> {
  const digest = response.headers.get(UNPACKED) ?? (await digestOf(await response.arrayBuffer()));
  return digest === file.digest;
}

/** Reports each piece as it arrives, as its part of `file.download`. */
export async function fetchFile(
  file: CourseFile,
  signal: AbortSignal | undefined,
  onBytes: (count: number) => void,
): Promise<Response> {
  const report = (count: number) => onBytes((count * file.download) / file.size);
  const response = await fetchWhole(file.url, "no-store", signal, report);
  if (!(await isSound(response.clone(), file)))
    throw new WrongFile(file.url, await obstacleTo(file.url));
  return response;
}

/** Gives up on a connection that has gone silent. */
async function fetchWhole(
  url: string,
  cache: RequestCache,
  stop?: AbortSignal,
  onBytes?: (count: number) => void,
): Promise<Response> {
  const attempt = controllerUnder(stop);
  const { signal } = attempt;
  const watchdog = new Watchdog((error) => attempt.abort(error));
  try {
    watchdog.expectBytes();
    const { body, headers, status } = await fetch(url, { cache, signal });
    if (status >= 500) throw failure("download", `${url} gave status ${status}.`);
    const counter = new TransformStream<Uint8Array>({
      transform(piece, onward) {
        watchdog.expectBytes();
        onBytes?.(piece.length);
        onward.enqueue(piece);
      },
    });
    return new Response(await new Response(body?.pipeThrough(counter)).arrayBuffer(), { headers });
  } catch (error) {
    throw signal.aborted ? error : failure("download", error, await obstacleTo(url));
  } finally {
    attempt.abort();
    watchdog.rest();
  }
}
