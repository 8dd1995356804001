//! How often code's checks, with no model, reject a supported claim with one figure changed, and one left as it is.
//! Figures are found by patterns of this file, so that one which the checker overlooks counts against it.

use std::{collections::BTreeMap, ops::Range, path::Path};

use fastrand::Rng;
use regex::Regex;
use sourcier_engine::evidence::support::check_against_text;

const MONTHS: &str = "January|February|March|April|May|June|July|August|September|October|November|December";

pub fn run(data: &Path) -> crate::Outcome {
    let verbose = std::env::var_os("MEASURE_VERBOSE").is_some();
    let mut passing = Vec::new();
    for set in ["wice", "expertqa", "factcheck"] {
        let (mut all, mut with_digits) = (Tally::default(), Tally::default());
        for row in crate::data::rows(&data.join(format!("claims/{set}.jsonl.gz"))) {
            if row["supported"] != true {
                continue;
            }
            let claim = row["claim"].as_str().ok_or("a row has no claim")?;
            let evidence = row["evidence"].as_str().ok_or("a row has no evidence")?;
            let missing = check_against_text(claim, evidence).missing;
            all.add(!missing.is_empty());
            if claim.contains(char::is_numeric) {
                with_digits.add(!missing.is_empty());
            }
            if missing.is_empty() && set == "wice" {
                passing.push((claim.to_owned(), evidence.to_owned()));
            } else if verbose && !missing.is_empty() {
                println!("  rejected for {missing:?}: {claim}");
            }
        }
        println!("{set}, supported and unchanged, rejected: {all}; of those with digits: {with_digits}");
    }

    let patterns = Patterns {
        number: Regex::new(r"[0-9]+(?:[.,][0-9]+)*")?,
        year: Regex::new(r"^(?:1[0-9]|20)[0-9]{2}$")?,
        month: Regex::new(&format!(r"\b({MONTHS}),? [0-9]"))?,
    };
    let mut rng = Rng::with_seed(1);
    let mut by_kind: BTreeMap<&str, Tally> = BTreeMap::new();
    let (mut all, mut on_page, mut off_page) = (Tally::default(), Tally::default(), Tally::default());
    // A claim that fails as it is would flatter the count, so only those that pass are changed.
    for (claim, evidence) in &passing {
        for (kind, range, new) in patterns.changes(claim, &mut rng) {
            let changed = format!("{}{new}{}", &claim[..range.start], &claim[range.end..]);
            let is_rejected = !check_against_text(&changed, evidence).missing.is_empty();
            let is_on_page = if new.starts_with(char::is_numeric) {
                patterns.number.find_iter(evidence).any(|number| number.as_str() == new)
            } else {
                evidence.contains(&new)
            };
            all.add(is_rejected);
            by_kind.entry(kind).or_default().add(is_rejected);
            let by_presence = if is_on_page { &mut on_page } else { &mut off_page };
            by_presence.add(is_rejected);
            if verbose && !is_rejected {
                println!("  passed with {new} for {}: {changed}", &claim[range]);
            }
        }
    }
    println!("wice, one figure changed, rejected: {all}");
    println!("  to a value that is nowhere on the page: {off_page}");
    println!("  to a value that the page has elsewhere: {on_page}");
    for (kind, tally) in by_kind {
        println!("  {kind}: {tally}");
    }
    Ok(())
}

struct Patterns {
    number: Regex,
    year: Regex,
    month: Regex,
}

impl Patterns {
    /// The kind of each change, what it replaces, and with what.
    fn changes(&self, claim: &str, rng: &mut Rng) -> Vec<(&'static str, Range<usize>, String)> {
        let mut changes = Vec::new();
        for number in self.number.find_iter(claim) {
            let (written, is_year) = (number.as_str(), self.year.is_match(number.as_str()));
            let mut add = |kind: &'static str, new: String| changes.push((kind, number.range(), new));
            if let Ok(value) = written.parse::<u32>().map(i64::from) {
                let direction = if value > 12 && rng.bool() { -1 } else { 1 };
                add("off by one", (value + direction).to_string());
                add("off by 2 to 12", (value + direction * rng.i64(2..=12)).to_string());
                if !is_year && value > 0 {
                    add("multiplied", (value * [2, 3, 10][rng.usize(..3)]).to_string());
                }
            }
            let digits: Vec<(usize, &str)> =
                written.match_indices(char::is_numeric).skip(if is_year { 2 } else { 0 }).collect();
            let (at, old) = digits[rng.usize(..digits.len())];
            let others: Vec<char> = ('1'..='9').filter(|&digit| !old.contains(digit)).collect();
            add(
                "one digit replaced",
                format!("{}{}{}", &written[..at], others[rng.usize(..others.len())], &written[at + 1..]),
            );
        }
        for month in self.month.captures_iter(claim).filter_map(|captures| captures.get(1)) {
            let others: Vec<&str> = MONTHS.split('|').filter(|&other| other != month.as_str()).collect();
            changes.push(("another month", month.range(), others[rng.usize(..others.len())].to_owned()));
        }
        let swaps = [
            (" million", " billion"),
            (" billion", " million"),
            ("$", "€"),
            ("£", "$"),
            ("€", "$"),
            ("%", " percentage points"),
        ];
        for (old, new) in swaps {
            changes.extend(
                claim.match_indices(old).map(|(at, _)| ("another scale or unit", at..at + old.len(), new.to_owned())),
            );
        }
        changes
    }
}

#[derive(Default)]
struct Tally {
    rejected: u32,
    all: u32,
}

impl Tally {
    fn add(&mut self, is_rejected: bool) {
        self.rejected += u32::from(is_rejected);
        self.all += 1;
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let share = 100.0 * f64::from(self.rejected) / f64::from(self.all.max(1));
        write!(formatter, "{} of {} ({share:.1}%)", self.rejected, self.all)
    }
}
