//! Turns a table of checked claims into a chart, when its figures can honestly share an axis.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;
use sourcier_text::{
    figures::{Unit, figures},
    fold,
};

use super::{Chart, ChartKind, Point, Sentence, SentenceKind, Verdict};

const FEWEST_ROWS: usize = 3;

/// Charts the first column whose every cell is one figure in one unit, against the table's first column.
/// A chart cannot show doubt, so a table with a partly supported row gets none.
pub fn chart_of(columns: &[String], rows: &[Sentence]) -> Option<Chart> {
    let is_sound = |row: &Sentence| {
        row.kind == SentenceKind::Claim && !row.struck && matches!(row.verdict, Verdict::Supported | Verdict::Unjudged)
    };
    if rows.len() < FEWEST_ROWS || !rows.iter().all(|row| is_sound(row) && row.cells.len() == columns.len()) {
        return None;
    }
    let mut table = columns.iter().enumerate().map(|(column, title)| {
        let cells: Vec<&str> = rows.iter().map(|row| row.cells[column].trim()).collect();
        (title, cells)
    });
    let (_, labels) = table.find(|(_, cells)| !is_numbering(cells))?;
    if labels.contains(&"") || labels.iter().collect::<HashSet<_>>().len() < labels.len() {
        return None;
    }
    let (title, values, cells) = table
        .filter(|(_, cells)| !is_numbering(cells))
        .find_map(|(title, cells)| Some((title, series(&cells)?, cells)))?;
    let point = |row: usize| Point { label: labels[row].to_owned(), value: values[row], shown: cells[row].to_owned() };
    let mut points: Vec<Point> = (0..rows.len()).map(point).collect();

    let moments: Option<Vec<_>> = labels.iter().map(|label| moment(label)).collect();
    let kind = match moments {
        Some(moments) if moments.is_sorted_by(|a, b| a < b) => ChartKind::Line,
        Some(moments) if moments.is_sorted_by(|a, b| a > b) => {
            points.reverse();
            ChartKind::Line
        }
        _ => ChartKind::Bar,
    };
    Some(Chart { kind, title: title.clone(), points })
}

/// A rank: 1, 2, 3.
fn is_numbering(cells: &[&str]) -> bool {
    cells.iter().enumerate().all(|(row, cell)| cell.trim_matches(['#', '.']).parse::<usize>() == Ok(row + 1))
}

fn series(cells: &[&str]) -> Option<Vec<f64>> {
    let amounts: Vec<Amount> = cells.iter().map(|cell| amount(cell)).collect::<Option<_>>()?;
    let first = amounts.first()?;
    let has_one_unit = amounts.iter().all(|amount| amount.unit == first.unit && amount.measure == first.measure);
    let are_years = amounts.iter().all(|amount| amount.may_be_year && amount.measure.is_empty());
    (has_one_unit && !are_years).then(|| amounts.iter().map(|amount| amount.value).collect())
}

struct Amount {
    value: f64,
    unit: Unit,
    /// What the cell says besides its figure, such as "MW".
    measure: String,
    may_be_year: bool,
}

fn amount(cell: &str) -> Option<Amount> {
    const HEDGES: [&str; 9] = ["about", "around", "approx.", "roughly", "environ", "etwa", "约", "~", "≈"];
    let [figure] = <[_; 1]>::try_from(figures(cell)).ok()?;
    let rest = fold(&format!("{} {}", &cell[..figure.range.start], &cell[figure.range.end..]));
    let words = rest.split_whitespace().filter(|word| !HEDGES.contains(word));
    let measure: String =
        words.map(|word| word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word)).collect();
    // Among other amounts, 2000 is one too.
    let may_be_year = figure.unit == Unit::Date;
    let (value, unit) =
        if may_be_year { (cell[figure.range].parse::<f64>().ok()?, Unit::None) } else { (figure.value, figure.unit) };
    value.is_finite().then_some(Amount { value, unit, measure, may_be_year })
}

/// A label's place in time, if it is a date or a period: its year, its quarter or half, and its date's value.
fn moment(label: &str) -> Option<(u32, u32, f64)> {
    static PERIOD: LazyLock<Regex> = LazyLock::new(|| {
        let source =
            r"^(?:[QTHS](?<lead>[1-4]) |FY ?)?(?<year>[12][0-9]{3})(?:[ -]?[QTHS](?<part>[1-4])|[-–/][0-9]{2}|年)?$";
        Regex::new(source).expect("the pattern is valid")
    });
    static YEAR: LazyLock<Regex> = LazyLock::new(|| Regex::new("[12][0-9]{3}").expect("the pattern is valid"));
    let date = figures(label).into_iter().find(|figure| figure.unit == Unit::Date);
    let value = date.as_ref().map_or(0.0, |date| date.value);
    if let Some(period) = PERIOD.captures(label) {
        let part = period.name("lead").or(period.name("part")).and_then(|part| part.as_str().parse().ok());
        return Some((period["year"].parse().ok()?, part.unwrap_or(0), value));
    }
    // "Paris 2024" holds a year but is a name.
    date.filter(|date| date.range == (0..label.len()))?;
    Some((YEAR.find(label)?.as_str().parse().ok()?, 0, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(lines: &[&str]) -> Vec<Sentence> {
        let row = |line: &&str| Sentence { cells: line.split('|').map(String::from).collect(), ..Sentence::default() };
        lines.iter().map(row).collect()
    }

    fn chart(lines: &[&str]) -> Option<(ChartKind, Vec<f64>)> {
        let rows = rows(lines);
        let chart = chart_of(&vec![String::new(); rows[0].cells.len()], &rows)?;
        Some((chart.kind, chart.points.iter().map(|point| point.value).collect()))
    }

    #[test]
    fn periods_in_order_give_a_line_that_runs_forward() {
        let line = Some((ChartKind::Line, vec![4.0, 5.0, 7.0]));
        assert_eq!(chart(&["2021|4%", "2022|5%", "2023|7%"]), line);
        assert_eq!(chart(&["Q1 2024|7%", "Q4 2023|5%", "Q3 2023|4%"]), line);
    }

    #[test]
    fn names_give_bars_and_ranks_and_years_are_not_charted() {
        let found = chart(&["1|Ebb|1966|240", "2|Flow|2011|2000", "3|Neap|1984|about 20"]);
        assert_eq!(found, Some((ChartKind::Bar, vec![240.0, 2000.0, 20.0])));
    }

    #[test]
    fn figures_that_cannot_share_an_axis_give_no_chart() {
        for last in ["C|7 GW", "C|$7", "C|7 to 9 MW", "C|unknown", "C", "A|7 MW"] {
            assert_eq!(chart(&["A|4 MW", "B|5 MW", last]), None, "{last}");
        }
        assert_eq!(chart(&["A|4 MW", "B|5 MW"]), None);
    }

    #[test]
    fn a_partly_supported_row_gives_no_chart() {
        let (columns, mut rows) = (["Plant".to_owned(), "Power".to_owned()], rows(&["A|4 MW", "B|5 MW", "C|7 MW"]));
        assert_eq!(chart_of(&columns, &rows).unwrap().title, "Power");
        rows[1].verdict = Verdict::Partial;
        assert_eq!(chart_of(&columns, &rows), None);
    }
}
