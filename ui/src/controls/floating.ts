const GAP = 6;
const MARGIN = 8;

/** Puts a fixed element under its anchor, or over it where there is no room, and inside the window. */
export function placeBy(anchor: Element, floating: HTMLElement, align: "end" | "centre") {
  const from = anchor.getBoundingClientRect();
  const { width, height } = floating.getBoundingClientRect();
  const left = align === "end" ? from.right - width : from.left + (from.width - width) / 2;
  const fitsBelow = from.bottom + GAP + height + MARGIN <= innerHeight;
  const top = fitsBelow ? from.bottom + GAP : from.top - GAP - height;
  floating.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
  floating.style.top = `${Math.max(MARGIN, top)}px`;
}

/** The item that an arrow, Home or End key leads to. */
export function stepTo<T>(items: readonly T[], at: number, key: string, axis: "row" | "column"): T | undefined {
  const [back, forward] = axis === "row" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
  if (key === forward) return items[(at + 1) % items.length];
  if (key === back) return items.at(Math.max(at, 0) - 1);
  if (key === "Home") return items[0];
  return key === "End" ? items.at(-1) : undefined;
}
