// What resident.py has a page of embedded sims do. They are of its own origin.
globalThis.resident = (() => {
  const frames = [...document.querySelectorAll("iframe")];
  const find = (index, selector) => frames[index].contentDocument.querySelector(selector);
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));

  async function until(index, selector) {
    for (const began = Date.now(); !find(index, selector); await pause(20))
      if (Date.now() - began > 120_000) throw new Error(`An embedded sim never had ${selector}.`);
    return find(index, selector);
  }
  const settled = (index) => until(index, "main[data-state=ready]:not([data-busy])");

  /** Gives what the sim shows once Python has answered. */
  async function command(index, message) {
    frames[index].scrollIntoView();
    await settled(index);
    frames[index].contentWindow.postMessage({ glassbox: 1, ...message }, "*");
    await pause(500);
    await settled(index);
    const shown = frames[index].contentDocument.querySelectorAll("[data-readout], .status");
    return [...shown].map((part) => part.dataset.value ?? part.textContent).join();
  }

  return {
    async started() {
      await Promise.all([settled(0), settled(1)]);
      return frames.filter((_, index) => find(index, "main:not([data-state=preview])")).length;
    },
    async use(index) {
      await command(index, { command: "level", level: 1 });
      return command(index, { command: "step", count: 10 });
    },
    returnTo: (index) => command(index, { command: "pause" }),
    async openCode() {
      await settled(0);
      find(0, "[data-tool=code]").click();
      await until(0, ".cm-content");
    },
    async runAway() {
      const editor = find(0, ".cm-content");
      editor.focus();
      for (const modifier of ["ctrlKey", "metaKey"])
        editor.dispatchEvent(new KeyboardEvent("keydown", { key: "Home", [modifier]: true }));
      const source = "hoard = [b'x' * 2**20 * (1 + n % 2) for n in range(1000)]\n";
      frames[0].contentDocument.execCommand("insertText", false, source);
      await pause(500);
      find(0, ".code button.primary").click();
      await until(0, ".cm-fault");
      await settled(0);
      const said = find(0, ".output").textContent;
      if (!said.includes("more memory")) throw new Error(`The cap was not reached: ${said}`);
    },
  };
})();
