// Generated from the engine's types. See src-tauri/engine/tests/bindings.rs.

export type Absence = "source_no_longer_says" | "source_not_reread";

export type Age = "old" | "undated";

export type Argument = number | string | Message;

export type Attachment = { title: string, 
/**
 * One line, in the report's language.
 */
confirmation: string, file_name: string, 
/**
 * `None` if the PDF could not be set; `failure` then says why, and the report can still be read in the app.
 */
pages: number | null, failure: Failure | null, counts: Counts, 
/**
 * For a re-run, how many claims are new, gone or changed.
 */
changes: number | null, };

export type Block = { "kind": "paragraph", sentences: Array<Sentence>, } | { "kind": "list", items: Array<Sentence>, } | { "kind": "table", columns: Array<string>, rows: Array<Sentence>, chart: Chart | null, };

/**
 * The question restated. Every later step works from it.
 */
export type Brief = { title: string, 
/**
 * The scope, the period, the level of detail and the deliverable, in the report's language.
 */
text: string, 
/**
 * ISO 639-1.
 */
language: string, 
/**
 * The question is about how things stand now, so old and undated evidence is marked.
 */
about_present: boolean, period: Period | null, };

/**
 * One attempt at an outside call, as History shows it.
 */
export type Call = { 
/**
 * Its place in the run, such as `task/2/round/1/read`.
 */
place: string, task: number | null, kind: CallKind, service: string, 
/**
 * The query, the addresses or the prompt.
 */
sent: string, started_at: string, seconds: number, 
/**
 * Which attempt it was, from 1.
 */
attempts: number, 
/**
 * Where a failure left the service's count unknown, the most that it can have been.
 */
spent: Spent, failure: Failure | null, };

export type CallKind = "search" | "extract" | "plan" | "read" | "review" | "write" | "judge" | "repair";

export type Cause = "key_rejected" | "no_keychain" | "unreachable" | "connection_lost" | "rate_limited" | "out_of_credit" | "server_error" | "timed_out" | "stopped" | "refused" | "model_not_found" | "context_overflow" | "bad_answer" | "no_model" | "no_provider" | "no_evidence" | "nothing_confirmed" | "limit_reached" | "address_not_allowed" | "disallowed_by_robots" | "block_page" | "no_text" | "partly_read" | "encrypted" | "damaged" | "unsupported_format" | "too_large" | "not_found" | "invalid_input" | "busy" | "disk_full" | "storage" | "newer_database" | "file_locked" | "missing_font" | "internal";

export type Changed = { old: Finding, new: Finding, 
/**
 * The figures and dates that differ, as they are written.
 */
old_figures: Array<string>, new_figures: Array<string>, };

/**
 * A table's checked figures, when they are a series with one unit. Its sources are those of the table's rows.
 */
export type Chart = { kind: ChartKind, title: string, points: Array<Point>, };

export type ChartKind = "bar" | "line";

/**
 * Made by code from a passage's id. No part of it comes from a model.
 */
export type Citation = { 
/**
 * The source's id.
 */
source: string, 
/**
 * Exactly the source's text in `range`.
 */
quote: string, 
/**
 * Byte offsets of the quote in the source's text.
 */
range: { start: number, end: number, }, 
/**
 * Byte offsets of the passage around it, which the claim was checked against.
 */
passage: { start: number, end: number, }, locator: Locator | null, 
/**
 * The passage gives orders to an assistant: it shows what the page says, not that the thing is so.
 */
addresses_assistant: boolean, };

export type CitedSource = { 
/**
 * Set only when the question is about the present.
 */
age: Age | null, id: string, 
/**
 * An http(s) or a `file:` address.
 */
url: string, title: string, authors: Array<string>, publisher: string | null, published: string | null, retrieved: string, kind: SourceKind, 
/**
 * Only a search snippet or an abstract was read, not the whole page.
 */
excerpt: boolean, retracted: boolean, 
/**
 * SHA-256 of the text, in hex.
 */
hash: string, };

export type Clarification = { question: string, suggestions: Array<string>, };

