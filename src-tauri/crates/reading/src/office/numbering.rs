//! The numbers that Word puts before clauses and list items. The file holds only the rules for them.

use std::collections::HashMap;

use roxmltree::{Document as Xml, Node};

use super::{attribute, child};

const LEVELS: usize = 9;

#[derive(Default)]
pub struct Numbering {
    /// Each list's scheme, and the levels that it starts again.
    lists: HashMap<String, (String, Vec<(usize, usize)>)>,
    schemes: HashMap<String, Scheme>,
}

#[derive(Default)]
struct Scheme {
    levels: [Level; LEVELS],
    counts: [Option<usize>; LEVELS],
}

#[derive(Default)]
struct Level {
    start: usize,
    format: String,
    /// Such as `%1.%2`.
    pattern: String,
}

impl Numbering {
    pub fn of(source: &str) -> Self {
        let mut numbering = Self::default();
        let Ok(xml) = Xml::parse(source) else { return numbering };
        let place = |node: Node| attribute(node, "ilvl")?.parse::<usize>().ok().filter(|&level| level < LEVELS);
        for node in xml.root_element().children() {
            if let Some(id) = attribute(node, "numId") {
                let restart = |level| Some((place(level)?, value(level, "startOverride").parse().ok()?));
                let list = (value(node, "abstractNumId").to_owned(), node.children().filter_map(restart).collect());
                numbering.lists.insert(id.to_owned(), list);
            } else if let Some(id) = attribute(node, "abstractNumId") {
                let scheme = numbering.schemes.entry(id.to_owned()).or_default();
                for (index, level) in node.children().filter_map(|level| Some((place(level)?, level))) {
                    let (format, pattern) = (value(level, "numFmt").to_owned(), value(level, "lvlText").to_owned());
                    scheme.levels[index] = Level { start: value(level, "start").parse().unwrap_or(1), format, pattern };
                }
            }
        }
        numbering
    }

    /// Counts one more item, and gives its number. A bullet has none.
    pub fn next(&mut self, list: &str, level: usize) -> Option<String> {
        let (scheme, restarts) = self.lists.get_mut(list)?;
        let Scheme { levels, counts } = self.schemes.get_mut(scheme)?;
        let own = levels.get(level).filter(|own| !matches!(own.format.as_str(), "bullet" | "none" | ""))?;
        let restart = restarts.extract_if(.., |(restarted, _)| *restarted == level).next().map(|(_, start)| start);
        counts[level] = restart.or(counts[level].map(|count| count.saturating_add(1))).or(Some(own.start));
        counts[level + 1..].fill(None);
        let fill = |label: String, (index, level): (usize, &Level)| {
            label.replace(&format!("%{}", index + 1), &written(counts[index].unwrap_or(level.start), &level.format))
        };
        Some(levels.iter().enumerate().fold(own.pattern.clone(), fill))
    }
}

fn value<'a>(node: Node<'a, '_>, name: &str) -> &'a str {
    child(node, name).and_then(|node| attribute(node, "val")).unwrap_or_default()
}

fn written(count: usize, format: &str) -> String {
    const ROMAN: [(usize, &str); 9] =
        [(100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")];
    let small = match (format, count) {
        ("lowerLetter" | "upperLetter", 1..400) => {
            char::from(b'a' + ((count - 1) % 26) as u8).to_string().repeat(count.div_ceil(26))
        }
        ("lowerRoman" | "upperRoman", 1..400) => {
            let take = |left: &mut usize, (worth, sign): (usize, &str)| {
                Some(sign.repeat(std::mem::replace(left, *left % worth) / worth))
            };
            ROMAN.into_iter().scan(count, take).collect()
        }
        ("decimalZero", _) => format!("{count:02}"),
        _ => count.to_string(),
    };
    if format.starts_with("upper") { small.to_uppercase() } else { small }
}
