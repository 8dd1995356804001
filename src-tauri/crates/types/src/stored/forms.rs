//! The stored form of each type that is also shown. A field that is added to such a type does not compile until it is
//! listed here, or left out on purpose.

use std::{ops::Range, path::PathBuf};

use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Serialize};

use super::Stored;
use crate::{Cause, Failure, Message, comparison::*, report::*, run::*, settings::*, source::*, stored_as_is};

/// Declares a type's form, with the forms of its fields, and the way to and from it. Fields after `..` are not stored.
macro_rules! form {
    (struct $name:ident { $($(#[$serde:meta])* $field:ident: $kind:ty),* $(, ..$unstored:ident)? }) => {
        const _: () = {
            #[derive(Serialize, Deserialize)]
            pub struct Form { $($(#[$serde])* $field: <$kind as Stored>::Form),* }

            impl Stored for $name {
                type Form = Form;

                fn to_form(&self) -> Form {
                    Form { $($field: self.$field.to_form()),* }
                }

                fn from_form(form: Form) -> Self {
                    Self { $($field: Stored::from_form(form.$field),)* $($unstored: Default::default())? }
                }
            }
        };
    };
    (enum $name:ident { $($variant:ident $({ $($field:ident: $kind:ty),* })?),* }) => {
        const _: () = {
            #[derive(Serialize, Deserialize)]
            #[serde(tag = "kind", rename_all = "snake_case")]
            pub enum Form { $($variant $({ $($field: <$kind as Stored>::Form),* })?),* }

            impl Stored for $name {
                type Form = Form;

                fn to_form(&self) -> Form {
                    match self {
                        $(Self::$variant $({ $($field),* })? => Form::$variant $({ $($field: $field.to_form()),* })?),*
                    }
                }

                fn from_form(form: Form) -> Self {
                    match form {
                        $(Form::$variant $({ $($field),* })? => {
                            Self::$variant $({ $($field: Stored::from_form($field)),* })?
                        })*
                    }
                }
            }
        };
    };
}

// These are single words, and the same words are released in the command line's JSON.
stored_as_is!(Absence, Age, CallKind, Cause, ChartKind, Disclosed, Mode, Paper, Period, Phase, Preset, ProviderName);
stored_as_is!(Scope, SentenceKind, SourceKind, TaskStatus, Verdict, Wall);

stored_as_is!(Message, Box<Message>);
form! { struct Failure {
    code: Cause, message: String, wording: Option<Box<Message>>, service: Option<String>, ..retry_after
} }

// Plans and requests
form! { struct Brief { title: String, text: String, language: String, about_present: bool, period: Option<Period> } }
form! { struct Plan { brief: Brief, tasks: Vec<Task> } }
form! { struct Task { id: TaskId, title: String, query: String, terms: Vec<String>, after: Vec<TaskId>, reads: Scope } }
form! { struct Clarification { question: String, suggestions: Vec<String> } }
form! { enum Pending {
    Answers { questions: Vec<Clarification> },
    Approval { plan: Plan, estimate: Estimate, disclosures: Vec<Disclosure>, scopes: Vec<Scope> }
} }
form! { enum Decision {
    Answer { answers: Vec<String> }, Approve { tasks: Vec<Task> }, Replan { comment: String }, Reject
} }
form! { struct Estimate { calls: u32, model_calls: u32, dollars: Option<f64> } }
form! { struct Disclosure { service: String, address: Option<String>, local: bool, receives: Vec<Disclosed> } }
form! { struct Request {
    question: String, mode: Mode, providers: Option<Vec<ProviderName>>, paths: Vec<PathBuf>, no_model: bool,
    approved: bool, search: SearchOptions, language: Option<String>
} }
form! { struct SearchOptions {
    news: bool, period: Option<Period>, advanced: bool, allowed_domains: Vec<String>, blocked_domains: Vec<String>
} }
form! { struct Limits {
    min_tasks: u32, max_tasks: u32, searches_per_task: u32, extractions_per_task: u32, calls: u32, steps: u32,
    writing_calls: u32, seconds: u32, min_words: u32, max_words: u32, tokens: Option<u32>, dollars: Option<f64>
} }

// Runs
form! { struct Page { url: String, title: String, source: Option<String>, failure: Option<Failure> } }
form! { struct Reflection { round: u32, learned: String, missing: String } }
form! { enum Notice {
    Stopped { wall: Wall }, ProviderFailed { failure: Failure }, BasicSearchUsed, OwnReaderUsed, JudgeUnavailable,
    WriterUnavailable, ReaderUnavailable
} }
form! { struct Attachment {
    title: String, confirmation: String, file_name: String, pages: Option<u32>, failure: Option<Failure>,
    counts: Counts, changes: Option<u32>
} }
form! { struct Usage {
    searches: u32, extractions: u32, steps: u32, writing_calls: u32, model_calls: u32, input_tokens: u32,
    output_tokens: u32, credits: f64, dollars: Option<f64>, seconds: f64
} }
form! { struct Call {
    place: String, task: Option<TaskId>, kind: CallKind, service: String, sent: String, started_at: DateTime<Utc>,
    seconds: f64, attempts: u32, spent: Spent, failure: Option<Failure>
} }
form! { struct Spent { input_tokens: u32, output_tokens: u32, credits: f64, dollars: Option<f64> } }

// Sources
form! { struct SourceInfo {
    id: String, url: String, title: String, authors: Vec<String>, publisher: Option<String>,
    published: Option<NaiveDate>, retrieved: NaiveDate, kind: SourceKind, excerpt: bool, retracted: bool,
    hash: String
} }
form! { struct Part { start: usize, locator: Locator } }
form! { enum Locator { Page { number: u32 }, Sheet { name: String } } }
form! { struct Link { text: String, url: String } }

// Reports
form! { struct Report {
    title: String, question: String, scope: String, language: String, date: NaiveDate, quoted: bool,
    conclusion: Vec<Sentence>, key_points: Vec<Sentence>, details: Vec<Section>, disagreements: Vec<Disagreement>,
    unconfirmed: Vec<Sentence>, sources: Vec<CitedSource>, gaps: Gaps, method: Method, comparison: Option<Comparison>
} }
form! { struct Section { heading: String, tasks: Vec<TaskId>, blocks: Vec<Block> } }
form! { enum Block {
    Paragraph { sentences: Vec<Sentence> }, List { items: Vec<Sentence> },
    Table { columns: Vec<String>, rows: Vec<Sentence>, chart: Option<Chart> }
} }
form! { struct Chart { kind: ChartKind, title: String, points: Vec<Point> } }
form! { struct Point { label: String, value: f64, shown: String } }
form! { struct Disagreement { with_question: bool, sides: Vec<Sentence> } }
form! { struct Sentence {
    id: u32, kind: SentenceKind, text: String, cells: Vec<String>, citations: Vec<Citation>, rests_on: Vec<u32>,
    verdict: Verdict, reason: String, objection: Option<Message>, quoted: bool, repaired: bool, struck: bool,
    computed: Vec<String>, independent_sources: u32
} }
form! { struct Citation {
    source: String, quote: String, range: Range<usize>, passage: Range<usize>, locator: Option<Locator>,
    addresses_assistant: bool
} }
form! { struct CitedSource { #[serde(flatten)] info: SourceInfo, age: Option<Age> } }
form! { struct Gaps { unread: Vec<Page>, tasks: Vec<TaskGap>, notices: Vec<Notice> } }
form! { struct TaskGap { title: String, status: TaskStatus, failure: Option<Failure> } }
form! { struct Method {
    mode: Mode, writer: Option<String>, reader: Option<String>, judge: Option<String>, providers: Vec<String>,
    queries: Vec<String>, pages_read: u32, usage: Usage
} }
form! { struct Counts {
    checked: u32, supported: u32, partial: u32, unjudged: u32, removed: u32, sources: u32, unread: u32
} }
form! { struct Comparison {
    since: NaiveDate, added: Vec<Finding>, removed: Vec<Removed>, changed: Vec<Changed>, unchanged: Vec<Finding>,
    not_found_again: Vec<Finding>, newly_cited: Vec<Finding>
} }
form! { struct Finding { text: String, quote: String, url: String, title: String } }
form! { struct Removed { #[serde(flatten)] finding: Finding, why: Absence } }
form! { struct Changed { old: Finding, new: Finding, old_figures: Vec<String>, new_figures: Vec<String> } }

// Settings
form! { struct ModelChoice { preset: Preset, url: String, name: String, context: Option<u32> } }
form! { struct Price { model: String, input: f64, output: f64 } }
form! { struct ProviderSettings { enabled: bool, url: String } }
form! { struct Layout { paper: Paper, organisation: Option<String>, logo: Option<PathBuf>, quote_appendix: bool } }

/// Each provider of the registry has a field. Stored settings may lack any field, and are read over the defaults.
macro_rules! settings_form {
    ($($name:ident $id:ident: $terms:expr,)*) => {
        form! { struct Settings {
            writer: Option<ModelChoice>, reader: Option<ModelChoice>, judge: Option<ModelChoice>, prices: Vec<Price>,
            credit_price: Option<f64>, model_call_seconds: u32, $($id: ProviderSettings,)* tavily_keyless: bool,
            folders: Vec<PathBuf>, trusted_sites: Vec<String>, banned_sites: Vec<String>, allowed_hosts: Vec<String>,
            always_ask: bool, concurrency: u32, quick: Limits, standard: Limits, deep: Limits, layout: Layout,
            language: Option<String>, first_run_done: bool
        } }
    };
}

crate::web_providers!(settings_form);
