//! The built-in prices and windows of hosted models. A model that is not in the table is unknown, not free.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::pattern;

#[derive(Deserialize)]
pub(super) struct Listing {
    model: String,
    input: f64,
    output: f64,
    pub context: u32,
    pub most_output: u32,
    pub reasons: bool,
    long_from: Option<u32>,
    long_input: Option<f64>,
    long_output: Option<f64>,
}

/// Dollars for a million tokens in, and for a million out.
#[derive(Clone, Copy)]
pub(super) struct Rates {
    usual: (f64, f64),
    /// The rates for a prompt of more than so many tokens.
    long: Option<(u32, (f64, f64))>,
}

static ENTRIES: LazyLock<Vec<Listing>> = LazyLock::new(|| {
    let table = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(include_str!("catalog.csv").as_bytes());
    table.into_deserialize::<Listing>().collect::<csv::Result<Vec<_>>>().expect("the built-in table is valid")
});

/// A dated snapshot with no row of its own takes its model's row. A prefix such as `openai/` is ignored.
pub(super) fn find(name: &str) -> Option<&'static Listing> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[-@]20[0-9]{2}-?[0-9]{2}-?[0-9]{2}$"));
    let name = name.rsplit('/').next()?.to_lowercase();
    let exact = |name: &str| ENTRIES.iter().find(|entry| entry.model == name);
    exact(&name).or_else(|| exact(&DATE.replace(&name, "")))
}

impl Listing {
    pub fn rates(&self) -> Rates {
        Rates { usual: (self.input, self.output), long: self.long_from.zip(self.long_input.zip(self.long_output)) }
    }
}

impl Rates {
    pub fn flat(input: f64, output: f64) -> Self {
        Self { usual: (input, output), long: None }
    }

    pub fn cost(self, input_tokens: u32, output_tokens: u32) -> f64 {
        let (input, output) = self.long.filter(|&(from, _)| input_tokens > from).map_or(self.usual, |(_, rates)| rates);
        (f64::from(input_tokens) * input + f64::from(output_tokens) * output) / 1e6
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dated_name_finds_its_model_and_a_near_name_finds_none() {
        let row = |name| find(name).map(|entry| entry.model.as_str());
        assert_eq!(row("gpt-5.4-mini-2026-03-17"), Some("gpt-5.4-mini"));
        assert_eq!(row("anthropic/claude-haiku-4-5-20251001"), Some("claude-haiku-4-5"));
        assert_eq!(row("gpt-4o-2024-05-13"), Some("gpt-4o-2024-05-13"));
        assert_eq!(row("claude-sonnet-5-99"), None);
    }

    #[test]
    fn a_long_prompt_pays_the_higher_rates() {
        let rates = find("gpt-6-sol").unwrap().rates();
        assert_eq!((rates.cost(250_000, 0), rates.cost(500_000, 0)), (0.5, 2.0));
    }
}
