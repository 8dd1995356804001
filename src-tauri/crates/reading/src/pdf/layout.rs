//! Makes one text of a PDF's pages. A sentence or a table that a page break cuts is put together again.

use std::collections::{HashMap, HashSet};

use sourcier_text::{is_finished, sentences};
use sourcier_types::source::{Document, Locator};

use super::{
    lines::Line,
    prose::Habits,
    rows,
    tables::{self, Table},
};
use crate::writer::Writer;

pub enum Block {
    Heading(usize, String),
    Paragraph(String),
    Table(Table),
}

/// A block, and the pages that start within it: each with how many of its rows come before.
struct Placed {
    block: Block,
    page: u32,
    breaks: Vec<(u32, usize)>,
}

pub fn document(pages: &[Vec<Line>]) -> Document {
    let habits = Habits::of(pages);
    let mut placed: Vec<Placed> = Vec::new();
    for (page, lines) in (1..).zip(pages) {
        let mut blocks = blocks_of(lines, &habits).into_iter();
        let first = match (placed.last_mut(), blocks.next()) {
            (Some(last), Some(first)) => carry_over(last, first, page, &habits),
            (_, first) => first,
        };
        placed.extend(first.into_iter().chain(blocks).map(|block| Placed { block, page, breaks: Vec::new() }));
    }

    let (mut writer, mut current) = (Writer::default(), 0);
    for Placed { block, page, breaks } in placed {
        if std::mem::replace(&mut current, breaks.last().map_or(page, |&(last, _)| last)) != page {
            writer.start_part(Locator::Page { number: page });
        }
        match block {
            Block::Heading(level, text) => writer.heading(level, &text),
            Block::Paragraph(text) => writer.paragraph(&text),
            Block::Table(Table { header, rows, .. }) => {
                let count = rows.len();
                writer.table(&header.into_iter().chain(rows).collect::<Vec<_>>());
                for (number, before) in breaks {
                    writer.start_part_lines_back(Locator::Page { number }, count - before);
                }
            }
        }
    }
    writer.finish()
}

/// Prose stays in the order in which it is drawn, which follows its columns. A table stands where its first line does.
fn blocks_of(lines: &[Line], habits: &Habits) -> Vec<Block> {
    let found: Vec<Table> = rows::regions(lines).iter().flat_map(|rows| tables::find(rows)).collect();
    let in_tables: HashSet<usize> = found.iter().flat_map(|table| table.lines.iter().copied()).collect();
    let mut by_first_line: HashMap<_, _> =
        found.into_iter().map(|table| (table.lines.iter().copied().min(), table)).collect();
    let (mut blocks, mut prose) = (Vec::new(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        if let Some(table) = by_first_line.remove(&Some(index)) {
            habits.add_prose(&std::mem::take(&mut prose), &mut blocks);
            blocks.push(Block::Table(table));
        } else if !in_tables.contains(&index) {
            prose.push(line);
        }
    }
    habits.add_prose(&prose, &mut blocks);
    blocks
}

/// Adds to the `last` block what of a page's `first` continues it, and returns the rest. A sentence is on the page where it starts.
fn carry_over(last: &mut Placed, first: Block, page: u32, habits: &Habits) -> Option<Block> {
    match (&mut last.block, first) {
        (Block::Paragraph(before), Block::Paragraph(after)) if is_cut(before, &after) => {
            let (end, rest) = after.split_at(sentences(&after).first().map_or(after.len(), |sentence| sentence.end));
            habits.append(before, end);
            Some(rest.trim()).filter(|rest| !rest.is_empty()).map(|rest| Block::Paragraph(rest.to_owned()))
        }
        (Block::Table(before), Block::Table(after)) if goes_on(before, &after) => {
            last.breaks.push((page, before.rows.len()));
            before.rows.extend(after.rows);
            None
        }
        (_, first) => Some(first),
    }
}

fn is_cut(before: &str, after: &str) -> bool {
    let hangs = before.len() > 60 && before.ends_with(|last: char| last.is_lowercase() || last == ',');
    !is_finished(before)
        && !before.ends_with(':')
        && (after.starts_with(char::is_lowercase) || (hangs && after.contains(". ")) || (hangs && is_finished(after)))
}

fn goes_on(before: &Table, after: &Table) -> bool {
    let (above, below) = (&before.columns.0, &after.columns.0);
    let is_aligned =
        above.len() == below.len() && above.iter().zip(below).all(|(a, b)| a.start < b.end && b.start < a.end);
    is_aligned && (after.header.is_none() || after.header == before.header)
}
