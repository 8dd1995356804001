// A made-up report with one of everything.

import type * as Shapes from "../../src/bindings";
import { attachment, QUESTION, unreadPage, usage } from "./samples";

export const QUOTE = "The clearing price for tidal stream was €168 per MWh, down from €210 in the first round.";

const source = (id: string, changes: Partial<Shapes.CitedSource>): Shapes.CitedSource => ({
  id,
  url: `https://energy.example.org/${id}`,
  title: "",
  authors: [],
  publisher: null,
  published: "2025-09-01",
  retrieved: "2026-03-02",
  kind: "official",
  excerpt: false,
  retracted: false,
  hash: "",
  age: null,
  ...changes,
});

const auction = source("auction", { title: "Marine energy auction results", publisher: "Energy Agency" });
const sources = [
  auction,
  source("study", {
    title: "Learning rates in marine energy",
    url: "https://journal.example.com/learning",
    kind: "scholarly",
    published: "2019-05-14",
    age: "old",
    excerpt: true,
  }),
  source("survey", {
    title: "Site survey",
    url: "file:///documents/Site%20survey.pdf",
    kind: "own_file",
    published: "2026-01-12",
  }),
];

const cite = (source: string, quote = QUOTE): Shapes.Citation => ({
  source,
  quote,
  range: { start: 120, end: 210 },
  passage: { start: 80, end: 400 },
  locator: source === "survey" ? { kind: "page", number: 14 } : null,
  addresses_assistant: false,
});

let lastId = 0;
export function claim(text: string, changes: Partial<Shapes.Sentence> = {}): Shapes.Sentence {
  return {
    id: ++lastId,
    kind: "claim",
    text,
    cells: [],
    citations: [cite("auction")],
    rests_on: [],
    verdict: "supported",
    reason: "",
    quoted: false,
    repaired: false,
    struck: false,
    computed: [],
    independent_sources: 1,
    ...changes,
  };
}

function series(kind: Shapes.ChartKind, title: string, columns: string[], figures: [string, number][]): Shapes.Block {
  const points = figures.map(([label, value]) => ({ label, value, shown: String(value) }));
  const rows = points.map(({ label, shown }) => claim(`${label}: ${shown}`, { cells: [label, shown] }));
  return { kind: "table", columns, rows, chart: { kind, title, points } };
}

const price = claim("Tidal stream contracts now clear at €168 per MWh, more than twice the price of offshore wind.");
const finding = (text: string, quote: string) => ({ text, quote, url: auction.url, title: auction.title });

export const reportView: Shapes.ReportView = {
  report: {
    title: "Tidal stream power against offshore wind",
    question: QUESTION,
    scope: "Cost, capacity and risks in Europe, from 2020 to 2035, for an investment committee.",
    language: "en",
    date: "2026-03-02",
    quoted: false,
    conclusion: [
      price,
      claim("It is unlikely to compete on price alone by 2035, though its predictability may earn it a premium.", {
        kind: "analysis",
        citations: [],
        rests_on: [price.id],
      }),
    ],
    key_points: [
      claim("Prices have fallen by 20% over three auction rounds.", {
        computed: ["(210 − 168) ÷ 210 = 20%"],
        independent_sources: 2,
        citations: [cite("auction"), cite("study", "Costs fell with each round.")],
      }),
      claim("Maintenance is the largest running cost at every site.", {
        verdict: "partial",
        reason: "The survey covers two sites only.",
        citations: [cite("survey", "At both sites, maintenance was the largest running cost.")],
      }),
      claim("Contracts cover 130 MW, of which 10 MW is in the water."),
    ],
    details: [
      {
        heading: "What it costs today",
        tasks: [1],
        blocks: [
          {
            kind: "paragraph",
            sentences: [
              claim("The auctions give the clearest view of cost.", { kind: "connector", citations: [] }),
              claim("Each of the three rounds cleared below the one before it, and the third was oversubscribed."),
            ],
          },
          series(
            "line",
            "Clearing price, € per MWh",
            ["Year", "€ per MWh"],
            [
              ["2022", 210],
              ["2023", 198],
              ["2025", 168],
            ],
          ),
        ],
      },
      {
        heading: "What is being built",
        tasks: [2],
        blocks: [
          series(
            "bar",
            "Contracted capacity, MW",
            ["Site", "MW"],
            [
              ["North Sound", 59],
              ["Outer Race", 38],
            ],
          ),
        ],
      },
    ],
    disagreements: [
      {
        with_question: false,
        sides: [
          claim("Costs fall by 17% with each doubling of capacity."),
          claim("Costs fall by 9% with each doubling of capacity.", {
            citations: [cite("study", "We find a learning rate of 9%.")],
          }),
        ],
      },
    ],
    unconfirmed: [
      claim("Tidal stream will supply 11% of demand by 2035.", {
        verdict: "unsupported",
        reason: "The figure 11% is not in the cited passage.",
        citations: [cite("elsewhere", "It could supply a tenth of demand.")],
      }),
    ],
    sources,
    gaps: { unread: [unreadPage], tasks: [], notices: [{ kind: "basic_search_used" }] },
    method: {
      mode: "standard",
      writer: "large-writer",
      reader: "small-reader",
      judge: "large-writer",
      providers: ["Tavily", "Wikipedia"],
      queries: ["tidal stream price per MWh", "tidal array auction results 2025"],
      pages_read: 12,
      usage,
    },
    comparison: {
      since: "2026-02-01",
      changed: [
        {
          old: finding("Contracts clear at €198 per MWh.", "The clearing price was €198 per MWh."),
          new: finding("Contracts clear at €168 per MWh.", QUOTE),
          old_figures: ["€198"],
          new_figures: ["€168"],
        },
      ],
      added: [finding("A fourth round is planned.", "The agency will hold a fourth round next spring.")],
      removed: [
        { ...finding("The budget is ring-fenced.", "A ring-fenced budget applies."), why: "source_no_longer_says" },
      ],
      unchanged: [finding("Contracts cover 130 MW.", "In all, 130 MW is under contract.")],
      not_found_again: [finding("Two developers withdrew.", "Two bids were withdrawn.")],
      newly_cited: [],
    },
  },
  counts: attachment.counts,
  headings: {
    conclusion: "Conclusion",
    key_points: "Key points",
    details: "Details",
    sources: "Sources",
    disagreements: "Where sources disagree",
    unconfirmed: "Could not confirm",
    gaps: "What was not read",
    method: "Method",
    changes: "What changed",
  },
  right_to_left: false,
};

const paragraphs = (count: number, from: number) =>
  Array.from(
    { length: count },
    (_, index) =>
      `Paragraph ${from + index}. Bids were ranked by price within each technology, and accepted in that order until the budget for the delivery year was spent. Every accepted bid is paid the clearing price.\n\n`,
  ).join("");

/** About 200 pages, with the quote on page 140. */
export const sourceView: Shapes.SourceView = {
  info: auction,
  before: `${paragraphs(2200, 1)}## Results of the third round\n\n`,
  passage_before: "Six projects won contracts. ",
  quote: QUOTE,
  passage_after: " Delivery is due by 2029.",
  after: `\n\n| Round | Price |\n| 2022 | €210 |\n| 2025 | €168 |\n\n${paragraphs(900, 2201)}`,
};
