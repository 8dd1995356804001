use sourcier_evidence::independence::are_near_duplicates;
use sourcier_text::Terms;
use sourcier_types::report::{Block, Report, Section, Sentence, SentenceKind};

use crate::items::number;

pub const FEWEST_KEY_POINTS: usize = 3;

/// Checked claims from the details stand in for key points and a conclusion that fell.
pub fn complete_summary(report: &mut Report) {
    let claims_of = |section: &Section| {
        let sentences = section.blocks.iter().flat_map(Block::sentences);
        sentences.filter(|sentence| sentence.kind == SentenceKind::Claim).cloned().collect::<Vec<_>>()
    };
    let mut claims: Vec<(usize, Sentence)> =
        report.details.iter().flat_map(|section| claims_of(section).into_iter().enumerate()).collect();
    claims.sort_by_key(|(position, claim)| (!claim.cells.is_empty(), *position));
    for (_, claim) in claims {
        let is_new = !report.key_points.iter().any(|known| are_near_duplicates(&known.text, &claim.text));
        if report.key_points.len() < FEWEST_KEY_POINTS && is_new {
            report.key_points.push(Sentence { id: 0, cells: Vec::new(), ..claim });
        }
    }
    if report.conclusion.is_empty() {
        let terms = Terms::new(&report.language);
        let asked = terms.set_of(&report.question);
        let nearest =
            report.key_points.iter().rev().max_by_key(|claim| terms.set_of(&claim.text).intersection(&asked).count());
        report.conclusion.extend(nearest.map(|claim| Sentence { id: 0, ..claim.clone() }));
    }
    number(report);
}
