const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5z";

const PATHS = {
  plus: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3.25 8.5l3 3l6.5-7",
  search: "M7 2.25a4.75 4.75 0 1 0 0 9.5a4.75 4.75 0 0 0 0-9.5zM10.5 10.5l3.25 3.25",
  filter: "M2.5 4.5h11M4.5 8h7M6.5 11.5h3",
  sliders:
    "M2 5h6M11.5 5H14M2 11h2.5M8 11h6M9.75 3.25a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 0 0 0-3.5zM6.25 9.25a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 0 0 0-3.5z",
  sidebar: "M2 3h12v10H2zM6 3v10",
  more: "M3 7.5v1h1v-1zM7.5 7.5v1h1v-1zM12 7.5v1h1v-1z",
  down: "M4.5 6.5L8 10l3.5-3.5",
  right: "M6.5 4.5L10 8l-3.5 3.5",
  arrowUp: "M8 13V3M4 7l4-4l4 4",
  arrowDown: "M8 3v10M4 9l4 4l4-4",
  arrowRight: "M3 8h10M9 4l4 4l-4 4",
  external: "M7 3.5H3v9.5h9.5V9M9.5 2.5h4v4M13.5 2.5L8 8",
  file: "M3.5 1.75H9l3.5 3.5v9h-9zM9 1.75v3.5h3.5M5.75 8.5h4.5M5.75 11h3",
  folder: "M1.75 3.25H6l1.5 1.75h6.75v7.75H1.75z",
  globe: `${RING}M1.75 8h12.5M8 1.75c-3.5 3.5-3.5 9 0 12.5c3.5-3.5 3.5-9 0-12.5`,
  computer: "M2 3h12v8H2zM5.5 13.5h5M8 11v2.5",
  key: "M5.25 7.75a3 3 0 1 0 0 6a3 3 0 0 0 0-6zM7.5 8.5l6-6M11.25 4.75l2 2",
  quote: "M2.5 8.5h4v4h-4V8c0-2.5 1-4 3-4.5M9.5 8.5h4v4h-4V8c0-2.5 1-4 3-4.5",
  again: "M13.25 8a5.25 5.25 0 1 1-1.75-3.9L13 5.5M13 2.25V5.5H9.75",
  eye: "M1.5 8s2.25-4.5 6.5-4.5S14.5 8 14.5 8s-2.25 4.5-6.5 4.5S1.5 8 1.5 8zM8 6.25a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 0 0 0-3.5z",
  warning: "M8 2.25l6.25 11H1.75zM8 6.5v3M8 11.4v.1",
  info: `${RING}M8 7.5V11M8 5v.1`,
  ring: RING,
  spinner: "M8 1.75A6.25 6.25 0 1 1 1.75 8",
  done: `${RING}M5.25 8.25l2 2l3.5-4`,
  half: `${RING}M8 1.75v12.5M9.4 2.2v11.6M10.8 2.8v10.4M12.2 3.8v8.4M13.2 5.5v5`,
  crossed: `${RING}M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2`,
  barred: `${RING}M3.6 12.4l8.8-8.8`,
  minus: `${RING}M5.25 8h5.5`,
  paused: `${RING}M6.5 5.75v4.5M9.5 5.75v4.5`,
  question: `${RING}M6.25 6.5a1.75 1.75 0 1 1 2.6 1.5C8.3 8.3 8 8.6 8 9.1M8 11.2v.1`,
  clock: `${RING}M8 4.75V8l2.25 1.5`,
  equals: `${RING}M5.5 6.5h5M5.5 9.5h5`,
  analysis: "M8 2.5L13.5 8L8 13.5L2.5 8z",
};

export type IconName = keyof typeof PATHS;

/** Decorative unless it has a `label`. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 16 16" {...meaning}>
      <path d={PATHS[name]} />
    </svg>
  );
}