export type Comparison = { 
/**
 * The date of the older report.
 */
since: string, added: Array<Finding>, removed: Array<Removed>, changed: Array<Changed>, unchanged: Array<Finding>, 
/**
 * Old claims that the new report leaves out although their source still says them. The world did not change.
 */
not_found_again: Array<Finding>, 
/**
 * New claims whose words were already in a source that the old run read. The world did not change.
 */
newly_cited: Array<Finding>, };

/**
 * The summary line.
 */
export type Counts = { checked: number, supported: number, partial: number, unjudged: number, removed: number, sources: number, unread: number, };

export type Decision = { "kind": "answer", answers: Array<string>, } | { "kind": "approve", tasks: Array<Task>, } | { "kind": "replan", comment: string, } | { "kind": "reject" };

/**
 * Claims that cannot all be true. Each side is shown with its sources' dates.
 */
export type Disagreement = { 
/**
 * The other side is a fact stated in the question.
 */
with_question: boolean, sides: Array<Sentence>, };

export type Disclosed = "question" | "queries" | "addresses" | "web_text" | "file_text";

/**
 * What one service will be sent.
 */
export type Disclosure = { service: string, 
/**
 * The address of its server, where the analyst can choose that.
 */
address?: string, 
/**
 * It runs on this computer.
 */
local: boolean, receives: Array<Disclosed>, };

export type Estimate = { 
/**
 * Searches and extractions.
 */
calls: number, model_calls: number, 
/**
 * `None` if a price is unknown.
 */
dollars: number | null, };

/**
 * What went wrong. `message` is in English, and `wording` gives it in any language of the catalogue.
 */
export type Failure = { code: Cause, message: string, wording?: Message, 
/**
 * The outside service at fault, as the user knows it: "Tavily", "Ollama".
 */
service: string | null, };

/**
 * A claim with the words that support it.
 */
export type Finding = { text: string, quote: string, url: string, title: string, };

export type Format = "pdf" | "docx" | "markdown" | "bibtex" | "ris" | "csv" | "bundle";

/**
 * What the report lacks.
 */
export type Gaps = { unread: Array<Page>, 
/**
 * Tasks that were failed, skipped or cancelled, or done with nothing found.
 */
tasks: Array<TaskGap>, notices: Array<Notice>, };

export type Headings = { conclusion: string, key_points: string, details: string, sources: string, disagreements: string, unconfirmed: string, gaps: string, method: string, changes: string, };

export type HistoryFilter = { 
/**
 * Words to find in questions, names, reports and sources.
 */
text: string, status: Status | null, from: string | null, to: string | null, series: string | null, offset: number, 
/**
 * With none, every run.
 */
limit: number | null, };

export type IndexStatus = { 
/**
 * Files looked at so far. Indexing is over when it equals `total`.
 */
done: number, total: number, 
/**
 * Those that were only partly read too.
 */
unreadable: Array<UnreadableFile>, };

export type Interval = "daily" | "weekly" | "monthly";

/**
 * All that the UI ever learns about a key.
 */
export type KeyState = "missing" | "in_keychain" | "held_until_quit";

export type KeyUse = "none" | "optional" | "required";

/**
 * How exported reports look.
 */
export type Layout = { paper: Paper, organisation: string | null, 
/**
 * A PNG, JPEG or SVG file.
 */
logo: string | null, 
/**
 * Add an appendix with each claim's quotes.
 */
quote_appendix: boolean, };

export type Limits = { 
/**
 * Tasks in the first plan.
 */
min_tasks: number, max_tasks: number, searches_per_task: number, extractions_per_task: number, 
/**
 * Searches and extractions in the whole run.
 */
calls: number, 
/**
 * Planning, reading and review calls to a model.
 */
steps: number, 
/**
 * Writing and checking calls to a model, which no other wall takes away.
 */
writing_calls: number, 
/**
 * Working time, not counting waits for the user.
 */
seconds: number, min_words: number, max_words: number, tokens: number | null, dollars: number | null, };

/**
 * A model server found running on this computer.
 */
export type LocalServer = { preset: Preset, url: string, models: Array<string>, };

export type Locator = { "kind": "page", number: number, } | { "kind": "sheet", name: string, };

export type Message = { id: string, arguments: { [key in string]: Argument }, };

