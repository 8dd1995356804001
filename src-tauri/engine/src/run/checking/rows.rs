//! The report's checker, on claims and evidence that are handed in.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Item,
    examining::{judge, settle_by_code},
};
use crate::{
    Failure, Result,
    evidence::support::check_against_text,
    report::{Sentence, Verdict},
    run::{Notice, Worker, gate::Stop},
};

#[derive(Debug, Clone, Deserialize)]
pub struct Row {
    /// Any JSON value. It is given back as it came.
    #[serde(default)]
    pub id: Value,
    pub claim: String,
    pub evidence: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct CheckedRow {
    pub id: Value,
    pub verdict: Verdict,
    pub reason: String,
}

pub async fn check_rows(worker: &Worker, rows: &[Row]) -> Result<Vec<CheckedRow>> {
    let item = |(group, row): (usize, &Row)| {
        let checked = check_against_text(&row.claim, &row.evidence);
        let sentence =
            Sentence { id: group as u32 + 1, text: crate::text::one_line(&row.claim), ..Sentence::default() };
        let mut item = Item { passages: checked.passages.clone(), group, ..Item::alone(sentence) };
        settle_by_code(&mut item, checked);
        item
    };
    let examined = judge(worker, rows.iter().enumerate().map(item).collect()).await.map_err(|stop| match stop {
        Stop::Interrupted(failure) | Stop::Failed(failure) => failure,
        other => Failure::internal(format!("{other:?}")),
    })?;
    let notices = worker.card.state().progress.notices.clone();
    let why = notices.iter().find_map(|notice| {
        if let Notice::ProviderFailed { failure } = notice { Some(failure.to_string()) } else { None }
    });
    let why = why.unwrap_or_default();
    let checked = |(row, item): (&Row, Item)| {
        let reason = match item.sentence.verdict {
            Verdict::Unjudged => {
                format!("It passed code's checks, and no model judged it. {why}").trim_end().to_owned()
            }
            _ => item.sentence.reason,
        };
        CheckedRow { id: row.id.clone(), verdict: item.sentence.verdict, reason }
    };
    Ok(rows.iter().zip(examined).map(checked).collect())
}
