//! What a plan will cost, and who will see what.

use crate::{
    Failure, Result,
    models::Model,
    providers::addresses_in,
    run::{Disclosed, Disclosure, Estimate, Pending, Plan, Scope, Worker},
    settings::ProviderName,
};

const TYPICAL_ROUNDS: u32 = 2;
/// Tokens in and out for one reading.
const TYPICAL_READING: (u32, u32) = (6000, 400);
const WORDS_IN_A_JUDGE_CALL: u32 = 200;
/// However dear the writer is, research keeps some of a cap.
const LARGEST_RESERVE: f64 = 0.6;

pub async fn approval(worker: &Worker, plan: Plan) -> Pending {
    let scopes = worker.card.spec.scopes();
    // This asks each model's server about itself, which is also how its price becomes known.
    let disclosures = disclosures(worker, &scopes).await;
    Pending::Approval { estimate: estimate(worker, &plan), plan, disclosures, scopes }
}

/// Sets aside, from a spending cap, what writing and checking may need, so that a wall never prevents the report.
pub async fn reserve_for_writing(worker: &Worker) -> Result<()> {
    let Some(cap) = worker.card.spec.limits.dollars else { return Ok(()) };
    for model in worker.services.models.iter().flatten() {
        // Some servers list their prices, and whether a model is local is known only by asking.
        model.capacity().await?;
        if model.price_of(1, 1).is_none() {
            let message = format!(
                "A spending cap needs the price of {}. Add it in Settings and resume, or remove the cap and ask again.",
                model.name()
            );
            return Err(Failure::invalid(message));
        }
    }
    if worker.card.spec.providers.contains(&ProviderName::Tavily) && worker.credit_price().is_none() {
        return Err(Failure::invalid(
            "A spending cap needs the price of a Tavily credit. Add it in Settings and resume, or remove the cap and ask again.",
        ));
    }
    let worst_case = writing_cost(worker, worker.card.spec.limits.max_words).unwrap_or(0.0) * 1.5;
    let reasoning = price(worker.writer(), 0, worker.writer().map_or(0, |model| model.most_output(0))).unwrap_or(0.0);
    worker.gate.reserve.set((worst_case + reasoning).min(cap * LARGEST_RESERVE));
    Ok(())
}

fn estimate(worker: &Worker, plan: &Plan) -> Estimate {
    let spec = &worker.card.spec;
    let (limits, tasks) = (&spec.limits, plan.tasks.len() as u32);
    let rounds = if spec.uses_model { TYPICAL_ROUNDS.min(limits.searches_per_task) } else { 1 };
    let searches = TYPICAL_ROUNDS.min(limits.searches_per_task);
    let calls = (tasks * (searches + rounds.min(limits.extractions_per_task))).min(limits.calls);
    let steps = (tasks * rounds + 2).min(limits.steps);
    let words = limits.min_words.midpoint(limits.max_words);
    let model_calls = if spec.uses_model { steps + 1 + words.div_ceil(WORDS_IN_A_JUDGE_CALL) } else { 0 };

    let credits = calls * if spec.request.search.advanced { 2 } else { 1 };
    let searching = match spec.providers.contains(&ProviderName::Tavily) {
        true => worker.credit_price().map(|price| price * f64::from(credits)),
        false => Some(0.0),
    };
    let reading = price(worker.reader(), steps * TYPICAL_READING.0, steps * TYPICAL_READING.1);
    Estimate { calls, model_calls, dollars: [searching, reading, writing_cost(worker, words)].into_iter().sum() }
}

/// The writer reads about four tokens of evidence for each word that it writes, and the judge reads it all again.
fn writing_cost(worker: &Worker, words: u32) -> Option<f64> {
    Some(price(worker.writer(), 1500 + words * 4, words * 3)? + price(worker.judge(), 1500 + words * 8, words)?)
}

fn price(model: Option<&Model>, input_tokens: u32, output_tokens: u32) -> Option<f64> {
    model.map_or(Some(0.0), |model| model.price_of(input_tokens, output_tokens))
}

async fn disclosures(worker: &Worker, scopes: &[Scope]) -> Vec<Disclosure> {
    let mut disclosures: Vec<Disclosure> = Vec::new();
    let texts = scopes.iter().map(|scope| if *scope == Scope::Web { Disclosed::WebText } else { Disclosed::FileText });
    for model in worker.services.models.iter().flatten() {
        let local = model.capacity().await.is_ok_and(|capacity| capacity.local);
        let receives = [Disclosed::Question].into_iter().chain(texts.clone()).collect();
        let disclosure = Disclosure { service: model.service(), local, receives };
        if !disclosures.contains(&disclosure) {
            disclosures.push(disclosure);
        }
    }
    // A search provider on this computer, such as SearXNG, still passes the queries on.
    for &name in &worker.card.spec.providers {
        let mut receives = vec![Disclosed::Queries];
        receives.extend(matches!(name, ProviderName::Tavily | ProviderName::Wikipedia).then_some(Disclosed::Addresses));
        disclosures.push(Disclosure { service: name.label().to_owned(), local: false, receives });
    }
    for address in addresses_in(&worker.card.spec.request.question) {
        let service = crate::evidence::sites::site_of(&address);
        disclosures.push(Disclosure { service, local: false, receives: vec![Disclosed::Addresses] });
    }
    disclosures
}
