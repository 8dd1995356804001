//! What changed between two runs of a question. No model is asked: each claim's quoted sentences are looked for in
//! what the other run read, so a report's wording plays almost no part.

mod claim;

mod revision;
#[cfg(test)]
mod tests;

use std::{
    cell::LazyCell,
    cmp::Reverse,
    collections::{HashMap, HashSet},
    sync::Arc,
};

use sourcier_text::Terms;
use sourcier_types::{
    comparison::{Absence, Changed, Comparison, Finding, Removed},
    report::Report,
    source::Source,
};

use self::{
    claim::{Claim, Direction, Edit, Fate},
    revision::{Revision, by_address, keys_in},
};
use crate::{conflict::conflict, statement::Statement};

#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub report: &'a Report,
    /// Every source that the run read. For the new run, also the old report's cited addresses that were read again.
    pub sources: &'a [Arc<Source>],
}

pub fn compare<'a>(old: Side<'a>, new: Side<'a>) -> Comparison {
    let terms = Terms::new(&new.report.language);
    let (old_claims, new_claims) = (Claim::all_of(old, &terms), Claim::all_of(new, &terms));
    let revisions = revisions(old, new, old_claims.iter().chain(&new_claims));
    let (mut added, mut newly_cited) = sort_new(&new_claims, &old_claims, old, &revisions);

    let mut changed: Vec<(&Claim, Changed)> = Vec::new();
    let (mut removed, mut unchanged, mut not_found_again) = (Vec::new(), Vec::new(), Vec::new());
    for claim in &old_claims {
        let is_restated = new_claims.iter().any(|other| claim.statement.restates(&other.statement));
        match claim.fate(&revisions, Direction::OldToNew) {
            Fate::Edited(edits) => {
                for edit in edits {
                    let cites_edit = |other: &Claim| edit.line.keys.iter().any(|key| other.cites(key));
                    let successor = new_claims.iter().find(|other| cites_edit(other));
                    added.retain(|(other, _)| !cites_edit(other));
                    changed.push((claim, edited(claim, edit, successor)));
                }
            }
            Fate::Stands(keys) => {
                let rests_on_same =
                    |other: &Claim| claim.shares_figures(other) && keys.iter().any(|key| other.cites(key));
                newly_cited.retain(|(other, _)| !rests_on_same(other));
                let is_kept = is_restated || new_claims.iter().any(rests_on_same);
                let list = if is_kept { &mut unchanged } else { &mut not_found_again };
                list.push((claim, claim.finding(&claim.grounds[0])));
            }
            Fate::Absent { ground, .. } if is_restated || new_claims.iter().any(|other| other.cites(&ground.key)) => {
                unchanged.push((claim, claim.finding(ground)));
            }
            Fate::Absent { ground, reread } => {
                let why = if reread { Absence::SourceNoLongerSays } else { Absence::SourceNotReread };
                removed.push((claim, Removed { finding: claim.finding(ground), why }));
            }
        }
    }

    // A figure that is gone, and another for the same thing from another source, are one change.
    removed.retain(|(claim, gone)| {
        let rival = added.iter().find(|(other, _)| conflict(&claim.statement.text, &other.statement.text, &terms));
        changed.extend(rival.map(|(other, found)| (*claim, replaced(claim, &gone.finding, other, found))));
        rival.is_none()
    });
    added.retain(|(claim, _)| {
        let is_told = |change: &Changed| claim.statement.restates(&Statement::new(&change.new.text, &terms));
        !changed.iter().any(|(_, change)| change.new.text == claim.statement.text || is_told(change))
    });
    for list in [&mut unchanged, &mut not_found_again] {
        list.retain(|(claim, _)| !changed.iter().any(|(other, _)| is_same_claim(claim, other)));
    }
    not_found_again.retain(|(claim, _)| !unchanged.iter().any(|(other, _)| is_same_claim(claim, other)));

    Comparison {
        since: old.report.date,
        added: once(added, |_, _| true),
        removed: once(removed, |_, _| true),
        changed: once(changed, |a, b| a.old_figures == b.old_figures && a.new_figures == b.new_figures),
        unchanged: once(unchanged, |_, _| true),
        not_found_again: once(not_found_again, |_, _| true),
        newly_cited: once(newly_cited, |_, _| true),
    }
}

