//! Translates a finished report. Each sentence keeps its passages, and is checked against them again.

use crate::{
    Cause, Failure,
    evidence::support::new_facts,
    report::{Block, Report, Sentence},
    run::{
        CallKind, Phase, Worker,
        checking::{self, Item, Rewording},
        gate::Stop,
    },
    text::language_name,
};

pub async fn translate(worker: &Worker, original: &Report) -> Result<Report, Stop> {
    let model = worker.writer().ok_or_else(|| Failure::new(Cause::NoModel, "A translation needs a model."))?;
    let language = worker.card.spec.request.language.clone().unwrap_or_else(|| "en".to_owned());
    worker.card.reach(Phase::Writing)?;
    let mut report = Report { language, quoted: false, comparison: None, ..original.clone() };

    let labels = labels(&mut report).into_iter().map(|label| Sentence { text: label.clone(), ..Sentence::default() });
    let pieces: Vec<Item> = labels.chain(original.sentences().cloned()).map(Item::alone).collect();
    let preamble = format!("Translate into {}.", language_name(&report.language).unwrap_or("English"));
    let rewording = Rewording {
        name: "translate",
        system: include_str!("translate.md"),
        kind: CallKind::Write,
        model,
        with_passages: false,
        preamble,
    };
    let mut translated = rewording.apply(worker, &pieces).await?.into_iter();
    let mut next = || {
        let incomplete =
            || Failure::new(Cause::BadAnswer, "Part of the report came back untranslated.").of_service(model.service());
        translated.next().flatten().filter(|text| !text.is_empty()).ok_or_else(|| Stop::Failed(incomplete()))
    };

    for label in self::labels(&mut report) {
        let text = next()?;
        // Nothing checks a label later, so it may not gain a figure.
        if !new_facts(&text, label).iter().any(|fact| fact.contains(char::is_numeric)) {
            *label = text;
        }
    }
    for group in report.groups() {
        for sentence in group.sentences {
            checking::reword(sentence, &next()?, group.columns);
        }
    }
    worker.card.reach(Phase::Checking)?;
    let all: Vec<u32> = report.sentences().map(|sentence| sentence.id).collect();
    checking::check_again(worker, &mut report, &all).await?;
    super::from_notes::fill_summary(&mut report);
    checking::number(&mut report);
    Ok(report)
}

/// The report's text that is not a sentence of it.
fn labels(report: &mut Report) -> Vec<&mut String> {
    let mut labels = vec![&mut report.title, &mut report.question, &mut report.scope];
    labels.extend(report.gaps.tasks.iter_mut().map(|gap| &mut gap.title));
    for section in &mut report.details {
        labels.push(&mut section.heading);
        for block in &mut section.blocks {
            if let Block::Table { columns, .. } = block {
                labels.extend(columns);
            }
        }
    }
    labels.retain(|label| !label.is_empty());
    labels
}
