const PATHS = {
  step: "M4 3.5v9L10 8zM12.5 3v10",
  back: "M12 3.5v9L6 8zM3.5 3v10",
  play: "M4.5 3v10L13 8z",
  pause: "M5 3v10M6 3v10M10 3v10M11 3v10",
  reset: "M3 8a5 5 0 1 0 1.7-3.8M3.5 2v3h3",
  table: "M2 3h12v10H2zM2 6.5h12M2 9.8h12M6.5 3v10",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  more: "M2 5h12M2 11h12M6 3v4M10 9v4",
  close: "M4 4l8 8M12 4l-8 8",
  theme: "M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z",
  bulb: "M6 14h4M6 11.5c0-2-2-2.5-2-5.5a4 4 0 0 1 8 0c0 3-2 3.5-2 5.5z",
  lock: "M4 7.5h8V13H4zM5.8 7.5V5a2.2 2.2 0 0 1 4.4 0v2.5",
  check: "M3 8.5l3.5 3.5L13 4.5",
};
const FILLED = ["step", "back", "play"];

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="glyph" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} fill={FILLED.includes(name) ? "currentColor" : "none"} />
    </svg>
  );
}
