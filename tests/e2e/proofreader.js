// Runs before a page's own scripts. `proofread()` gives the page's words, and those that do not fit.
const painted = new Map();
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room = Infinity) {
  const { width, actualBoundingBoxLeft, actualBoundingBoxRight } = this.measureText(text);
  const squeeze = Math.min(1, room / width);
  const ends = [x - actualBoundingBoxLeft * squeeze, x + actualBoundingBoxRight * squeeze];
  const inside = ({ x, y }) =>
    x > -2 && x < this.canvas.width + 2 && y > -2 && y < this.canvas.height + 2;
  const fits = ends.every((end) => inside(this.getTransform().transformPoint({ x: end, y })));
  if (text) painted.set(text, fits && squeeze > 0.7);
  fillText.call(this, text, x, y, Math.min(room, 1e6));
};

/** Code, addresses and the learner's own text are the same in every language. */
const UNREAD = "script, style, noscript, code, pre, math, textarea, .cm-editor, .cases td";
const SPOKEN = ["aria-label", "aria-description", "aria-valuetext", "title", "alt"];
/** What is meant to lie over the rest, and what is meant to scroll sideways. */
const LAYERS = "dialog, #tip, .transport, .notices, thead, .item-editor, .keys, .outcome, .skip";
const SIDEWAYS = ".scroller, .picture > .actions, .judged";

function textNodes() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes.filter((node) => node.data.trim() && !node.parentElement.closest(UNREAD));
}

function isSeen(element) {
  for (let each = element; each; each = each.parentElement)
    if (getComputedStyle(each).clipPath !== "none" || each.matches(".skip")) return false;
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

/** The part of a line of text that is in view, and what is wrong with where it is. */
function placed(line, element) {
  let { left, right, top, bottom } = line;
  // A line's box is taller than its letters.
  [top, bottom] = [top + line.height / 4, bottom - line.height / 4];
  let [scrollsAcross, scrollsDown, fault] = [false, false, ""];
  for (let each = element; each !== document.documentElement; each = each.parentElement) {
    const { overflowX, overflowY, backgroundColor, display } = getComputedStyle(each);
    if (display === "contents" || display === "inline") continue;
    const box = each.getBoundingClientRect();
    const outAcross = !scrollsAcross && (left < box.left - 1.5 || right > box.right + 1.5);
    const outDown = !scrollsDown && (top < box.top - 1.5 || bottom > box.bottom + 1.5);
    const hasEdge = backgroundColor !== "rgba(0, 0, 0, 0)" || each.matches("button");
    scrollsAcross ||= each.matches(SIDEWAYS);
    scrollsDown ||= overflowY === "auto";
    if (outAcross && !scrollsAcross && (hasEdge || overflowX !== "visible")) fault ||= "too wide";
    if (outDown && !scrollsDown && (hasEdge || overflowY !== "visible")) fault ||= "too tall";
    if (overflowX !== "visible")
      [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
    if (overflowY !== "visible")
      [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
    if (each.matches("dialog, #tip")) break;
  }
  return { left, right, top, bottom, fault, layer: element.closest(LAYERS) };
}

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;

function misfits(nodes) {
  const lines = nodes.flatMap((node) => {
    const element = node.parentElement;
    if (!isSeen(element)) return [];
    const range = new Range();
    range.selectNodeContents(node);
    const name = `.${element.closest("[class]")?.className} ${node.data.trim().slice(0, 30)}`;
    return [...range.getClientRects()].map((line) => ({ ...placed(line, element), node, name }));
  });
  const found = lines.filter(({ fault }) => fault).map(({ fault, name }) => `${fault}: ${name}`);
  for (const control of document.querySelectorAll("input, select, progress")) {
    const name = `${control.localName} ${control.name}`;
    if (isSeen(control))
      lines.push({ ...placed(control.getBoundingClientRect(), control), node: control, name });
  }
  for (const [index, a] of lines.entries())
    for (const b of lines.slice(0, index))
      if (a.node !== b.node && a.layer === b.layer && overlap(a, b))
        found.push(`overlapping: ${a.name} and ${b.name}`);
  for (const part of document.querySelectorAll("html, main, .view, dialog"))
    if (part.scrollWidth > part.clientWidth + 1) found.push(`scrolls sideways: ${part.localName}`);
  for (const [text, fits] of painted) if (!fits) found.push(`outside its plot: ${text}`);
  return found;
}

window.proofread = async () => {
  // Plots are painted a frame after they have been resized.
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  const nodes = textNodes();
  const spoken = SPOKEN.flatMap((name) =>
    [...document.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)),
  );
  const words = [document.title, ...nodes.map(({ data }) => data), ...spoken, ...painted.keys()];
  const report = { words, misfits: misfits(nodes) };
  painted.clear();
  return report;
};
