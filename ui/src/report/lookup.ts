import { createContext } from "react";
import type { Block, CitedSource, Report, Sentence } from "../bindings";

export interface Lookup {
  sources: Map<string, CitedSource & { number: number }>;
  /** Every claim that stands in the report, in reading order. */
  claims: Map<number, Sentence>;
}

export const ReportLookup = createContext<Lookup>({ sources: new Map(), claims: new Map() });

export function lookupOf(report: Report): Lookup {
  const sentences = [
    ...report.conclusion,
    ...report.key_points,
    ...report.details.flatMap((section) => section.blocks).flatMap(sentencesOf),
    ...report.disagreements.flatMap((disagreement) => disagreement.sides),
  ];
  return {
    sources: new Map(report.sources.map((source, index) => [source.id, { ...source, number: index + 1 }])),
    claims: new Map(sentences.filter(({ kind }) => kind === "claim").map((claim) => [claim.id, claim])),
  };
}

function sentencesOf(block: Block) {
  return block.kind === "paragraph" ? block.sentences : block.kind === "list" ? block.items : block.rows;
}