export type Method = { mode: Mode, writer: string | null, reader: string | null, judge: string | null, providers: Array<string>, queries: Array<string>, pages_read: number, usage: Usage, };

export type Mode = "quick" | "standard" | "deep";

export type ModelChoice = { preset: Preset, url: string, name: string, 
/**
 * The context size in tokens. With none it is asked of the server.
 */
context: number | null, };

export type ModelTest = { context: number, seconds: number, 
/**
 * Prompts stay on this computer.
 */
local: boolean, };

/**
 * Something that the analyst, and the report's reader, should know about how the run went.
 */
export type Notice = { "kind": "stopped", wall: Wall, } | { "kind": "provider_failed", failure: Failure, } | { "kind": "basic_search_used" } | { "kind": "own_reader_used" } | { "kind": "judge_unavailable" } | { "kind": "writer_unavailable" } | { "kind": "reader_unavailable" };

export type Origin = "asked" | "rerun" | "revision" | "follow_up" | "translation";

/**
 * A page or file that a task tried to read.
 */
export type Page = { url: string, title: string, 
/**
 * The id of the stored source, if it was read.
 */
source: string | null, 
/**
 * Why it could not be read, or not in full.
 */
failure: Failure | null, };

export type Paper = "a4" | "letter";

/**
 * What a run is waiting for.
 */
export type Pending = { "kind": "answers", questions: Array<Clarification>, } | { "kind": "approval", plan: Plan, estimate: Estimate, disclosures: Array<Disclosure>, scopes: Array<Scope>, };

/**
 * The past day, week, month or year.
 */
export type Period = "day" | "week" | "month" | "year";

export type Phase = "planning" | "indexing" | "researching" | "reviewing" | "writing" | "checking" | "comparing" | "typesetting";

export type Plan = { brief: Brief, tasks: Array<Task>, };

export type Point = { label: string, value: number, 
/**
 * The figure as the table writes it.
 */
shown: string, };

export type Preset = "openai" | "anthropic" | "gemini" | "mistral" | "openrouter" | "ollama" | "lm_studio" | "llama_server" | "other";

export type PresetInfo = { preset: Preset, label: string, 
/**
 * Empty for `other`.
 */
url: string, needs_key: boolean, 
/**
 * Where to get a key, or the program.
 */
help_url: string | null, };

/**
 * Dollars for a million tokens.
 */
export type Price = { model: string, input: number, output: number, };

/**
 * A web provider, as Settings offers it.
 */
export type ProviderInfo = { name: ProviderName, label: string, key: KeyUse, 
/**
 * Where to get a key.
 */
help_url: string | null, };

export type ProviderName = "tavily" | "searxng" | "wikipedia" | "openalex" | "arxiv" | "folder";

export type ProviderSettings = { enabled: boolean, url: string, };

export type ProviderTest = { 
/**
 * For Tavily, when the plan has a limit.
 */
credits_left: number | null, };

/**
 * What a run could use right now: the settings and the environment together.
 */
export type Readiness = { 
/**
 * The writer's name.
 */
model: string | null, 
/**
 * The connected web providers.
 */
providers: Array<ProviderName>, 
/**
 * The environment variables that override settings, by name.
 */
overrides: Array<string>, };

export type Reflection = { round: number, learned: string, missing: string, };

export type Removed = { why: Absence, text: string, quote: string, url: string, title: string, };

export type Report = { title: string, question: string, 
/**
 * The brief. Empty when it would only repeat the question.
 */
scope: string, 
/**
 * ISO 639-1.
 */
language: string, date: string, 
/**
 * An evidence brief: every sentence is quoted from a source rather than written.
 */
quoted: boolean, conclusion: Array<Sentence>, key_points: Array<Sentence>, details: Array<Section>, disagreements: Array<Disagreement>, 
/**
 * Claims that failed their checks or that the analyst struck.
 */
unconfirmed: Array<Sentence>, 
/**
 * The cited sources, in the order of their first citation. A source's number is its position, from 1.
 */
sources: Array<CitedSource>, gaps: Gaps, method: Method, 
/**
 * For a re-run, what changed since its parent.
 */
comparison: Comparison | null, };

