// Made-up research about made-up places.

import type { WebProvider } from "../../src/backend";
import type * as Shapes from "../../src/bindings";

export const QUESTION = "Is tidal stream power ready to compete with offshore wind by 2035?";

export const limits: Shapes.Limits = {
  min_tasks: 3,
  max_tasks: 7,
  searches_per_task: 3,
  extractions_per_task: 2,
  calls: 60,
  steps: 40,
  writing_calls: 160,
  seconds: 1500,
  min_words: 1500,
  max_words: 3000,
  tokens: null,
  dollars: null,
};

const provider = (name: string, enabled = false) => ({ enabled, url: `http://127.0.0.1:9/${name}` });

export const settings: Shapes.Settings = {
  writer: { preset: "openai", url: "http://127.0.0.1:9/openai/v1", name: "large-writer", context: null },
  reader: null,
  judge: null,
  prices: [{ model: "small-reader", input: 0.25, output: 2 }],
  credit_price: 0.008,
  model_call_seconds: 600,
  tavily: provider("tavily", true),
  tavily_keyless: false,
  searxng: provider("searxng"),
  wikipedia: provider("wikipedia", true),
  openalex: provider("openalex"),
  arxiv: provider("arxiv"),
  folders: ["/documents/Energy notes"],
  trusted_sites: ["energy.example.org"],
  banned_sites: [],
  allowed_hosts: [],
  always_ask: false,
  concurrency: 5,
  quick: { ...limits, min_tasks: 1, max_tasks: 1, calls: 3, steps: 4, seconds: 180, min_words: 200, max_words: 500 },
  standard: limits,
  deep: {
    ...limits,
    min_tasks: 5,
    max_tasks: 12,
    calls: 150,
    steps: 100,
    seconds: 3600,
    min_words: 4000,
    max_words: 8000,
  },
  layout: { paper: "a4", organisation: null, logo: null, quote_appendix: false },
  language: null,
  first_run_done: true,
};

export const untouched: Partial<Shapes.Settings> = {
  writer: null,
  tavily: provider("tavily"),
  wikipedia: provider("wikipedia"),
  folders: [],
  first_run_done: false,
};

export const presets: Shapes.PresetInfo[] = [
  {
    preset: "openai",
    label: "OpenAI",
    url: "http://127.0.0.1:9/openai/v1",
    needs_key: true,
    help_url: "https://example.org/keys",
  },
  {
    preset: "ollama",
    label: "Ollama",
    url: "http://127.0.0.1:9/ollama",
    needs_key: false,
    help_url: "https://example.org/get",
  },
  { preset: "other", label: "Other", url: "", needs_key: false, help_url: null },
];

export const providers: WebProvider[] = [
  { name: "tavily", label: "Tavily", key: "required", help_url: "https://example.org/tavily" },
  { name: "searxng", label: "SearXNG", key: "none", help_url: null },
  { name: "wikipedia", label: "Wikipedia", key: "none", help_url: null },
  { name: "openalex", label: "OpenAlex", key: "optional", help_url: null },
  { name: "arxiv", label: "arXiv", key: "none", help_url: null },
];

export function failure(code: Shapes.Cause, service: string | null = null, message = "The detail."): Shapes.Failure {
  return { code, service, message };
}

export const usage: Shapes.Usage = {
  searches: 9,
  extractions: 5,
  steps: 11,
  writing_calls: 6,
  model_calls: 17,
  input_tokens: 41_200,
  output_tokens: 5300,
  credits: 14,
  dollars: 0.21,
  seconds: 84,
};

const brief: Shapes.Brief = {
  title: "Tidal stream power against offshore wind",
  text: "Compare the cost, capacity and risks of tidal stream power with offshore wind in Europe, from 2020 to 2035, for an investment committee.",
  language: "en",
  about_present: true,
  period: null,
};

export const planned: Shapes.Task[] = [
  "What does tidal stream power cost today, and how fast is that falling?",
  "How much capacity is built or under contract?",
  "What do our own site surveys say about maintenance?",
  "What would have to be true for it to match offshore wind?",
].map((title, index) => ({
  id: index + 1,
  title,
  query: `query ${index + 1}`,
  terms: ["tidal"],
  after: index === 3 ? [1, 2] : [],
  reads: index === 2 ? "files" : "web",
}));

export const proposal: Extract<Shapes.Pending, { kind: "approval" }> = {
  kind: "approval",
  plan: { brief, tasks: planned },
  estimate: { calls: 14, model_calls: 18, dollars: null },
  disclosures: [
    { service: "OpenAI", local: false, receives: ["question", "web_text", "file_text"] },
    { service: "Tavily", local: false, receives: ["queries", "addresses"] },
  ],
  scopes: ["web", "files"],
};

export const approval: Partial<Shapes.Run> = { status: "waiting", pending: proposal };

export const newcomers: Shapes.Disclosure[] = [
  {
    service: "OpenAI-compatible server",
    address: "https://models.example.org",
    local: false,
    receives: ["question", "web_text", "file_text"],
  },
  { service: "SearXNG", address: "http://127.0.0.1:9", local: true, receives: ["queries"] },
];

