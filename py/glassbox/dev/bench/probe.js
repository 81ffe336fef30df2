// Added to every page that the benchmark opens, ahead of the page's own scripts.
(() => {
  const LONGEST_RUN_MS = 300_000;
  const root = () => document.querySelector("main");
  const sceneNumber = () => Number(root().dataset.frame);
  const busy = () => root().hasAttribute("data-busy");
  const button = (name) =>
    [...document.querySelectorAll("button")].find((b) => b.textContent.trim() === name);
  const frame = () => new Promise(requestAnimationFrame);

  /** The time at which the next frame has been painted. */
  async function painted() {
    await frame();
    await new Promise((done) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = done;
      port2.postMessage(null);
    });
    return performance.now();
  }

  /** Every page, the baselines too, reports through the attributes of its <main>. */
  function until(holds) {
    return new Promise((done) => {
      const observer = new MutationObserver(check);
      function check() {
        if (!root() || !holds(root().dataset)) return;
        observer.disconnect();
        done();
      }
      const attributeFilter = ["data-state", "data-frame", "data-busy"];
      observer.observe(document, { subtree: true, attributeFilter });
      check();
    });
  }

  /** Step; or else a notch of the main slider, or the first button under the picture. */
  function firstMove() {
    const slider = document.querySelector("[data-part=setting] input[type=range]");
    const key = button("Step") ?? (slider ? null : document.querySelector("[data-button]"));
    if (key) key.click();
    else if (slider) slide(slider, Number(slider.value) + Number(slider.step));
    return key ?? slider;
  }

  function slide(slider, value) {
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function startUp() {
    await until(({ state }) => state);
    const shown = performance.now();
    const picture = await painted();
    const opening = sceneNumber();
    const answered = () => sceneNumber() > opening && !busy();
    const moved = firstMove() ? until(answered).then(painted) : null;
    await until(({ state }) => state === "ready" || state === "error");
    const ready = performance.now();
    if (root().dataset.state === "error") throw new Error("Python did not start.");
    const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    const early = files.filter((file) => file.startTime < shown);
    const bytes = early.reduce((sum, file) => sum + file.encodedBodySize, 0);
    return { picture, picture_bytes: bytes, move: await moved, ready };
  }

  /** Frames a second, while `act` is called once a frame. */
  async function animate(seconds, act) {
    await frame();
    const start = performance.now();
    let frames = 0;
    while (performance.now() - start < seconds * 1000) {
      act?.(frames);
      await frame();
      frames += 1;
    }
    return (1000 * frames) / (performance.now() - start);
  }

  /** Milliseconds from an input until the scene that answers it has been painted. */
  async function latency(input) {
    // A scene that Python is working on already cannot reflect this input. The one after it does.
    const answer = sceneNumber() + (busy() ? 2 : 1);
    const start = performance.now();
    input();
    await until(() => sceneNumber() >= answer || !busy());
    return (await painted()) - start;
  }

  const settled = () => frame().then(() => until(() => !busy()));

  async function reset() {
    button("Reset").click();
    await settled();
  }

  const ended = () => !["idle", "running"].includes(root().dataset.status);

  async function play(seconds) {
    await reset();
    const rate = await animate(seconds, () => {
      if (!busy()) button(ended() ? "Reset" : "Play").click();
    });
    await reset();
    return rate;
  }

  async function steps(count) {
    const delays = [];
    while (delays.length < count) {
      if (ended()) await reset();
      await frame();
      delays.push(await latency(() => button("Step").click()));
    }
    await reset();
    return delays;
  }

  /** The default run, from Play to its end. */
  async function wholeRun() {
    await reset();
    const start = performance.now();
    let frames = 0;
    button("Play").click();
    for (; !ended(); frames++) {
      if (performance.now() - start > LONGEST_RUN_MS) throw new Error("The run did not end.");
      await frame();
    }
    const seconds = (performance.now() - start) / 1000;
    const shown = [...document.querySelectorAll("[data-readout]")].map(({ dataset }) => dataset);
    const readouts = Object.fromEntries(shown.map(({ readout, value }) => [readout, value]));
    return { seconds, rate: frames / seconds, readouts };
  }

  /** Circles a crowd's first item, or a pen, around where it is. */
  function hold(selector) {
    const cursor = document.querySelector(selector);
    const { x, y, width, height } = cursor.getBoundingClientRect();
    const surface = cursor.closest("[data-panel]").querySelector(".surface");
    const send = (type, dx = 0, dy = 0) => {
      const place = { clientX: x + width / 2 + dx, clientY: y + height / 2 + dy };
      surface.dispatchEvent(new PointerEvent(type, { pointerId: 1, bubbles: true, ...place }));
    };
    send("pointerdown");
    return {
      move: (turn) => send("pointermove", 30 * Math.cos(turn / 5), 30 * Math.sin(turn / 5)),
      release: () => send("pointerup"),
    };
  }

  /** Moves the first slider in view to and fro, within a few notches of where it is. */
  function holdSlider() {
    const slider = document.querySelector(".front input[type=range]");
    if (!slider) return undefined;
    const [home, high, notch] = [slider.value, slider.max, slider.step].map(Number);
    const way = home + 3 * notch > high ? -notch : notch;
    return {
      move: (turn) => slide(slider, home + way * [1, 2, 3, 2, 1, 0][turn % 6]),
      release: () => slide(slider, home),
    };
  }

  async function drag(seconds, stepsFirst, selector) {
    for (let step = 0; step < stepsFirst; step++) await latency(() => button("Step").click());
    await settled();
    const hand = selector ? hold(selector) : holdSlider();
    if (!hand) return null;
    const [before, delays] = [sceneNumber(), []];
    const rate = await animate(seconds, (turn) => delays.push(latency(() => hand.move(turn))));
    const result = { rate, delays: await Promise.all(delays) };
    if (sceneNumber() === before) throw new Error("The drag moved nothing.");
    hand.release();
    await settled();
    return result;
  }

  async function epochsPerSecond(seconds) {
    const epoch = () => Number(document.querySelector("[data-readout=epoch]").dataset.value);
    const speed = document.querySelector("[name=speed]");
    slide(speed, speed.max);
    await reset();
    const start = performance.now();
    button("Play").click();
    await until(() => performance.now() - start > seconds * 1000 || ended());
    const rate = (1000 * epoch()) / (performance.now() - start);
    await reset();
    return rate;
  }

  /** Each round is `count` steps and a Reset, sent as a host page would send them. */
  async function rounds(times, count) {
    for (let round = 0; round < times; round++) {
      for (const message of [{ command: "step", count }, { command: "reset" }]) {
        const data = { glassbox: 1, ...message };
        dispatchEvent(new MessageEvent("message", { source: parent, data }));
        await Promise.resolve();
        await until(() => !busy());
      }
    }
  }

  // In a frame, a move would start a sim that is off screen.
  const started = parent === window && startUp();
  globalThis.probe = { started, animate, play, steps, wholeRun, drag, epochsPerSecond, rounds };
})();
