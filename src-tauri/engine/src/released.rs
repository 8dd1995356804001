//! The public modules. Each name is listed, so that nothing is released by accident.

pub mod changes {
    pub use sourcier_evidence::changes::{Side, compare};
    pub use sourcier_types::comparison::{Absence, Changed, Comparison, Finding, Removed};
}

pub mod evidence {
    pub mod citing {
        pub use sourcier_evidence::citing::citations;
    }
    pub mod conflict {
        pub use sourcier_evidence::conflict::conflict;
    }
    pub mod fence {
        pub use sourcier_text::fence::{SENTENCE_TAG, fence, neutralise};
    }
    pub mod figures {
        pub use sourcier_text::figures::{Figure, Unit, figures};
    }
    pub mod independence {
        pub use sourcier_evidence::independence::{Independence, are_near_duplicates};
    }
    pub mod orders {
        pub use sourcier_evidence::orders::addresses_assistant;
    }
    pub mod passages {
        pub use sourcier_evidence::passages::Passage;
    }
    pub mod prose {
        pub use sourcier_text::prose::{disarm_hosts, hosts_in, plain_prose};
    }
    pub mod quoting {
        pub use sourcier_evidence::quoting::{best_sentences, quote};
    }
    pub mod ranking {
        pub use sourcier_evidence::ranking::{Indexed, Question, Ranked, rank};
    }
    pub mod sites {
        pub use sourcier_types::sites::{is_on, kind_of, normalise_domain, site_of};
    }
    pub mod support {
        pub use sourcier_evidence::support::{Support, check_against_text, new_facts, support, support_within};
    }
}

pub mod keys {
    pub use sourcier_net::keys::{ApiKey, KeyState, Keys, has_keychain};
}

pub mod library {
    pub use sourcier_retrieval::library::{Library, Watcher};
}

pub mod models {
    pub use sourcier_models::{
        Capacity, Completion, LOCAL_SERVERS, Model, Prompt, estimate_tokens, find_local_servers, list_models, presets,
    };
}

pub mod providers {
    pub use sourcier_providers::{Extracted, Found, Hit, Provider, Query, connect, merge};
    pub use sourcier_types::addresses::{addresses_in, canonical_url};
}

pub mod reading {
    pub use sourcier_reading::{
        EXTENSIONS, PageReader, parse_date, plain_text_of_html, read_bytes, read_extracted, read_file,
    };

    pub mod limits {
        pub use sourcier_reading::limits::{
            CELLS, FETCHING_TIME, FILE_BYTES, HTML_BYTES, NESTING, PARSING_TIME, PDF_PAGES, REDIRECTS,
            REQUESTS_PER_SITE, SILENCE, TEXT_BYTES, UNPACKED_BYTES,
        };
    }
}

pub mod report {
    pub use sourcier_types::report::{
        Age, Block, Chart, ChartKind, Citation, CitedSource, Counts, Disagreement, Gaps, Method, Point, Report,
        Section, Sentence, SentenceKind, TaskGap, Verdict,
    };
}

pub mod run {
    pub use sourcier_checking::{CheckedRow, Row};
    pub use sourcier_types::run::{
        Attachment, Brief, Call, CallKind, Clarification, Decision, Disclosed, Disclosure, Estimate, Limits,
        MOST_TASKS, Mode, Notice, Origin, Page, Pending, Period, Phase, Plan, Progress, Reflection, Request, Run,
        RunSummary, Scope, SearchOptions, Sequel, Spent, Status, Task, TaskCard, TaskId, TaskStatus, Usage, Wait, Wall,
    };
}

pub mod settings {
    pub use sourcier_types::settings::{
        Layout, ModelChoice, Paper, Preset, Price, ProviderName, ProviderSettings, Settings,
    };
}

pub mod shapes {
    pub use sourcier_export::{Format, Headings};
    pub use sourcier_models::{LocalServer, PresetInfo};
    pub use sourcier_providers::ProviderTest;
    pub use sourcier_types::{
        history::{HistoryFilter, Interval, Watch},
        indexing::{IndexStatus, UnreadableFile},
        run::Update,
    };

    pub use crate::engine::{ModelTest, ProviderInfo, Readiness, ReportView, SourceView};
}

pub mod source {
    pub use sourcier_types::source::{Document, Link, Locator, Part, Source, SourceInfo, SourceKind, hash_of};
}

pub mod text {
    pub use sourcier_text::{
        Terms, fold, is_finished, is_unspaced, is_whole_sentence, language_name, language_of, language_of_question,
        one_line, percent_decoded, sentences, shorten, word_count,
    };
}