/** A run that waits because its services are not the ones that were approved. */
export function rerouted(tasks = planned): Partial<Shapes.Run> {
  const disclosures = [...newcomers, ...proposal.disclosures.slice(1)];
  return {
    status: "waiting",
    pending: { ...proposal, plan: { brief, tasks }, disclosures },
    new_recipients: newcomers,
  };
}

export const clarifying: Partial<Shapes.Run> = {
  status: "waiting",
  pending: {
    kind: "answers",
    questions: [
      { question: "Which market do you have in mind?", suggestions: ["Europe", "North America", "Worldwide"] },
      { question: "Who will read the report?", suggestions: ["Investors", "Policy makers"] },
    ],
  },
};

export const unreadPage: Shapes.Page = {
  url: "https://trade.example.net/tidal-outlook",
  title: "Tidal outlook",
  source: null,
  failure: failure("block_page"),
};

export function cards(...statuses: Shapes.TaskStatus[]): Shapes.TaskCard[] {
  return planned.map(({ id, title, reads, after }, index) => {
    const status = statuses[index] ?? "done";
    const begun = status === "done" || status === "in_progress";
    return {
      id,
      title,
      status,
      reads,
      after,
      added: false,
      searches: begun ? 2 : 0,
      extractions: begun ? 1 : 0,
      queries: begun ? ["tidal stream contracted capacity", "tidal array auction results 2025"] : [],
      pages: begun
        ? [
            {
              url: "https://energy.example.org/auction",
              title: "Marine energy auction results",
              source: "auction",
              failure: null,
            },
            unreadPage,
          ]
        : [],
      reflections: begun
        ? [{ round: 1, learned: "Contracts cover 130 MW.", missing: "How much of it is financed." }]
        : [],
      finding: status === "done" ? "Contract prices fell from €210 to €168 per MWh in three auctions." : null,
      failure: status === "failed" ? failure("no_text") : null,
    };
  });
}

export const researching: Partial<Shapes.Run> = {
  status: "running",
  phase: "researching",
  brief,
  usage,
  tasks: cards("done", "in_progress", "failed", "pending"),
};

export const attachment: Shapes.Attachment = {
  title: brief.title,
  confirmation: "Your report on tidal stream power is ready.",
  file_name: "Tidal stream power.pdf",
  pages: 6,
  failure: null,
  counts: { checked: 14, supported: 12, partial: 1, unjudged: 0, removed: 1, sources: 3, unread: 1 },
  changes: null,
};

export const done: Partial<Shapes.Run> = {
  status: "done",
  phase: "typesetting",
  brief,
  usage,
  tasks: cards(),
  attachment,
};

export function run(id: string, ...changes: Partial<Shapes.Run>[]): Shapes.Run {
  const search = { news: false, period: null, advanced: false, allowed_domains: [], blocked_domains: [] };
  const fresh: Shapes.Run = {
    id,
    question: QUESTION,
    name: null,
    status: "running",
    origin: "asked",
    parent: null,
    series: id,
    created_at: "2026-03-02T18:30:00Z",
    pinned: false,
    phase: "planning",
    pending: null,
    brief: null,
    tasks: [],
    notices: [],
    failure: null,
    attachment: null,
    request: {
      question: QUESTION,
      mode: "standard",
      providers: null,
      paths: [],
      no_model: false,
      approved: false,
      search,
      language: null,
    },
    limits,
    usage: { ...usage, searches: 0, extractions: 0, steps: 1, seconds: 3, dollars: null },
    waits: [],
    new_recipients: [],
  };
  return changes.reduce<Shapes.Run>((sum, change) => ({ ...sum, ...change }), fresh);
}

const call = { task: 1, started_at: "2026-03-02T18:30:05Z", attempts: 1, failure: null };
const tokens = { input_tokens: 3100, output_tokens: 240, credits: 0 };
const reading = {
  ...call,
  place: "task/1/round/1/read",
  kind: "read",
  service: "OpenAI",
  sent: "Read these passages.",
} as const;
export const calls: Shapes.Call[] = [
  {
    ...call,
    place: "plan",
    task: null,
    kind: "plan",
    service: "OpenAI",
    sent: QUESTION,
    seconds: 4.2,
    spent: { ...tokens, dollars: null },
  },
  {
    ...call,
    place: "task/1/round/1/search",
    kind: "search",
    service: "Tavily",
    sent: "tidal stream price per MWh",
    seconds: 0.9,
    spent: { input_tokens: 0, output_tokens: 0, credits: 1, dollars: 0.008 },
  },
  { ...reading, seconds: 30, spent: { ...tokens, dollars: 0.0012 }, failure: failure("timed_out", "OpenAI") },
  {
    ...reading,
    attempts: 2,
    seconds: 0.2,
    spent: { ...tokens, input_tokens: 0, output_tokens: 0, dollars: 0 },
    failure: failure("rate_limited", "OpenAI"),
  },
  {
    ...reading,
    attempts: 3,
    seconds: 8,
    spent: { ...tokens, dollars: 0.04 },
    failure: failure("stopped", "OpenAI", "You cancelled before the answer came."),
  },
];