export type ReportView = { 
/**
 * Without the struck claims and the analysis that rested on them. Struck claims are among `unconfirmed`.
 */
report: Report, counts: Counts, 
/**
 * The report's own headings, in its language.
 */
headings: Headings, right_to_left: boolean, };

export type Request = { question: string, mode: Mode, 
/**
 * The only providers that may be contacted. With none given, all that are connected.
 */
providers: Array<ProviderName> | null, 
/**
 * The analyst's own folders and files.
 */
paths: Array<string>, 
/**
 * Make an evidence brief even if a model is connected.
 */
no_model: boolean, 
/**
 * Skip the clarifying questions and approve the plan.
 */
approved: boolean, search: SearchOptions, 
/**
 * The report's language, as an ISO 639-1 code. With none, the question's.
 */
language: string | null, };

export type Run = { request: Request, limits: Limits, usage: Usage, 
/**
 * Calls that are waiting to be tried again.
 */
waits: Array<Wait>, id: string, question: string, 
/**
 * The name that the analyst gave it.
 */
name: string | null, status: Status, origin: Origin, parent: string | null, 
/**
 * The id of the first run of this question. Its re-runs, revisions and follow-ups share it.
 */
series: string, created_at: string, pinned: boolean, phase: Phase, pending: Pending | null, 
/**
 * If there are any, the pending approval is of them alone: the plan was approved for other recipients.
 */
new_recipients: Array<Disclosure>, brief: Brief | null, tasks: Array<TaskCard>, notices: Array<Notice>, 
/**
 * Why the run stopped, or ended with no report.
 */
failure: Failure | null, attachment: Attachment | null, };

/**
 * A row of History.
 */
export type RunSummary = { id: string, question: string, 
/**
 * The name that the analyst gave it.
 */
name: string | null, status: Status, origin: Origin, parent: string | null, 
/**
 * The id of the first run of this question. Its re-runs, revisions and follow-ups share it.
 */
series: string, created_at: string, pinned: boolean, };

/**
 * A task reads one or the other, so that no web query is written by a step that has seen a private file.
 */
export type Scope = "web" | "files";

export type SearchOptions = { news: boolean, period: Period | null, advanced: boolean, 
/**
 * If any are given, no other site is read.
 */
allowed_domains: Array<string>, blocked_domains: Array<string>, };

export type Section = { heading: string, 
/**
 * The tasks that it rests on.
 */
tasks: Array<number>, blocks: Array<Block>, };

export type Sentence = { 
/**
 * Unique in the report.
 */
id: number, kind: SentenceKind, 
/**
 * Plain text, with no markup, link or citation mark.
 */
text: string, 
/**
 * For a table row, its cells; `text` then joins them with their column names.
 */
cells: Array<string>, 
/**
 * Only claims have citations.
 */
citations: Array<Citation>, 
/**
 * For analysis, the ids of the claims that it rests on.
 */
rests_on: Array<number>, verdict: Verdict, reason: string, 
/**
 * The same reason for any language, where code gave it.
 */
objection?: Message, 
/**
 * It is a source's own words.
 */
quoted: boolean, 
/**
 * It failed once, and was rewritten from its passages.
 */
repaired: boolean, struck: boolean, 
/**
 * The arithmetic that code redid, one line for each computed figure: `(50 − 40) ÷ 40 = 25%`.
 */
computed: Array<string>, 
/**
 * How many independent sources support it. One site, and near-copies of one text, count once.
 */
independent_sources: number, };

export type SentenceKind = "claim" | "analysis" | "connector";

/**
 * How to run a finished run's question again.
 */
export type Sequel = { "kind": "rerun", approved: boolean, } | { "kind": "redo_task", task: number, } | { "kind": "add_task", title: string, } | { "kind": "ban_source", url: string, } | { "kind": "follow_up", question: string, } | { "kind": "translate", language: string, };

