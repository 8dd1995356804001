//! The writer's one chance to mend what failed, and the paragraphs that lost a claim.

use sourcier_gate::Stop;
use sourcier_types::{
    Result,
    report::{Sentence, SentenceKind, Verdict},
    run::CallKind,
};

use crate::{
    Checker,
    examining::examine,
    items::Item,
    rewording::{Rewording, reword},
};

/// Returns the claims whose new wording did better than the old.
pub async fn repair(checker: &Checker<'_>, mut weak: Vec<Item>) -> Result<Vec<Item>, Stop> {
    weak.retain(|item| {
        !item.passages.is_empty() && !matches!(item.sentence.verdict, Verdict::Supported | Verdict::Unjudged)
    });
    let (before, after) = reworded(checker, "repair", include_str!("repair.md"), true, weak).await?;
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
pub async fn smooth(checker: &Checker<'_>, neighbours: Vec<Item>) -> Result<Vec<Item>, Stop> {
    let neighbours = neighbours.into_iter().filter(|item| !item.sentence.quoted).collect();
    let (before, after) = reworded(checker, "smooth", include_str!("smooth.md"), false, neighbours).await?;
    let holds = |(old, new): &(Item, Item)| {
        [old.sentence.verdict, Verdict::Supported].contains(&new.sentence.verdict)
            || new.sentence.kind == SentenceKind::Connector
    };
    Ok(before.into_iter().zip(after).filter(holds).map(|(_, new)| new).collect())
}

/// The items that the writer gave new words, as they were and as they are once examined.
async fn reworded(
    checker: &Checker<'_>,
    name: &'static str,
    system: &'static str,
    with_passages: bool,
    items: Vec<Item>,
) -> Result<(Vec<Item>, Vec<Item>), Stop> {
    let Some(model) = checker.writer else { return Ok(Default::default()) };
    let rewording = Rewording { name, system, kind: CallKind::Repair, model, with_passages, preamble: String::new() };
    let wordings = rewording.apply(checker, &items).await?;
    let changed = items.into_iter().zip(wordings).filter_map(|(old, words)| {
        let words = words.filter(|words| !words.is_empty() || old.sentence.kind == SentenceKind::Connector)?;
        let mut new = old.clone();
        reword(&mut new.sentence, &words, &old.columns);
        (new.sentence.text != old.sentence.text).then_some((old, new))
    });
    let (before, after): (Vec<Item>, Vec<Item>) = changed.unzip();
    Ok((before, examine(checker, after).await?))
}
