//! Takes out running headers, footers and page numbers: short lines that stand apart at the edge of page after page.

use std::collections::{HashMap, HashSet};

use super::lines::Line;

/// How many lines deep a margin's text goes.
const DEEPEST: usize = 3;
/// The share of the page's height in which it lies, unless it is only a number.
const MARGIN: f64 = 0.13;
const MOST_WORDS: usize = 20;
/// On this many pages a line is running, however long the document.
const MANY_PAGES: usize = 6;

pub struct Sheet {
    pub lines: Vec<Line>,
    pub height: f64,
}

pub fn clear(pages: &mut [Sheet]) {
    let candidates: Vec<Vec<(usize, Vec<String>)>> = (0..)
        .zip(&*pages)
        .map(|(number, page)| at_edges(page).map(|line| (line, keys_of(&page.lines[line], number))).collect())
        .collect();
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for page in &candidates {
        let keys: HashSet<&str> = page.iter().flat_map(|(_, keys)| keys).map(String::as_str).collect();
        keys.into_iter().for_each(|key| *counts.entry(key).or_default() += 1);
    }
    let enough = pages.len().div_ceil(2).clamp(2, MANY_PAGES);
    for (number, (page, candidates)) in pages.iter_mut().zip(&candidates).enumerate() {
        // What heads the first page may be the only statement of the title.
        let is_letterhead = |line: &Line| number == 0 && line.baseline > page.height / 2.0 && !is_number(line);
        let running = candidates.iter().filter(|(line, keys)| {
            keys.iter().any(|key| counts[key.as_str()] >= enough) && !is_letterhead(&page.lines[*line])
        });
        let running: HashSet<usize> = running.map(|&(line, _)| line).collect();
        let mut index = 0..;
        page.lines.retain(|_| index.next().is_some_and(|index| !running.contains(&index)));
    }
}

/// The few lines at the top and at the bottom that a wide gap parts from the rest.
fn at_edges(page: &Sheet) -> impl Iterator<Item = usize> {
    let lines = &page.lines;
    let mut order: Vec<usize> = (0..lines.len()).filter(|&line| lines[line].direction == 0).collect();
    order.sort_by(|&a, &b| lines[a].baseline.total_cmp(&lines[b].baseline));
    let outermost = |order: &[usize]| {
        let is_gap =
            |pair: &[usize]| (lines[pair[0]].baseline - lines[pair[1]].baseline).abs() > 1.7 * lines[pair[0]].size;
        order[..order.windows(2).take(DEEPEST).rposition(is_gap).map_or(0, |gap| gap + 1)].to_vec()
    };
    let bottom = outermost(&order);
    order.reverse();
    let is_marginal = move |&line: &usize| {
        let line: &Line = &lines[line];
        let is_in_margin = line.baseline.min(page.height - line.baseline) < MARGIN * page.height;
        (is_in_margin && line.words.len() <= MOST_WORDS && !may_be_of_table(line)) || is_number(line)
    };
    bottom.into_iter().chain(outermost(&order)).filter(is_marginal)
}

/// Its text, and its text with each number as a distance from the page's own.
fn keys_of(line: &Line, page: i64) -> Vec<String> {
    let text = line.text();
    let numbers = text.split(|sign: char| !sign.is_ascii_digit()).filter(|digits| (1..=3).contains(&digits.len()));
    let bare = text.replace(|sign: char| sign.is_ascii_digit(), "");
    let counted = numbers.filter_map(|digits| Some(format!("{}#{}", bare.trim(), digits.parse::<i64>().ok()? - page)));
    counted.chain((!is_number(line)).then(|| text.clone())).collect()
}

fn is_number(line: &Line) -> bool {
    line.words.len() <= 3
        && line.text().trim_matches(['-', '–', '—', ' ']).parse::<u16>().is_ok_and(|number| number < 1000)
}

/// A long table repeats its header on each page too.
fn may_be_of_table(line: &Line) -> bool {
    let gaps = line.words.windows(2).filter(|pair| pair[1].start - pair[0].end > 1.5 * line.size).count();
    gaps > 2 || line.words.iter().filter(|word| crate::cells::is_year(&word.text)).count() > 1
}
