// The gallery's button for keeping the whole course.
import { all } from "../pages/elements";
import { adviceIn } from "../python/failure";
import { obstacleAt } from "../python/obstacle";
import { type CourseFile, total } from "./contents";
import { type Course, isFull } from "./course";
import { workerUrl } from "./register";
import * as words from "./text.toml";

type State = "none" | "fetching" | "waiting" | "stopped" | "kept" | "unable";

const LONGEST_WAIT_MS = 60_000;

const megabytes = (bytes: number) => Math.ceil(bytes / 1e5) / 10;

export function showPanel(root: HTMLElement, course: Course, registered: Promise<unknown>): void {
  const panel = new Panel(root, course);
  for (const each of all("[data-word]", root)) {
    each.textContent = words.panel[each.dataset.word as keyof typeof words.panel];
  }
  root.hidden = false;
  const open = () =>
    registered
      .then(() => panel.open())
      .catch(async () => panel.show("unable", (await obstacleAt(workerUrl())) ?? words.unable));
  open();
  addEventListener("online", open);
}

class Panel {
  private files: CourseFile[] | undefined;
  private stopper: AbortController | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly course: Course,
  ) {
    this.part("keep").onclick = () => (this.stopper ? this.stopper.abort() : this.keep());
    const dialog = this.part<HTMLDialogElement>("confirm");
    this.part("remove").onclick = () => {
      dialog.returnValue = "";
      dialog.showModal();
    };
    dialog.onclose = async () => {
      if (dialog.returnValue !== "remove") return;
      await course.remove();
      await this.showRest();
      this.part("keep").focus();
    };
    this.offerInstalling();
  }

  async open(): Promise<void> {
    if (this.stopper) return;
    // What is kept shows at once, however long the network takes.
    if (await this.course.is("kept")) await this.showRest();
    const isDue = await this.course.isDue().catch(() => false);
    if (isDue) return this.fetch();
    let trouble: string | undefined;
    this.files = await this.course.contents().catch((error) => {
      trouble = adviceIn(error);
      return undefined;
    });
    if (!this.stopper) await this.showRest(trouble);
  }

  show(state: State, status: string, button = ""): void {
    const isBusy = state === "fetching" || state === "waiting";
    const [keep, remove] = [this.part("keep"), this.part("remove")];
    const hadFocus = document.activeElement === keep;
    this.root.dataset.state = state;
    // A screen reader would repeat it, even unchanged.
    if (this.part("status").textContent !== status) this.part("status").textContent = status;
    // A page that was opened offline does not know how much has come.
    const isUnknown = state === "waiting" && !this.part("amount").textContent;
    this.part("meter").hidden = !isBusy || isUnknown;
    keep.textContent = isBusy ? words.stop : button;
    keep.hidden = !keep.textContent;
    keep.classList.toggle("primary", !isBusy);
    remove.hidden = state !== "kept" && state !== "stopped";
    if (hadFocus && keep.hidden) remove.focus();
  }

  private part<Kind extends HTMLElement>(name: string): Kind {
    return this.root.querySelector(`[data-offline="${name}"]`) as Kind;
  }

  private async showRest(trouble = ""): Promise<void> {
    const { course, files } = this;
    const [isKept, isStopped] = [await course.is("kept"), await course.is("stopped")];
    const download = files && megabytes(total(await course.lacking(files), "download"));
    const sized = (plain: string, withSize: Sentence<"download">) =>
      download ? withSize({ download }) : plain;
    if (isKept && isStopped) {
      this.show("kept", trouble || words.older, sized(words.update, words.updateSized));
    } else if (isKept) {
      this.show("kept", (await navigator.storage?.persisted()) ? words.kept : words.keptForNow);
    } else if (isStopped) {
      this.show("stopped", words.stopped, sized(words.carryOn, words.carryOnSized));
    } else {
      const offer = files && words.offer({ size: megabytes(total(files, "room")) });
      this.show(
        "none",
        trouble || offer || words.noList,
        files && sized(words.keep, words.keepSized),
      );
    }
  }

  private keep(): Promise<void> {
    // Firefox asks the user, and the download need not wait. WebKitGTK has no such thing.
    navigator.storage?.persist();
    return this.fetch(() => this.course.want());
  }

  private async fetch(begin?: () => Promise<void>): Promise<void> {
    if (this.stopper) return;
    this.stopper = new AbortController();
    const { signal } = this.stopper;
    let trouble = "";
    try {
      const status = (await this.course.is("kept")) ? words.updating : words.fetching;
      this.show("fetching", status);
      await begin?.();
      await this.fetchUntilDone(status, signal);
      if (signal.aborted) await this.course.stop();
    } catch (error) {
      trouble = isFull(error) ? await this.noRoom() : words.unable;
    }
    this.stopper = undefined;
    await this.showRest(trouble);
  }

  private async fetchUntilDone(status: string, signal: AbortSignal): Promise<void> {
    for (let wait = 1000; !signal.aborted; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      try {
        return await this.course.download(signal, (done, whole) => {
          this.show("fetching", status);
          this.part<HTMLProgressElement>("bar").value = done / whole;
          const amounts = { done: megabytes(done), all: megabytes(whole) };
          this.part("amount").textContent = words.amount(amounts);
        });
      } catch (error) {
        if (isFull(error)) throw error;
        if (signal.aborted) return;
        this.show("waiting", adviceIn(error) ?? words.lost);
        await new Promise((resolve) => {
          setTimeout(resolve, wait);
          addEventListener("online", resolve, { once: true });
          signal.addEventListener("abort", resolve);
        });
      }
    }
  }

  private async noRoom(): Promise<string> {
    if (await this.course.is("kept")) return words.noRoomToUpdate;
    return this.files
      ? words.noRoomFor({ size: megabytes(total(this.files, "room")) })
      : words.noRoom;
  }

  /** Only Chromium lets a page offer it. Other browsers have it in their own menus. */
  private offerInstalling(): void {
    const button = this.part("install");
    addEventListener("beforeinstallprompt", (offer) => {
      offer.preventDefault();
      button.hidden = false;
      button.onclick = () => {
        button.hidden = true;
        (offer as Event & { prompt(): void }).prompt();
      };
    });
  }
}
