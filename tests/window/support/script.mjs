// A scripted model that answers each prompt as a competent one would. Its twin is tests/support/script.rs.

/** One request to the model. */
export class Asked {
  constructor({ messages, response_format }) {
    this.name = response_format?.json_schema?.name;
    this.schema = response_format?.json_schema?.schema;
    this.prompt = messages.at(-1).content;
  }

  /** The rest of the last line that starts with `label`. */
  line(label) {
    const found = this.prompt.split("\n").findLast((line) => line.startsWith(label));
    return found?.slice(label.length) ?? "";
  }

  /** The label and text of each fenced block whose label matches. */
  fenced(pattern) {
    const blocks = [...this.prompt.matchAll(/⟦([^⟦⟧]*)⟧\n([^⟦]*)\n⟦end⟧/g)];
    return blocks.map(([, label, text]) => ({ label, text })).filter(({ label }) => pattern.test(label));
  }

  /** An answer with an entry for each sentence to judge or reword. */
  each(entry) {
    const lines = this.fenced(/^sentences$/).flatMap(({ text }) => [...text.matchAll(/^(\w+)(?: .*?\))?: (.*)$/gm)]);
    return Object.fromEntries(lines.map(([, id, text]) => [id, entry(text)]));
  }

  competentAnswer() {
    switch (this.name) {
      case "plan":
        return plan(this.line("Question: ").match(/[^?\s][^?]*\?/g) ?? []);
      case "aim":
        return { query: this.line("Sub-question: "), terms: [] };
      case "read":
        return this.reading();
      case "review":
        return { tasks: [] };
      case "report":
        return this.report();
      case "verdicts":
        return this.each(() => ({ reason: "The passage states it.", verdict: "supported" }));
      case "repair":
        return this.each(() => "");
      case "smooth":
      case "translate":
        return this.each((text) => text);
      default:
        return { ready: true };
    }
  }

  /** Notes the sentences that share the most with the sub-question. */
  reading() {
    const sentences = this.fenced(/^p\d/).flatMap(({ label, text }) => {
      const parts = text.slice(text.indexOf("\n") + 1).split(/(?<=[.!?])\s+/);
      return parts.map((sentence) => ({ cites: [label.split(",")[0]], text: sentence }));
    });
    const notes = closest(this.line("Sub-question: "), sentences).slice(0, 3);
    return { notes, finding: notes[0]?.text ?? "", missing: "", enough: true };
  }

  report() {
    const sections = this.fenced(/^notes$/).map(({ text }) => {
      const notes = [...text.matchAll(/^- (.*) \((.*)\)$/gm)];
      const facts = notes.map(([, text, ids]) => ({ kind: "fact", cites: ids.split(", "), text }));
      return { heading: text.match(/^Sub-question: (.*)/)?.[1], paragraphs: [facts], tables: [] };
    });
    const leading = sections.flatMap(({ paragraphs }) => paragraphs[0].slice(0, 1));
    const parts = { sections, disagreements: [], key_points: leading, conclusion: leading.slice(0, 1) };
    return Object.fromEntries(Object.entries(parts).filter(([part]) => part in this.schema.properties));
  }
}

export function plan(titles) {
  return {
    language: "en",
    title: "A short study",
    brief: "Answer each part of the question, with the evidence for it.",
    narrow: titles.length === 1,
    about_present: false,
    period: "none",
    tasks: titles.map((title) => ({ title, query: title, terms: [], after: [] })),
    clarifying: [],
  };
}

/** The items whose `text` shares two words or more with `query`, the closest first. */
export function closest(query, items) {
  const wanted = words(query);
  const shared = ({ text }) => [...words(text)].filter((word) => wanted.has(word)).length;
  return items.filter((item) => shared(item) >= 2).sort((a, b) => shared(b) - shared(a));
}

function words(text) {
  const small = ["what", "when", "which", "does", "much", "many", "that", "with", "from", "were", "have"];
  const all = text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? [];
  return new Set(all.filter((word) => !small.includes(word)).map((word) => word.slice(0, 5)));
}
