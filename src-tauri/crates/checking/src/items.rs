//! A report's sentences, taken out with all that their check needs, and put back.

use std::collections::HashMap;

use sourcier_evidence::{citing::passages_of, passages::Passage};
use sourcier_types::{
    Result,
    report::{Report, Sentence, SentenceKind},
    source::SourceStore,
};

/// A sentence with all that a model may see of it.
#[derive(Clone)]
pub struct Item {
    pub sentence: Sentence,
    pub passages: Vec<Passage>,
    /// The same for the sentences of one paragraph, list or table.
    pub group: usize,
    /// Its paragraph's sentences, by id. Empty if it stands alone.
    pub paragraph: Vec<(u32, String)>,
    pub columns: Vec<String>,
    /// For analysis, the claims that it rests on.
    pub basis: Vec<(u32, String)>,
    /// For analysis and transitions, the text whose figures and names they may use.
    pub known: String,
    pub failed_code_checks: bool,
}

impl Item {
    pub fn alone(sentence: Sentence) -> Self {
        let (passages, paragraph, columns, basis, known) = Default::default();
        Self { sentence, passages, group: 0, paragraph, columns, basis, known, failed_code_checks: false }
    }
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

pub fn items(report: &mut Report, ids: &[u32], sources: &dyn SourceStore) -> Result<Vec<Item>> {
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
            let (passages, columns) = (passages_of(&sentence.citations, sources)?, found.columns.to_vec());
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

pub fn put_back<'a>(report: &mut Report, items: impl Iterator<Item = &'a Item>) {
    let by_id: HashMap<u32, &Sentence> = items.map(|item| (item.sentence.id, &item.sentence)).collect();
    for sentence in report.sentences_mut() {
        if let Some(&new) = by_id.get(&sentence.id) {
            *sentence = new.clone();
        }
    }
}
