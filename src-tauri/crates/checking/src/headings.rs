//! A heading in the writer's own words may say no more than its section's claims do.

use sourcier_evidence::support::new_facts;
use sourcier_text::shorten;
use sourcier_types::{
    report::{Block, Report, Section, Sentence, SentenceKind},
    run::Task,
};

use crate::{examining::QUOTATION_MARKS, items::Item};

/// The heading that needs no check.
pub fn plain_heading(task: &Task) -> String {
    shorten(&task.title, 200)
}

pub fn items(sections: &[Section], report: &Report, tasks: &[Task]) -> Vec<Item> {
    let framing = framing(report, tasks);
    let written = sections.iter().filter(|section| tasks.iter().all(|task| plain_heading(task) != section.heading));
    written.enumerate().map(|(group, section)| item(group, section, &framing)).collect()
}

pub fn replace_unsound(report: &mut Report, examined: &[Item], tasks: &[Task]) {
    let (framing, unquoted) = (framing(report, tasks), |text: &str| text.replace(QUOTATION_MARKS, ""));
    for section in &mut report.details {
        let Some(heading) = examined.iter().find(|item| unquoted(&item.sentence.text) == unquoted(&section.heading))
        else {
            continue;
        };
        // The claims that bore a heading out may have fallen since it was judged.
        let sentences = section.blocks.iter().flat_map(Block::sentences);
        let said = sentences.fold(framing.clone(), |said, sentence| said + "\n" + &sentence.text);
        if !heading.sentence.verdict.stands() || !new_facts(&section.heading, &said).is_empty() {
            let task = tasks.iter().find(|task| section.tasks.contains(&task.id));
            section.heading = task.map_or(report.title.clone(), plain_heading);
        }
    }
}

/// What the analyst asked and approved. A heading may use its names and figures.
fn framing(report: &Report, tasks: &[Task]) -> String {
    tasks.iter().fold(format!("{}\n{}", report.question, report.scope), |framing, task| framing + "\n" + &task.title)
}

fn item(group: usize, section: &Section, framing: &str) -> Item {
    let sentences = section.blocks.iter().flat_map(|block| block.sentences());
    let claims = sentences.filter(|sentence| sentence.kind == SentenceKind::Claim);
    let known = claims.clone().fold(framing.to_owned(), |known, claim| known + "\n" + &claim.text);
    let basis = claims.take(4).map(|claim| (u32::MAX, claim.text.clone())).collect();
    let heading = Sentence { kind: SentenceKind::Analysis, text: section.heading.clone(), ..Sentence::default() };
    Item { group, basis, known, ..Item::alone(heading) }
}