type Findings<'r, 'a> = Vec<(&'r Claim<'a>, Finding)>;

fn revisions<'r, 'a: 'r>(
    old: Side<'a>,
    new: Side<'a>,
    claims: impl Iterator<Item = &'r Claim<'a>>,
) -> HashMap<String, Revision<'a>> {
    let (mut before, mut after) = (by_address(old.sources), by_address(new.sources));
    let addresses: HashSet<&String> = claims.flat_map(|claim| &claim.grounds).map(|ground| &ground.address).collect();
    let revise = |address: &String| {
        let (before, after) = (before.remove(address).unwrap_or_default(), after.remove(address).unwrap_or_default());
        (address.clone(), Revision::new(&before, &after))
    };
    addresses.into_iter().map(revise).collect()
}

/// The new claims that restate no old one: those whose words are new, and those whose words the old run had read.
fn sort_new<'r, 'a>(
    claims: &'r [Claim<'a>],
    old_claims: &[Claim],
    old: Side,
    revisions: &HashMap<String, Revision<'a>>,
) -> (Findings<'r, 'a>, Findings<'r, 'a>) {
    let read_before =
        LazyCell::new(|| old.sources.iter().flat_map(|source| keys_in(&source.text)).collect::<HashSet<_>>());
    let (mut added, mut newly_cited) = (Vec::new(), Vec::new());
    for claim in claims {
        let fate = claim.fate(revisions, Direction::NewToOld);
        let is_restated = old_claims.iter().any(|other| claim.statement.restates(&other.statement));
        let new_ground = match fate {
            _ if is_restated => continue,
            Fate::Stands(_) => None,
            Fate::Edited(edits) => edits.first().map(|edit| edit.ground),
            Fate::Absent { ground, .. } => Some(ground),
        };
        match new_ground.filter(|ground| !read_before.contains(&ground.key)) {
            Some(ground) => added.push((claim, claim.finding(ground))),
            None => newly_cited.push((claim, claim.finding(&claim.grounds[0]))),
        }
    }
    (added, newly_cited)
}

/// Where the new report does not cite the edited sentence, that sentence speaks for itself.
fn edited(claim: &Claim, edit: Edit, successor: Option<&Claim>) -> Changed {
    let (quote, source) = (&edit.line.statement.text, &edit.line.source.info);
    let text = successor.map_or(quote, |successor| &successor.statement.text).clone();
    let new = Finding { text, quote: quote.clone(), url: source.url.clone(), title: source.title.clone() };
    Changed { old: claim.finding(edit.ground), new, old_figures: edit.lost, new_figures: edit.gained }
}

fn replaced(old_claim: &Claim, old: &Finding, new_claim: &Claim, new: &Finding) -> Changed {
    let differing = |a: &Statement, b: &Statement| -> Vec<String> {
        a.figures_not_in(b).into_iter().map(|figure| a.written(figure).to_owned()).collect()
    };
    let (before, after) = (&old_claim.statement, &new_claim.statement);
    Changed {
        old: old.clone(),
        new: new.clone(),
        old_figures: differing(before, after),
        new_figures: differing(after, before),
    }
}

fn is_same_claim(a: &Claim, b: &Claim) -> bool {
    a.statement.figures.len() == b.statement.figures.len() && a.statement.restates(&b.statement)
}

/// A report repeats itself from conclusion to details. Keeps the fullest of each claim's entries, in reading order.
fn once<T>(entries: Vec<(&Claim, T)>, are_alike: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut entries: Vec<_> = entries.into_iter().enumerate().collect();
    entries.sort_by_key(|(_, (claim, _))| Reverse((claim.grounds.len(), claim.statement.figures.len())));
    let mut kept: Vec<(usize, &Claim, T)> = Vec::new();
    for (position, (claim, entry)) in entries {
        if !kept.iter().any(|(_, other, earlier)| are_alike(&entry, earlier) && claim.repeats(other)) {
            kept.push((position, claim, entry));
        }
    }
    kept.sort_by_key(|(position, ..)| *position);
    kept.into_iter().map(|(.., entry)| entry).collect()
}
