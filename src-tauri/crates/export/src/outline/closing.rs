//! The sections after the sources. Each but the method appears only when it has something to say.

use std::{collections::BTreeMap, path::Path};

use sourcier_text::language_of;
use sourcier_types::{
    Cause, Failure,
    comparison::{Absence, Changed, Comparison, Finding, Removed},
    report::{Sentence, TaskGap, Verdict},
    run::{Mode, Notice, Page, TaskStatus, Wall},
    settings::ProviderName,
};

use super::{Fact, Outliner, Part, Span, Style, opening::LONGEST_FACT};
use crate::{abridge, address, labels::code_of, tidy};

const MOST_NAMED_FILES: usize = 3;

impl Outliner<'_> {
    pub(super) fn changes(&mut self) {
        let Some(comparison) = &self.report.comparison else { return };
        self.heading(1, "changes");
        self.parts
            .push(Part::Note { text: self.changes_in_brief(comparison), introduces: comparison.change_count() > 0 });
        let findings = |findings: &[Finding]| findings.iter().map(|finding| self.finding(finding)).collect::<Vec<_>>();
        let counted = |key, items: Vec<Vec<Span>>| (self.labels.count(key, items.len()), items);
        let groups = [
            counted("n_changed", comparison.changed.iter().map(|changed| self.changed(changed)).collect()),
            counted("n_added", findings(&comparison.added)),
            counted("n_gone", comparison.removed.iter().map(|removed| self.removed(removed)).collect()),
            (self.labels.get("not_found_again").to_owned(), findings(&comparison.not_found_again)),
            (self.labels.get("newly_cited").to_owned(), findings(&comparison.newly_cited)),
        ];
        for (heading, items) in groups {
            self.group(heading, items);
        }
    }

    pub(super) fn changes_in_brief(&self, comparison: &Comparison) -> String {
        let counts = match comparison.change_count() {
            0 => self.labels.get("no_change").to_owned(),
            _ => self.counts(&[
                ("n_changed", comparison.changed.len()),
                ("n_added", comparison.added.len()),
                ("n_gone", comparison.removed.len()),
                ("n_unchanged", comparison.unchanged.len()),
            ]),
        };
        self.labels.fill("since", &[&self.labels.date(comparison.since), &counts])
    }

    pub(super) fn disagreements(&mut self) {
        let report = self.report;
        if !report.disagreements.is_empty() {
            self.heading(1, "disagreements");
        }
        for disagreement in &report.disagreements {
            self.introduce(if disagreement.with_question { "against_question" } else { "conflict" });
            self.bullets(disagreement.sides.iter().map(|side| self.side(side)).collect());
        }
    }

    pub(super) fn unconfirmed(&mut self) {
        let items: Vec<_> = self.report.shown_unconfirmed().map(|claim| self.rejected(claim)).collect();
        if !items.is_empty() {
            self.heading(1, "unconfirmed");
            self.introduce("unconfirmed_note");
            self.bullets(items);
        }
    }

    pub(super) fn gaps(&mut self) {
        let gaps = &self.report.gaps;
        if gaps.notices.is_empty() && gaps.tasks.is_empty() && gaps.unread.is_empty() {
            return;
        }
        self.heading(1, "gaps");
        let first_times =
            gaps.notices.iter().enumerate().filter(|&(index, notice)| !gaps.notices[..index].contains(notice));
        self.bullets(first_times.map(|(_, notice)| self.notice(notice)).collect());
        self.group(self.labels.get("open_tasks"), gaps.tasks.iter().map(|task| self.open_task(task)).collect());
        self.group(self.labels.get("unread"), self.all_unread(&gaps.unread));
    }

    pub(super) fn method(&mut self) {
        let (report, labels) = (self.report, &self.labels);
        let (method, usage) = (&report.method, &report.method.usage);
        let mode = labels.get(match method.mode {
            Mode::Quick => "quick",
            Mode::Standard => "standard",
            Mode::Deep => "deep",
        });
        let own_files = ProviderName::Folder.label();
        let providers = method.providers.iter().map(|name| name.replace(own_files, labels.get("own_file")));
        let tokens = f64::from(usage.input_tokens) + f64::from(usage.output_tokens);
        let cost = |dollars: f64| format!("{} USD", labels.number(dollars, if dollars < 0.1 { 4 } else { 2 }));
        let duration = match usage.seconds.ceil() as u64 {
            seconds @ ..120 => format!("{seconds} s"),
            seconds => format!("{} min", seconds / 60),
        };
        let if_abridged = |text: &str| Some(tidy(text)).filter(|text| text.chars().count() > LONGEST_FACT);
        let facts = [
            ("mode", Some(mode.to_owned())),
            ("writer", method.writer.clone()),
            ("reader", method.reader.clone()),
            ("judge", method.judge.clone()),
            ("providers", Some(providers.collect::<Vec<_>>().join(", "))),
            ("pages_read", Some(method.pages_read.to_string())),
            ("tokens", (tokens > 0.0).then(|| labels.number(tokens, 0))),
            ("duration", (usage.seconds > 0.0).then_some(duration)),
            ("cost", usage.dollars.filter(|&dollars| dollars > 0.0).map(cost)),
            ("question", if_abridged(&report.question)),
            ("scope", if_abridged(&report.scope)),
        ];
        let facts =
            facts.into_iter().filter_map(|(key, value)| Some(Fact { name: labels.get(key), value: tidy(&value?) }));
        let facts = facts.filter(|fact| !fact.value.is_empty()).collect();

        self.heading(1, "method");
        self.introduce("method_note");
        self.parts.push(Part::Facts { facts });
        let queries = method.queries.iter().map(|query| vec![Span::new(Style::Quiet, query)]).collect();
        self.group(self.labels.get("queries"), queries);
    }

    pub(super) fn appendix(&mut self) {
        let report = self.report;
        let written: Vec<&Sentence> = report.claims().filter(|claim| !self.is_quoted(claim)).collect();
        if !written.is_empty() {
            self.heading(1, "appendix");
        }
        for claim in written {
            self.parts.push(Part::Note { text: tidy(&claim.text), introduces: true });
            for citation in &claim.citations {
                let spans =
                    [self.quotation(Style::Plain, &citation.quote)].into_iter().chain(self.cite([citation])).collect();
                self.parts.push(Part::Quotation { spans });
            }
        }
    }

    fn finding(&self, finding: &Finding) -> Vec<Span> {
        if finding.text.is_empty() {
            return vec![self.withheld()];
        }
        let mut spans = vec![Span::new(Style::Plain, &finding.text), Span::Break];
        if tidy(&finding.quote) != tidy(&finding.text) {
            spans.extend([self.quotation(Style::Quiet, &abridge(&finding.quote, 500)), Span::dot()]);
        }
        spans.push(Span::linked(address::title(&finding.title, &finding.url), &finding.url));
        spans
    }

    fn changed(&self, changed: &Changed) -> Vec<Span> {
        let (before, now) = (self.labels.get("before"), self.labels.get("now"));
        let mut spans = Vec::new();
        if !changed.old_figures.is_empty() && !changed.new_figures.is_empty() {
            let arrow = if crate::is_right_to_left(&self.report.language) { '←' } else { '→' };
            let figures = format!("{} {arrow} {}", changed.old_figures.join("; "), changed.new_figures.join("; "));
            spans.extend([Span::new(Style::Strong, &figures), Span::Break]);
        }
        for (when, finding) in [(before, &changed.old), (now, &changed.new)] {
            spans.extend([Span::new(Style::Quiet, &self.labels.fill("pair", &[when, ""])), Span::space()]);
            spans.extend(self.finding(finding));
            spans.push(Span::Break);
        }
        spans.pop();
        spans
    }

    fn removed(&self, removed: &Removed) -> Vec<Span> {
        let why = match removed.why {
            Absence::SourceNoLongerSays => "no_longer_says",
            Absence::SourceNotReread => "not_reread",
        };
        let mut spans = self.finding(&removed.finding);
        spans.insert(1, Span::mark(self.labels.get(why)));
        spans
    }

    fn side(&self, side: &Sentence) -> Vec<Span> {
        let mut spans = self.sentence(side);
        for source in self.sources_of(side) {
            let name = source.info.publisher.as_deref().unwrap_or(&source.info.title);
            let name = Span::new(Style::Quiet, &address::title(name, &source.info.url));
            spans.extend([Span::Break, name, Span::dot(), Span::new(Style::Quiet, &self.published(source))]);
        }
        spans
    }

    fn rejected(&self, claim: &Sentence) -> Vec<Span> {
        let why = match claim.verdict {
            _ if claim.struck => "struck",
            Verdict::Contradicted => "contradicted",
            _ => "unsupported",
        };
        let mut spans = vec![Span::new(Style::Plain, &claim.text), Span::mark(self.labels.get(why))];
        // Code gives its reasons in English, and a judge may too.
        let language = code_of(&self.report.language);
        let reason = abridge(&claim.reason, 400);
        if !claim.struck && !reason.is_empty() && (language == "en" || language_of(&reason) == language) {
            spans.extend([Span::Break, Span::new(Style::Quiet, &reason)]);
        }
        spans
    }

    fn notice(&self, notice: &Notice) -> Vec<Span> {
        let key = match notice {
            Notice::Stopped { wall: Wall::Calls | Wall::Steps | Wall::Tokens | Wall::Money } => "stopped_budget",
            Notice::Stopped { wall: Wall::Clock } => "stopped_clock",
            Notice::Stopped { wall: Wall::Quota } => "stopped_quota",
            Notice::Stopped { wall: Wall::WriteNow } => "stopped_analyst",
            Notice::ProviderFailed { .. } => "provider_failed",
            Notice::BasicSearchUsed => "basic_search",
            Notice::OwnReaderUsed => "own_reader",
            Notice::JudgeUnavailable => "unjudged_note",
            Notice::WriterUnavailable => "writer_unavailable",
            Notice::ReaderUnavailable => "reader_unavailable",
        };
        let mut spans = vec![Span::new(Style::Plain, self.labels.get(key))];
        if let Notice::ProviderFailed { failure } = notice {
            let cause = self.cause(failure);
            let of_service = failure.service.as_deref().map(|service| self.labels.fill("pair", &[service, cause]));
            spans.push(Span::mark(of_service.as_deref().unwrap_or(cause)));
        }
        spans
    }

    fn open_task(&self, task: &TaskGap) -> Vec<Span> {
        let status = self.labels.get(match task.status {
            TaskStatus::Done => "task_empty",
            TaskStatus::Failed => "task_failed",
            TaskStatus::Cancelled => "task_cancelled",
            TaskStatus::Skipped | TaskStatus::Pending | TaskStatus::InProgress => "task_skipped",
        });
        let with_cause = task.failure.as_ref().map(|failure| self.labels.fill("pair", &[status, self.cause(failure)]));
        let title = if task.title.is_empty() { self.withheld() } else { Span::new(Style::Plain, &task.title) };
        vec![title, Span::mark(with_cause.as_deref().unwrap_or(status))]
    }

    /// A folder can hold hundreds of files that have no reader, whose names are no business of a client's. They are counted.
    fn all_unread(&self, pages: &[Page]) -> Vec<Vec<Span>> {
        let has_no_reader = |page: &&Page| {
            page.url.starts_with("file:")
                && page.failure.as_ref().is_some_and(|why| why.code == Cause::UnsupportedFormat)
        };
        let are_many = pages.iter().filter(has_no_reader).count() > MOST_NAMED_FILES;
        let (counted, named): (Vec<&Page>, Vec<&Page>) = pages.iter().partition(|page| are_many && has_no_reader(page));
        let mut counts = BTreeMap::<String, usize>::new();
        for page in counted {
            let extension = Path::new(&page.url).extension().unwrap_or_default();
            *counts.entry(extension.to_string_lossy().to_lowercase()).or_default() += 1;
        }
        let kinds = counts.into_iter().map(|(extension, count)| {
            vec![Span::new(Style::Plain, &format!("{count} × .{extension}")), Span::mark(self.labels.get("unreadable"))]
        });
        let (unnamed, named): (Vec<&Page>, Vec<&Page>) = named.into_iter().partition(|page| page.url.is_empty());
        let withheld = unnamed.first().map(|_| {
            vec![
                Span::new(Style::Plain, &format!("{} × {}", unnamed.len(), self.labels.get("own_file"))),
                Span::mark(self.labels.get("partly_read")),
            ]
        });
        named.into_iter().map(|page| self.unread(page)).chain(kinds).chain(withheld).collect()
    }

    /// Stands for words from a file that the report does not cite.
    fn withheld(&self) -> Span {
        Span::new(Style::Quiet, self.labels.get("own_file"))
    }

    fn unread(&self, page: &Page) -> Vec<Span> {
        let cause = page.failure.as_ref().map(|failure| Span::mark(self.cause(failure)));
        [Span::linked(address::shown(&page.url), &page.url)].into_iter().chain(cause).collect()
    }

    /// A failure's own message is English, and may name the analyst's folders.
    fn cause(&self, failure: &Failure) -> &'static str {
        self.labels.get(match failure.code {
            Cause::KeyRejected | Cause::Refused | Cause::BlockPage | Cause::DisallowedByRobots => "refused",
            Cause::Unreachable | Cause::ConnectionLost | Cause::TimedOut => "unreachable",
            Cause::NoText | Cause::Encrypted | Cause::Damaged | Cause::UnsupportedFormat | Cause::TooLarge => {
                "unreadable"
            }
            Cause::PartlyRead => "partly_read",
            Cause::AddressNotAllowed => "not_allowed",
            Cause::NotFound => "not_found",
            Cause::RateLimited | Cause::OutOfCredit => "exhausted",
            Cause::NoEvidence => "task_empty",
            _ => "fault",
        })
    }
}
