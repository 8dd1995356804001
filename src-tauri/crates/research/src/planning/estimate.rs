//! What a plan will cost.

use sourcier_models::Model;
use sourcier_types::{
    Cause, Failure, Result, failure, message,
    run::{Estimate, Plan},
};

use crate::{services::Services, spec::Spec};

const TYPICAL_ROUNDS: u32 = 2;
/// Tokens in and out for one reading.
const TYPICAL_READING: (u32, u32) = (6000, 400);
const WORDS_IN_A_JUDGE_CALL: u32 = 200;
/// However dear the writer is, research keeps some of a cap.
const LARGEST_RESERVE: f64 = 0.6;

/// What research must leave of a spending cap. A cap needs every price.
pub async fn reserve(spec: &Spec, services: &Services) -> Result<f64> {
    let Some(cap) = spec.limits.dollars else { return Ok(0.0) };
    for model in services.each_model() {
        // Some servers list their prices, and whether a model is local is known only by asking.
        model.capacity().await?;
        if model.price_of(1, 1).is_none() {
            let message = message!(cap_needs_model_price, model = model.name());
            return Err(Failure::worded(Cause::InvalidInput, message));
        }
    }
    if let Some(unpriced) = spec.providers.iter().find(|&&name| services.reach.credit_price(name).is_none()) {
        return Err(failure!(InvalidInput, cap_needs_credit_price, provider = unpriced.label()));
    }
    let worst_case = writing_cost(services, spec.limits.max_words).unwrap_or(0.0) * 1.5;
    let reasoning =
        price(services.writer(), 0, services.writer().map_or(0, |model| model.most_output(0))).unwrap_or(0.0);
    Ok((worst_case + reasoning).min(cap * LARGEST_RESERVE))
}

pub fn estimate(spec: &Spec, services: &Services, plan: &Plan) -> Estimate {
    let (limits, tasks) = (&spec.limits, plan.tasks.len() as u32);
    let rounds = if spec.uses_model { TYPICAL_ROUNDS.min(limits.searches_per_task) } else { 1 };
    let searches = TYPICAL_ROUNDS.min(limits.searches_per_task);
    let calls = (tasks * (searches + rounds.min(limits.extractions_per_task))).min(limits.calls);
    let steps = (tasks * rounds + 2).min(limits.steps);
    let words = limits.min_words.midpoint(limits.max_words);
    let model_calls = if spec.uses_model { steps + 1 + words.div_ceil(WORDS_IN_A_JUDGE_CALL) } else { 0 };

    let one_call =
        spec.providers.iter().map(|&name| services.reach.most_cost(name, spec.request.search.advanced).dollars);
    let searching = one_call.sum::<Option<f64>>().map(|dollars| dollars * f64::from(calls));
    let reading = price(services.reader(), steps * TYPICAL_READING.0, steps * TYPICAL_READING.1);
    Estimate { calls, model_calls, dollars: [searching, reading, writing_cost(services, words)].into_iter().sum() }
}

/// The writer reads about four tokens of evidence for each word that it writes, and the judge reads it all again.
fn writing_cost(services: &Services, words: u32) -> Option<f64> {
    Some(price(services.writer(), 1500 + words * 4, words * 3)? + price(services.judge(), 1500 + words * 8, words)?)
}

fn price(model: Option<&Model>, input_tokens: u32, output_tokens: u32) -> Option<f64> {
    model.map_or(Some(0.0), |model| model.price_of(input_tokens, output_tokens))
}
