//! No claim enters a report unchecked. Code checks first, and no judge can overrule it. What fails is repaired once
//! or moved to "Could not confirm", and a paragraph that lost a claim is smoothed once and checked again.

mod ahead;
mod batches;
mod examining;
mod linking;
pub mod rows;

use std::collections::HashMap;

pub use ahead::{Progress, judge_ahead};
pub use batches::{Item, Rewording};

use super::{CallKind, Worker, gate::Stop};
use crate::{
    Result,
    report::{Report, Section, Sentence, SentenceKind, Verdict},
    text::one_line,
};
use examining::examine;

/// Checks the sentences that are new to the report, which are those with no id yet.
pub async fn check(worker: &Worker, report: &mut Report) -> Result<(), Stop> {
    let new = number(report);
    linking::link_analysis(report, &new);
    check_again(worker, report, &new).await
}

/// What [`check`] and [`headings_hold`] would first examine of this report.
pub fn first_items(worker: &Worker, report: &mut Report, written: &[Section], framing: &str) -> Result<Vec<Item>> {
    let new = number(report);
    linking::link_analysis(report, &new);
    let (mut items, after) = (items(worker, report, &new)?, report.groups().len());
    items.extend((after..).zip(written).map(|(group, section)| heading_item(group, section, framing)));
    Ok(items)
}

pub async fn check_again(worker: &Worker, report: &mut Report, ids: &[u32]) -> Result<(), Stop> {
    let examined = examine(worker, items(worker, report, ids)?).await?;
    put_back(report, examined.iter());
    let repaired = repair(worker, examined).await?;
    put_back(report, repaired.iter());
    let bereft = report.prune();

    // Analysis was weighed against the claims as they first stood.
    let rests_on_repaired =
        |sentence: &&Sentence| repaired.iter().any(|item| sentence.rests_on.contains(&item.sentence.id));
    let shaken: Vec<u32> = report.sentences().filter(rests_on_repaired).map(|sentence| sentence.id).collect();
    let (shaken, bereft) = (items(worker, report, &shaken)?, items(worker, report, &bereft)?);
    let (shaken, smoothed) = tokio::try_join!(examine(worker, shaken), smooth(worker, bereft))?;
    put_back(report, smoothed.iter().chain(&shaken));
    report.prune();
    Ok(())
}

/// Gives an id to each sentence that has none, and returns those ids.
pub fn number(report: &mut Report) -> Vec<u32> {
    let last = report.sentences().chain(&report.unconfirmed).map(|sentence| sentence.id).max().unwrap_or(0);
    let unnumbered = report.sentences_mut().filter(|sentence| sentence.id == 0);
    unnumbered
        .zip(last + 1..)
        .map(|(sentence, id)| {
            sentence.id = id;
            id
        })
        .collect()
}

/// Whether each heading says no more than its section's claims do.
pub async fn headings_hold(worker: &Worker, sections: &[Section], framing: &str) -> Result<Vec<bool>, Stop> {
    let items = sections.iter().enumerate().map(|(group, section)| heading_item(group, section, framing));
    let examined = examine(worker, items.collect()).await?;
    Ok(examined.iter().map(|item| item.sentence.verdict.stands()).collect())
}

fn heading_item(group: usize, section: &Section, framing: &str) -> Item {
    let sentences = section.blocks.iter().flat_map(|block| block.sentences());
    let claims = sentences.filter(|sentence| sentence.kind == SentenceKind::Claim);
    let known = claims.clone().fold(framing.to_owned(), |known, claim| known + "\n" + &claim.text);
    let basis = claims.take(4).map(|claim| (u32::MAX, claim.text.clone())).collect();
    let heading = Sentence { kind: SentenceKind::Analysis, text: section.heading.clone(), ..Sentence::default() };
    Item { group, basis, known, ..Item::alone(heading) }
}

/// Gives a sentence new words, and no verdict until it is checked again. A row that comes back with other cells than
/// it had stays as it was.
pub fn reword(sentence: &mut Sentence, words: &str, columns: &[String]) {
    if !sentence.cells.is_empty() {
        let cells = |row: &str| row.split('|').map(one_line).collect::<Vec<_>>();
        let same_shape = [cells(words), cells(words.trim_matches('|'))]
            .into_iter()
            .find(|cells| cells.len() == sentence.cells.len());
        let Some(cells) = same_shape else { return };
        sentence.cells = cells;
    }
    sentence.text =
        if sentence.cells.is_empty() { words.to_owned() } else { Sentence::row_text(columns, &sentence.cells) };
    (sentence.verdict, sentence.quoted) = (Verdict::Unjudged, false);
    sentence.reason.clear();
}

