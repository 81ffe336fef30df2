import palette from "../../palette.json";
import type { Color, Shade } from "../scene";

export type Theme = "light" | "dark";
export const theme = (): Theme =>
  document.documentElement.dataset.theme === "dark" ? "dark" : "light";

type Use = "marks" | "text";
interface Ramp {
  css: string[];
  pixels: Uint32Array;
}
const ramps = new Map<string, Ramp>();

const channels = (hex: string) =>
  [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));

/** All 256 colours of a ramp. */
function ramp(name: string): Ramp {
  const key = theme() + name;
  const known = ramps.get(key);
  if (known) return known;
  const stops = (palette[theme()].ramps as Record<string, string[]>)[name].map(channels);
  const colors = Array.from({ length: 256 }, (_, level) => {
    if (name === "groups") return stops[level % stops.length];
    const place = (level / 255) * (stops.length - 1);
    const index = Math.min(Math.floor(place), stops.length - 2);
    return stops[index].map((from, c) =>
      Math.round(from + (stops[index + 1][c] - from) * (place - index)),
    );
  });
  const bytes = Uint8Array.from(colors.flatMap((color) => [...color, 255]));
  const made = {
    css: colors.map((color) => `rgb(${color})`),
    pixels: new Uint32Array(bytes.buffer),
  };
  ramps.set(key, made);
  return made;
}

/** Words take a darker shade than marks do, to keep their contrast. */
export function colorsOf(color: Color, use: Use = "marks"): (index: number) => string {
  if (typeof color === "string") {
    const one = (palette[theme()][use] as Record<string, string>)[color];
    return () => one;
  }
  const [all, { levels }] = [ramp(color.ramp).css, color];
  return (index) => all[levels[levels.length === 1 ? 0 : index]];
}

export const css = (color: Color, index = 0, use?: Use): string => colorsOf(color, use)(index);

const pictures = new WeakMap<Shade, { theme: Theme; canvas: HTMLCanvasElement }>();

/** A grid with row 0 at the bottom. A stack of grids gives one picture under another. */
export function pictureOf(shade: Shade): HTMLCanvasElement {
  const known = pictures.get(shade);
  if (known?.theme === theme()) return known.canvas;
  const { levels } = shade;
  const [rows, width] = levels.shape.slice(-2);
  const height = levels.length / width;
  const { pixels } = ramp(shade.ramp);
  const image = new ImageData(width, height);
  const out = new Uint32Array(image.data.buffer);
  for (let row = 0; row < height; row++) {
    const from = (row + rows - 1 - 2 * (row % rows)) * width;
    for (let column = 0; column < width; column++)
      out[row * width + column] = pixels[levels[from + column]];
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  pictures.set(shade, { theme: theme(), canvas });
  return canvas;
}
