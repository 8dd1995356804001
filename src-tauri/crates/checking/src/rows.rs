//! The report's checker, on claims and evidence that are handed in.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sourcier_asking::Asker;
use sourcier_evidence::support::check_against_text;
use sourcier_gate::{Gate, Stop, Unrecorded};
use sourcier_models::Model;
use sourcier_text::one_line;
use sourcier_types::{
    Failure, Result,
    report::{Sentence, Verdict},
    run::Notice,
};

use crate::{
    Checker,
    examining::{judge, settle_by_code},
    items::Item,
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

pub async fn check_rows(rows: &[Row], model: Option<&Model>, side_by_side: bool) -> Result<Vec<CheckedRow>> {
    let ledger = Unrecorded::default();
    let gate = Gate::new(&ledger);
    let checker = Checker { asker: &Asker::new(&gate), judge: model, writer: None, side_by_side, can_resume: false };
    let item = |(group, row): (usize, &Row)| {
        let checked = check_against_text(&row.claim, &row.evidence);
        let sentence = Sentence { id: group as u32 + 1, text: one_line(&row.claim), ..Sentence::default() };
        let mut item = Item { passages: checked.passages.clone(), group, ..Item::alone(sentence) };
        settle_by_code(&mut item, checked);
        item
    };
    let examined = judge(&checker, rows.iter().enumerate().map(item).collect()).await.map_err(|stop| match stop {
        Stop::Interrupted(failure) | Stop::Failed(failure) => failure,
        other => Failure::internal(format!("{other:?}")),
    })?;
    let notices = ledger.notices.take();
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
