use std::path::PathBuf;

use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use serde::de::DeserializeOwned;
use sourcier_engine::{
    run::{Mode, Period, Request, SearchOptions},
    settings::ProviderName,
    shapes::Format,
};

/// Research a question and get a report whose every statement leads to the words that support it.
///
/// It shares the app's history and settings. Progress goes to standard error.
/// Exit 0: a report was made, or the command did its job. 1: no report, or a failed verification. 2: wrong usage.
#[derive(Parser)]
#[command(name = "sourcier-cli", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Research a question
    Ask {
        #[command(flatten)]
        question: Question,
        #[command(flatten)]
        delivery: Delivery,
    },
    /// List past runs, newest first
    List {
        /// Only runs with these words in their question, report or sources
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        #[arg(long)]
        json: bool,
    },
    /// Show a run and its report
    Show {
        id: String,
        #[arg(long)]
        json: bool,
    },
    /// Continue a run that was interrupted or is waiting for approval
    Resume {
        id: String,
        #[command(flatten)]
        delivery: Delivery,
    },
    /// Run a question again with the same plan, on fresh sources, and see what changed
    Rerun {
        id: String,
        #[command(flatten)]
        delivery: Delivery,
    },
    /// Compare two reports, claim by claim
    Diff {
        old: String,
        new: String,
        #[arg(long)]
        json: bool,
    },
    /// Save a report in another format
    Export {
        id: String,
        /// The extension picks the format: pdf, docx, md, bib, ris, csv, or zip for an evidence bundle
        #[arg(long, value_name = "FILE", value_parser = output_file)]
        out: PathBuf,
    },
    /// Check an evidence bundle offline
    Verify { bundle: PathBuf },
    /// Read files or web pages as a run would
    Read {
        #[arg(required = true, value_name = "FILE|URL")]
        locations: Vec<String>,
        /// Print a line of {title, published, text} or {error} for each
        #[arg(long)]
        json: bool,
    },
    /// Check claims: lines of {id, claim, evidence} in, lines of {id, verdict, reason} out
    Check {
        /// Run code's checks only
        #[arg(long)]
        no_model: bool,
    },
    /// Replace a damaged history by its latest backup, keeping the damaged file
    Restore {
        /// Start a new history instead
        #[arg(long)]
        new: bool,
    },
    /// Print the settings, after changing any that are given
    Settings {
        /// Such as standard.seconds=3600 or wikipedia.enabled=true
        #[arg(value_name = "NAME=VALUE")]
        changes: Vec<String>,
    },
}

#[derive(Args)]
pub struct Question {
    question: String,
    #[arg(long, default_value = "standard", value_parser = one_of::<Mode>(["quick", "standard", "deep"]))]
    mode: Mode,
    /// The only providers that may be contacted [default: all that are connected]
    #[arg(long = "source", value_name = "NAME", value_delimiter = ',',
          value_parser = one_of::<ProviderName>(provider_ids()))]
    sources: Vec<ProviderName>,
    /// A folder or a file of your own to read
    #[arg(long = "folder", value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Make an evidence brief of quoted passages, with no model
    #[arg(long)]
    no_model: bool,
    /// Search the news
    #[arg(long)]
    news: bool,
    /// Prefer what was published in the past...
    #[arg(long, value_parser = one_of::<Period>(["day", "week", "month", "year"]))]
    period: Option<Period>,
    /// Use Tavily's advanced depth, at twice the credits
    #[arg(long)]
    advanced: bool,
    /// Read no site but these
    #[arg(long, value_name = "DOMAIN", value_delimiter = ',')]
    allow: Vec<String>,
    /// Never read these sites
    #[arg(long, value_name = "DOMAIN", value_delimiter = ',')]
    block: Vec<String>,
    /// The report's language, such as fr [default: the question's]
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
}

#[derive(Args)]
pub struct Delivery {
    /// Print who receives what, approve them and the plan, and skip clarifying questions
    #[arg(long, short)]
    pub yes: bool,
    /// Also save the report here; the extension picks the format
    #[arg(long, value_name = "FILE", value_parser = output_file)]
    pub out: Option<PathBuf>,
    /// Print the run's record
    #[arg(long)]
    pub json: bool,
}

impl Question {
    pub fn into_request(self, approved: bool) -> Request {
        let Self { question, mode, sources, folders, no_model, news, period, advanced, allow, block, language } = self;
        let search = SearchOptions { news, period, advanced, allowed_domains: allow, blocked_domains: block };
        let providers = Some(sources).filter(|named| !named.is_empty());
        Request { question, mode, providers, paths: folders, no_model, approved, search, language }
    }
}

fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: impl IntoIterator<Item = &'static str>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(word.into()))
}

fn provider_ids() -> impl Iterator<Item = &'static str> {
    ProviderName::WEB.into_iter().chain([ProviderName::Folder]).map(ProviderName::id)
}

/// Refused before any research is paid for.
fn output_file(typed: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(typed);
    Format::of_path(&path).map_err(|failure| failure.message)?;
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => Err(format!("There is no folder {}.", folder.display())),
        None => Ok(path),
    }
}
