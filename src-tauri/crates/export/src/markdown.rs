//! The outline as GitHub-flavoured Markdown. Charts are left out, as their figures are in their tables.

use sourcier_types::settings::Layout;

use super::outline::{Fact, Outline, Part, Span, Style};
use crate::Shareable;

pub fn markdown(report: &Shareable) -> String {
    let outline = Outline::of(report, &Layout::default());
    let mut blocks = vec![format!("# {}", escaped(&outline.title)), format!("{} · {}", outline.genre, outline.date)];
    blocks.push(facts(&outline.facts));
    blocks.extend(outline.summary.iter().map(|line| escaped(line)));
    blocks.extend(outline.parts.iter().map(block));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn block(part: &Part) -> String {
    match part {
        Part::Heading { level, text } => format!("{} {}", "#".repeat(level + 1), escaped(text)),
        Part::Lead { spans } | Part::Paragraph { spans } => inline(spans),
        Part::Quotation { spans } => format!("> {}", inline(spans)),
        Part::Note { text, .. } => escaped(text),
        Part::List { numbered, items } => {
            let marker = |index: usize| if *numbered { format!("{}. ", index + 1) } else { "- ".to_owned() };
            lines(items.iter().enumerate().map(|(index, spans)| item(&marker(index), &inline(spans))))
        }
        Part::Facts { facts: all } => facts(all),
        Part::Table { columns, rows } => {
            let names = row(columns.iter().map(|column| escaped(&column.name)));
            let rule = row(columns.iter().map(|column| (if column.numeric { "--:" } else { "---" }).to_owned()));
            lines([names, rule].into_iter().chain(rows.iter().map(|cells| row(cells.iter().map(|cell| inline(cell))))))
        }
        Part::Sources { entries } => lines(entries.iter().map(|entry| {
            let number = entry.number;
            item(&format!("{number}. "), &format!("<a id=\"source-{number}\"></a>{}", inline(&entry.spans)))
        })),
        Part::Chart { .. } | Part::Contents { .. } => String::new(),
    }
}

fn facts(facts: &[Fact]) -> String {
    lines(facts.iter().map(|fact| format!("- **{}** · {}", fact.name, escaped(&fact.value))))
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn item(marker: &str, text: &str) -> String {
    format!("{marker}{}", text.replace('\n', &format!("\n{}", " ".repeat(marker.len()))))
}

fn row(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |", cells.collect::<Vec<_>>().join(" | "))
}

fn inline(spans: &[Span]) -> String {
    let mut line = String::new();
    for span in spans {
        match span {
            Span::Words { text, .. } if text.is_empty() => {}
            Span::Words { style: Style::Strong, text } => line += &format!("**{}**", escaped(text)),
            Span::Words { style: Style::Analysis, text } => line += &format!("*{}*", escaped(text)),
            Span::Words { text, .. } => line += &escaped(text),
            Span::Cite { references } => {
                line.push(' ');
                for reference in references {
                    line += &format!("[\\[{}\\]](#source-{})", escaped(&reference.text), reference.number);
                }
            }
            Span::Link { text, url } => line += &format!("[{}](<{}>)", escaped(text), url.replace('\\', "%5C")),
            Span::Break => line += "  \n",
        }
    }
    line
}

/// Escapes what Markdown would read as markup, as the start of a list, or as an address to link.
fn escaped(text: &str) -> String {
    let leading_digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::new();
    for (index, character) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + character.len_utf8()..]);
        let opens_list = index > 0 && index == leading_digits && (after.is_empty() || after.starts_with(' '));
        let is_markup = match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '&' | '$' | '^' | '@' => true,
            '-' | '+' | '=' => index == 0,
            ')' => opens_list,
            '.' => opens_list || before.ends_with("www"),
            ':' => after.starts_with(|next: char| next == '/' || next.is_ascii_lowercase()),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
