import type { Range } from "../backend";

/** Ranges, not strings, so that a highlight can be laid over any of them. */
export type SourceBlock = { kind: "heading" | "paragraph"; text: Range } | { kind: "table"; rows: Range[][] };

/** Finds the headings, tables and paragraphs in part of a stored text. It has no other markup. */
export function blocksIn(text: string, within: Range): SourceBlock[] {
  const blocks: SourceBlock[] = [];
  let unfinished: SourceBlock | undefined;
  let start = within.start;
  for (const line of text.slice(within.start, within.end).split("\n")) {
    const end = start + line.length;
    const hashes = /^#{1,6} /.exec(line)?.[0];
    if (line.trim() === "") {
      unfinished = undefined;
    } else if (hashes) {
      blocks.push({ kind: "heading", text: { start: start + hashes.length, end } });
      unfinished = undefined;
    } else if (line.startsWith("| ") && line.endsWith(" |")) {
      if (unfinished?.kind !== "table") blocks.push((unfinished = { kind: "table", rows: [] }));
      if (!/^(\| :?-{3,}:? )+\|$/.test(line)) unfinished.rows.push(cellsOf(line, start));
    } else if (unfinished?.kind === "paragraph") {
      unfinished.text.end = end;
    } else {
      blocks.push((unfinished = { kind: "paragraph", text: { start, end } }));
    }
    start = end + 1;
  }
  return blocks;
}

/** Widens a range to whole lines, where their ends are near. */
export function toWholeLines(text: string, { start, end }: Range, near: number): Range {
  const lineStart = start <= 0 ? 0 : text.lastIndexOf("\n", start) + 1;
  const newline = text.indexOf("\n", end);
  const lineEnd = newline === -1 ? text.length : newline;
  return { start: start - lineStart <= near ? lineStart : start, end: lineEnd - end <= near ? lineEnd : end };
}

function cellsOf(line: string, offset: number): Range[] {
  return [...line.matchAll(/\|((?:\\\||[^|])+)/g)].map(({ index, 0: cell }) => ({
    start: offset + index + 1,
    end: offset + index + cell.length,
  }));
}
