//! Asks a model for one typed decision, through the gate, and asks again a bounded number of times if the answer
//! cannot be used. What is journalled is the decision with its ids already resolved, so it needs no map to be replayed.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    CallKind, Spent, TaskId, Worker,
    form::Form,
    gate::{Place, Stop},
};
use crate::{
    Cause, Failure,
    models::{Model, Prompt, estimate_tokens},
};

/// The chat template, and the line that a second attempt adds.
const OVERHEAD_TOKENS: u32 = 120;
/// A prompt is made again, smaller, when the server finds it too long. This bounds that.
const MOST_OVERFLOWS: u32 = 2;

pub struct Step<'a> {
    pub key: String,
    pub task: Option<TaskId>,
    pub kind: CallKind,
    pub model: &'a Model,
    pub attempts: u32,
}

pub struct Attempt {
    /// The tokens that the prompt and the answer may take together.
    pub room: u32,
    pub is_first: bool,
    pub form: Form,
}

pub struct Answer<'a, K> {
    pub value: &'a Value,
    /// The model ran out of room, and `value` is what was complete.
    pub cut_short: bool,
    pub is_last_attempt: bool,
    /// What `compose` offered.
    pub offered: &'a K,
}

pub async fn room_of(model: &Model) -> Result<u32, Stop> {
    let context = model.capacity().await?.context;
    // Some servers show the schema to the model, and it grows with the ids on offer.
    Ok((context - context / 16).saturating_sub(OVERHEAD_TOKENS))
}

pub fn tokens_of(prompt: &Prompt) -> u32 {
    estimate_tokens(&prompt.system) + estimate_tokens(&prompt.user)
}

impl Worker {
    /// `accept` says in words why it turns an answer down, and the model is told.
    pub(super) async fn ask<K, T: Serialize + DeserializeOwned>(
        &self,
        step: Step<'_>,
        compose: impl Fn(&Attempt) -> (Prompt, K),
        accept: impl Fn(Answer<K>) -> Result<T, String>,
    ) -> Result<T, Stop> {
        self.ask_and_watch(step, compose, accept, None::<fn(&Value, &K)>).await
    }

    /// `on_part` sees the answer grow, beside what `compose` offered.
    pub(super) async fn ask_and_watch<K, T: Serialize + DeserializeOwned>(
        &self,
        step: Step<'_>,
        compose: impl Fn(&Attempt) -> (Prompt, K),
        accept: impl Fn(Answer<K>) -> Result<T, String>,
        on_part: Option<impl Fn(&Value, &K)>,
    ) -> Result<T, Stop> {
        let (mut unusable, mut overflows, mut objection) = (0, 0, String::new());
        while unusable < step.attempts {
            let key = match unusable + overflows {
                0 => step.key.clone(),
                again => format!("{}/again/{again}", step.key),
            };
            let outcome = match self.gate.answer(&key)? {
                Some(journalled) => journalled.map_err(Stop::Failed),
                None => {
                    if let Some(failure) = self.silent_models.borrow().get(&std::ptr::from_ref(step.model)) {
                        return Err(Stop::Failed(failure.clone()));
                    }
                    let (is_first, is_last) = (unusable == 0, unusable + 1 == step.attempts);
                    let room = room_of(step.model).await?;
                    let may_be_weak = !is_first || step.model.is_on_desktop_server();
                    let attempt =
                        Attempt { room, is_first, form: if may_be_weak { Form::Fields } else { Form::Tagged } };
                    let (mut prompt, offered) = compose(&attempt);
                    fit(&prompt, attempt.room, step.model)?;
                    if !objection.is_empty() {
                        prompt.user += &format!("\n\nYour last answer could not be used: {objection}. Answer again.");
                    }
                    let make = async || {
                        let on_part = on_part.as_ref().map(|on_part| |so_far: &Value| on_part(so_far, &offered));
                        let completion = step.model.complete_in_parts(&prompt, on_part).await?;
                        let cut_short = completion.cut_short;
                        let decision = match &completion.answer {
                            Some(value) => {
                                accept(Answer { value, cut_short, is_last_attempt: is_last, offered: &offered })
                            }
                            None => Err("it held no JSON object".to_owned()),
                        };
                        Ok((decision, completion.spent))
                    };
                    self.gate.call(place(&step, key, &prompt), make).await
                }
            };
            match outcome {
                Ok(Ok(decision)) => return Ok(decision),
                Ok(Err(reason)) => (unusable, objection) = (unusable + 1, reason),
                Err(Stop::Failed(failure)) if failure.code == Cause::ContextOverflow && overflows < MOST_OVERFLOWS => {
                    overflows += 1;
                }
                Err(stop) => return Err(stop),
            }
        }
        let message = format!("{} gave no usable answer in {unusable} tries: {objection}.", step.model.name());
        Err(Stop::Failed(Failure::new(Cause::BadAnswer, message.trim_start()).of_service(step.model.service())))
    }
}

/// A prompt that does not fit is never sent, since some servers would cut it without a word.
fn fit(prompt: &Prompt, room: u32, model: &Model) -> Result<(), Stop> {
    let needed = tokens_of(prompt) + prompt.max_tokens;
    if needed <= room {
        return Ok(());
    }
    let message = format!("This step needs about {needed} tokens, and the model's context has room for {room}.");
    Err(Stop::Failed(Failure::new(Cause::ContextOverflow, message).of_service(model.service())))
}

fn place(step: &Step, key: String, prompt: &Prompt) -> Place {
    let (input_tokens, output_tokens) =
        (tokens_of(prompt) + estimate_tokens(&prompt.schema.to_string()), step.model.most_output(prompt.max_tokens));
    let dollars = step.model.price_of(input_tokens, output_tokens);
    Place {
        key,
        counts_as: step.key.clone(),
        task: step.task,
        kind: step.kind,
        service: step.model.service(),
        sent: prompt.user.clone(),
        most: Spent { input_tokens, output_tokens, credits: 0.0, dollars },
        if_cut_off: Spent { input_tokens, dollars: step.model.price_of(input_tokens, 0), ..Spent::NOTHING },
        retried: true,
    }
}