export type Settings = { 
/**
 * Plans and writes. With none, runs make evidence briefs.
 */
writer: ModelChoice | null, 
/**
 * With none, the writer reads.
 */
reader: ModelChoice | null, 
/**
 * With none, the writer judges.
 */
judge: ModelChoice | null, prices: Array<Price>, 
/**
 * Dollars for one Tavily credit.
 */
credit_price: number | null, 
/**
 * How long one model call may take.
 */
model_call_seconds: number, tavily: ProviderSettings, searxng: ProviderSettings, wikipedia: ProviderSettings, openalex: ProviderSettings, arxiv: ProviderSettings, 
/**
 * With no Tavily key, use its small free allowance.
 */
tavily_keyless: boolean, 
/**
 * Folders that are kept indexed, and offered for every question.
 */
folders: Array<string>, trusted_sites: Array<string>, banned_sites: Array<string>, 
/**
 * Hosts on a private network that the page reader may connect to.
 */
allowed_hosts: Array<string>, 
/**
 * Show the plan for narrow factual questions too.
 */
always_ask: boolean, 
/**
 * How many tasks run side by side. 1 works them in order.
 */
concurrency: number, quick: Limits, standard: Limits, deep: Limits, layout: Layout, 
/**
 * The window's language, `en` or `fr`. With none it follows the system.
 */
language: string | null, first_run_done: boolean, };

export type SourceInfo = { id: string, 
/**
 * An http(s) or a `file:` address.
 */
url: string, title: string, authors: Array<string>, publisher: string | null, published: string | null, retrieved: string, kind: SourceKind, 
/**
 * Only a search snippet or an abstract was read, not the whole page.
 */
excerpt: boolean, retracted: boolean, 
/**
 * SHA-256 of the text, in hex.
 */
hash: string, };

export type SourceKind = "official" | "scholarly" | "news" | "forum" | "own_file" | "unknown";

/**
 * A stored source's whole text, cut around one quote and its passage so that the UI needs no offsets.
 */
export type SourceView = { info: SourceInfo, before: string, passage_before: string, quote: string, passage_after: string, after: string, };

export type Spent = { input_tokens: number, output_tokens: number, credits: number, 
/**
 * `None` if the price is unknown.
 */
dollars: number | null, };

export type Status = "running" | "waiting" | "interrupted" | "done" | "failed" | "rejected" | "cancelled";

export type Task = { id: number, 
/**
 * The sub-question.
 */
title: string, 
/**
 * The first search. If it is empty, the title is searched.
 */
query: string, 
/**
 * Words that an answering passage would hold, in the sources' languages.
 */
terms: Array<string>, 
/**
 * The tasks whose findings this one needs.
 */
after: Array<number>, reads: Scope, };

export type TaskCard = { id: number, title: string, status: TaskStatus, reads: Scope, after: Array<number>, 
/**
 * It joined after the plan was approved.
 */
added: boolean, searches: number, extractions: number, queries: Array<string>, pages: Array<Page>, reflections: Array<Reflection>, 
/**
 * The finding, in one sentence.
 */
finding: string | null, failure: Failure | null, };

export type TaskGap = { title: string, status: TaskStatus, failure: Failure | null, };

export type TaskStatus = "pending" | "in_progress" | "done" | "failed" | "skipped" | "cancelled";

export type UnreadableFile = { path: string, failure: Failure, };

/**
 * What the engine tells whoever listens, as it happens.
 */
export type Update = { "kind": "run", run: Run, } | { "kind": "attention", run: Run, } | { "kind": "indexing", status: IndexStatus, };

export type Usage = { searches: number, extractions: number, steps: number, writing_calls: number, 
/**
 * Requests to models, failed attempts and repairs of bad answers included.
 */
model_calls: number, input_tokens: number, output_tokens: number, credits: number, 
/**
 * `None` if the price of any call is unknown.
 */
dollars: number | null, seconds: number, };

export type Verdict = "supported" | "partial" | "unsupported" | "contradicted" | "unjudged";

export type Wait = { task: number | null, failure: Failure, until: string, };

/**
 * What stopped research.
 */
export type Wall = "calls" | "steps" | "clock" | "tokens" | "money" | "quota" | "write_now";

/**
 * A question that is run again on a schedule, with the plan of the series' last report.
 */
export type Watch = { series: string, every: Interval, 
/**
 * The spending cap of each run.
 */
dollars: number | null, next_at: string, };
