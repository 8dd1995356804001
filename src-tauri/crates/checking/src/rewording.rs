//! New words for sentences, from a model.

use serde_json::Value;
use sourcier_asking::{Lenient, schema};
use sourcier_gate::Stop;
use sourcier_models::{Model, estimate_tokens};
use sourcier_text::{language_name, one_line};
use sourcier_types::{
    Result, failure,
    report::{Sentence, Verdict},
    run::CallKind,
};

use crate::{Checker, Unchecked, batches::Job, items::Item};

/// Asks for new words for each sentence.
pub struct Rewording<'a> {
    pub name: &'static str,
    pub system: &'static str,
    pub kind: CallKind,
    pub model: &'a Model,
    pub with_passages: bool,
    pub preamble: String,
}

impl Rewording<'_> {
    pub async fn apply(&self, checker: &Checker<'_>, items: &[Item]) -> Result<Vec<Option<String>>, Stop> {
        let job = Job {
            name: self.name,
            system: self.system,
            kind: self.kind,
            model: self.model,
            preamble: &self.preamble,
            with_passages: self.with_passages,
            entry: schema::text(1200),
            entry_tokens: |item| 3 * estimate_tokens(&item.sentence.text).min(300) + 30,
            is_valid: Value::is_string,
            beside_writer: false,
        };
        let entries = job.run(checker, &items.iter().collect::<Vec<_>>()).await?;
        Ok(entries.into_iter().map(|entry| entry.map(|words| words.prose())).collect())
    }
}

impl Checker<'_> {
    /// The words of each sentence in another language, unchecked.
    pub async fn translate(&self, sentences: Vec<Unchecked>, language: &str) -> Result<Vec<String>, Stop> {
        let model = self.writer.ok_or_else(|| failure!(NoModel, translation_needs_model))?;
        let preamble = format!("Translate into {}.", language_name(language).unwrap_or("English"));
        let (name, system) = ("translate", include_str!("translate.md"));
        let rewording = Rewording { name, system, kind: CallKind::Write, model, with_passages: false, preamble };
        let items: Vec<Item> = sentences.into_iter().map(Unchecked::awaiting_verdict).map(Item::alone).collect();
        let wordings = rewording.apply(self, &items).await?.into_iter();
        let whole: Option<_> = wordings.map(|words| words.filter(|words| !words.is_empty())).collect();
        whole.ok_or_else(|| Stop::Failed(failure!(BadAnswer, partly_untranslated).of_service(model.service())))
    }
}

/// Gives a sentence new words, and no verdict until it is checked again. A row that comes back with other cells than
/// it had stays as it was.
pub fn reword(sentence: &mut Sentence, words: &str, columns: &[String]) {
    if !sentence.cells.is_empty() {
        let cells = |row: &str| row.split('|').map(one_line).collect::<Vec<_>>();
        let same_shape = [cells(words), cells(words.trim_matches('|'))]
            .into_iter()
            .find(|cells| cells.len() == sentence.cells.len());
        let Some(cells) = same_shape else { return };
        sentence.cells = cells;
    }
    sentence.text =
        if sentence.cells.is_empty() { words.to_owned() } else { Sentence::row_text(columns, &sentence.cells) };
    (sentence.verdict, sentence.quoted) = (Verdict::Unjudged, false);
    (sentence.reason, sentence.objection) = Default::default();
}