fn items(worker: &Worker, report: &mut Report, ids: &[u32]) -> Result<Vec<Item>> {
    let texts: HashMap<u32, String> = report.claims().map(|claim| (claim.id, claim.text.clone())).collect();
    let headings = report.details.iter().map(|section| section.heading.as_str());
    let framing =
        [report.question.as_str(), report.scope.as_str()].into_iter().chain(headings).collect::<Vec<_>>().join("\n");
    let said = report.claims().map(|claim| claim.text.as_str()).collect::<Vec<_>>().join("\n");
    let mut items = Vec::new();
    for (group, found) in report.groups().into_iter().enumerate() {
        let paragraph: Vec<(u32, String)> = found
            .sentences
            .iter()
            .filter(|_| found.is_prose)
            .map(|sentence| (sentence.id, sentence.text.clone()))
            .collect();
        for sentence in found.sentences.iter().filter(|sentence| ids.contains(&sentence.id)) {
            let basis: Vec<(u32, String)> =
                sentence.rests_on.iter().filter_map(|id| Some((*id, texts.get(id)?.clone()))).collect();
            let known = match sentence.kind {
                SentenceKind::Claim => String::new(),
                SentenceKind::Analysis => basis.iter().fold(framing.clone(), |known, (_, text)| known + "\n" + text),
                SentenceKind::Connector => format!("{framing}\n{said}"),
            };
            let (passages, columns) = (worker.passages_of(sentence)?, found.columns.to_vec());
            items.push(Item {
                passages,
                group,
                paragraph: paragraph.clone(),
                columns,
                basis,
                known,
                ..Item::alone(sentence.clone())
            });
        }
    }
    Ok(items)
}

fn put_back<'a>(report: &mut Report, items: impl Iterator<Item = &'a Item>) {
    let by_id: HashMap<u32, &Sentence> = items.map(|item| (item.sentence.id, &item.sentence)).collect();
    for sentence in report.sentences_mut() {
        if let Some(&new) = by_id.get(&sentence.id) {
            *sentence = new.clone();
        }
    }
}

/// Returns the claims whose new wording did better than the old.
async fn repair(worker: &Worker, mut weak: Vec<Item>) -> Result<Vec<Item>, Stop> {
    weak.retain(|item| {
        !item.passages.is_empty() && !matches!(item.sentence.verdict, Verdict::Supported | Verdict::Unjudged)
    });
    let (before, after) = reworded(worker, "repair", include_str!("repair.md"), true, weak).await?;
    let is_better = |(old, new): &(Item, Item)| match new.sentence.verdict {
        Verdict::Supported => true,
        Verdict::Partial => !old.sentence.verdict.stands(),
        // Code's objection is met once code is satisfied. A judge's objection can be met only before a judge.
        Verdict::Unjudged => old.failed_code_checks,
        Verdict::Unsupported | Verdict::Contradicted => false,
    };
    let mark = |(_, new): (Item, Item)| Item { sentence: Sentence { repaired: true, ..new.sentence }, ..new };
    Ok(before.into_iter().zip(after).filter(is_better).map(mark).collect())
}

/// Returns the sentences whose new wording checks as well as the old, and the transitions that are no longer wanted.
async fn smooth(worker: &Worker, bereft: Vec<Item>) -> Result<Vec<Item>, Stop> {
    let bereft = bereft.into_iter().filter(|item| !item.sentence.quoted).collect();
    let (before, after) = reworded(worker, "smooth", include_str!("smooth.md"), false, bereft).await?;
    let holds = |(old, new): &(Item, Item)| {
        [old.sentence.verdict, Verdict::Supported].contains(&new.sentence.verdict)
            || new.sentence.kind == SentenceKind::Connector
    };
    Ok(before.into_iter().zip(after).filter(holds).map(|(_, new)| new).collect())
}

/// The items that the writer gave new words, as they were and as they are once examined.
async fn reworded(
    worker: &Worker,
    name: &'static str,
    system: &'static str,
    with_passages: bool,
    items: Vec<Item>,
) -> Result<(Vec<Item>, Vec<Item>), Stop> {
    let Some(model) = worker.writer() else { return Ok(Default::default()) };
    let rewording = Rewording { name, system, kind: CallKind::Repair, model, with_passages, preamble: String::new() };
    let wordings = rewording.apply(worker, &items).await?;
    let changed = items.into_iter().zip(wordings).filter_map(|(old, words)| {
        let words = words.filter(|words| !words.is_empty() || old.sentence.kind == SentenceKind::Connector)?;
        let mut new = old.clone();
        reword(&mut new.sentence, &words, &old.columns);
        (new.sentence.text != old.sentence.text).then_some((old, new))
    });
    let (before, after): (Vec<Item>, Vec<Item>) = changed.unzip();
    Ok((before, examine(worker, after).await?))
}
