/** The scene as one PNG. It is painted afresh, since on screen a plot can be tiny or hidden. */
import { render } from "preact";
import type { Frame } from "../generated";
import { outline } from "../page";
import { css, theme } from "../plot/colors";
import { Legend } from "../plot/legend";
import { paint, sharpness } from "../plot/paint";
import { Passage } from "../plot/passage";
import { FONT, layOut, pageZoom } from "../plot/scales";
import { readoutsOf } from "../readouts";
import { plain } from "../rich-text";
import type { Panel, Tokens } from "../scene";

type Pen = CanvasRenderingContext2D;

const [WIDTH, HEIGHT] = [600, 460];
const MARGIN = 20;
const HEAD = 96;
const FOOT = 44;

function write(pen: Pen, text: string, x: number, y: number, font: string, room: number): number {
  pen.font = `${font} ${FONT}`;
  pen.fillStyle = css("ink");
  pen.fillText(plain(text), x, y, room);
  return Math.min(pen.measureText(plain(text)).width, room);
}

/** The same swatches as on the page, redrawn from their SVG. */
function paintLegend(pen: Pen, panel: Panel): void {
  const holder = document.createElement("div");
  render(<Legend marks={panel.marks} />, holder);
  const keys = [...holder.querySelectorAll(".key")];
  let x = 0;
  for (const key of keys) {
    const attribute = (name: string) => key.querySelector("path")?.getAttribute(name) ?? "";
    const path = new Path2D(attribute("d"));
    pen.save();
    pen.translate(x, -19);
    pen.fillStyle = attribute("fill");
    pen.strokeStyle = attribute("stroke");
    pen.lineWidth = Number(attribute("stroke-width"));
    pen.setLineDash(attribute("stroke-dasharray").split(" ").map(Number));
    if (attribute("fill") === "none") pen.stroke(path);
    else pen.fill(path);
    pen.restore();
    x += 32 + write(pen, key.textContent ?? "", x + 22, -8, "13px", Math.max(20, WIDTH - x - 22));
  }
}

/** The browser paints the page's own markup, which keeps the shaping of every script. */
async function paintedTokens(panel: Panel, tokens: Tokens): Promise<CanvasImageSource> {
  const holder = document.body.appendChild(document.createElement("div"));
  const size = `width:${WIDTH / 16}rem;height:${HEIGHT / 16}rem;font:0.875rem/1.35 ${FONT};color:${css("ink")}`;
  holder.style.cssText = `position:fixed;top:0;display:flex;${size}`;
  render(<Passage panel={panel} tokens={tokens} />, holder);
  const passage = holder.querySelector(".passage") as HTMLElement;
  // Markup has no scroll position.
  passage.style.cssText = `top:${-passage.scrollTop / pageZoom()}px;overflow:hidden`;
  const markup = [document.querySelector("style") as Node, holder].map((node) =>
    new XMLSerializer().serializeToString(node).replace(/[^\t\n\P{Cc}]|[\ufffe\uffff]/gu, ""),
  );
  render(null, holder);
  holder.remove();
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" data-theme="${theme()}"><foreignObject width="100%" height="100%">${markup.join("")}</foreignObject></svg>`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  return image;
}

function paintedMarks(panel: Panel): CanvasImageSource {
  const canvas = document.createElement("canvas");
  paint(canvas, panel, panel.marks, layOut(panel, WIDTH, HEIGHT), pageZoom());
  return canvas;
}

export async function pictureOf(frame: Frame): Promise<Blob | null> {
  const { scene } = frame;
  const readouts = readoutsOf(frame).map(({ label, shown }) => `${label}: ${shown}`);
  const panels = scene.chart ? [...scene.main, scene.chart] : scene.main;
  const width = panels.length * (WIDTH + MARGIN) + MARGIN;
  const ratio = sharpness(pageZoom());
  const sheet = document.createElement("canvas");
  Object.assign(sheet, { width: width * ratio, height: (HEAD + HEIGHT + FOOT) * ratio });
  const pen = sheet.getContext("2d") as Pen;
  pen.fillStyle = css("paper");
  pen.fillRect(0, 0, sheet.width, sheet.height);
  pen.scale(ratio, ratio);
  write(pen, outline.title, MARGIN, 34, "600 20px", width - 2 * MARGIN);
  write(pen, readouts.join("     "), MARGIN, HEAD + HEIGHT + 26, "14px", width - 2 * MARGIN);
  pen.translate(MARGIN, HEAD);
  for (const panel of panels) {
    const plot = panel.tokens ? await paintedTokens(panel, panel.tokens) : paintedMarks(panel);
    pen.drawImage(plot, 0, 0, WIDTH, HEIGHT);
    write(pen, panel.title, 0, -30, "600 15px", WIDTH);
    paintLegend(pen, panel);
    pen.translate(WIDTH + MARGIN, 0);
  }
  return new Promise((done) => sheet.toBlob(done, "image/png"));
}
