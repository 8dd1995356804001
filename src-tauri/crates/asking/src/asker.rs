//! Asks a model for one typed decision, through the gate, and asks again a bounded number of times if the answer
//! cannot be used. What is journalled is the decision with its ids already resolved, so it needs no map to be replayed.

use std::{cell::RefCell, collections::HashMap};

use serde_json::Value;
use sourcier_gate::{Answered, Gate, Missed, Outgoing, Stop};
use sourcier_models::{Model, Prompt, estimate_tokens};
use sourcier_types::{
    Cause, Failure, Message, Result, message,
    run::{CallKind, Spent, TaskId},
    stored::{Key, Stored},
};

use crate::form::Form;

/// The chat template, and the line that a second attempt adds.
const OVERHEAD_TOKENS: u32 = 120;
/// A prompt is made again, smaller, when the server finds it too long. This bounds that.
const MOST_OVERFLOWS: u32 = 2;

pub struct Asker<'a> {
    pub gate: &'a Gate<'a>,
    /// Models that are asked no more, and why.
    silent: RefCell<HashMap<*const Model, Failure>>,
}

pub struct Step<'a, T> {
    /// An answer that was turned down is journalled as the objection to it.
    pub key: Key<Result<T, String>>,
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

impl<'a> Asker<'a> {
    pub fn new(gate: &'a Gate<'a>) -> Self {
        Self { gate, silent: RefCell::default() }
    }

    /// Each later step of this model fails so, at once.
    pub fn give_up_on(&self, model: &Model, failure: Failure) {
        self.silent.borrow_mut().insert(std::ptr::from_ref(model), failure);
    }

    /// `accept` says in words why it turns an answer down, and the model is told.
    pub async fn ask<K, T: Stored>(
        &self,
        step: Step<'_, T>,
        compose: impl Fn(&Attempt) -> (Prompt, K),
        accept: impl Fn(Answer<K>) -> Result<T, String>,
    ) -> Result<T, Stop> {
        self.ask_and_watch(step, compose, accept, None::<fn(&Value, &K)>).await
    }

    /// `on_part` sees the answer grow, beside what `compose` offered.
    pub async fn ask_and_watch<K, T: Stored>(
        &self,
        step: Step<'_, T>,
        compose: impl Fn(&Attempt) -> (Prompt, K),
        accept: impl Fn(Answer<K>) -> Result<T, String>,
        on_part: Option<impl Fn(&Value, &K)>,
    ) -> Result<T, Stop> {
        let (mut unusable, mut overflows, mut objection) = (0, 0, String::new());
        while unusable < step.attempts {
            let key = match unusable + overflows {
                0 => Key::new(step.key.text()),
                again => step.key.child(format!("again/{again}")),
            };
            let outcome = match self.gate.answer(&key)? {
                Some(journalled) => journalled.map_err(Stop::Failed),
                None => {
                    if let Some(failure) = self.silent.borrow().get(&std::ptr::from_ref(step.model)) {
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
                    let call = outgoing(&step, &prompt);
                    let make = async || {
                        let on_part = on_part.as_ref().map(|on_part| |so_far: &Value| on_part(so_far, &offered));
                        let (completion, broken) = step.model.complete_or_break(&prompt, on_part).await;
                        let unreported = broken.as_ref().map(|broken| worst_case(step.model, &prompt, broken.tokens));
                        let completion = completion.map_err(|failure| Missed { failure, spent: unreported })?;
                        let cut_short = completion.cut_short;
                        let decision = match &completion.answer {
                            Some(value) => {
                                accept(Answer { value, cut_short, is_last_attempt: is_last, offered: &offered })
                            }
                            None => Err("it held no JSON object".to_owned()),
                        };
                        Ok(Answered {
                            value: decision,
                            spent: unreported.unwrap_or(completion.spent),
                            fault: broken.map(|broken| broken.failure),
                        })
                    };
                    self.gate.call(&key, call, make).await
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
        let message =
            message!(no_usable_answer, model = step.model.name(), tries = unusable, why = Message::outside(objection));
        Err(Stop::Failed(Failure::worded(Cause::BadAnswer, message).of_service(step.model.service())))
    }
}

/// A prompt that does not fit is never sent, since some servers would cut it without a word.
fn fit(prompt: &Prompt, room: u32, model: &Model) -> Result<(), Stop> {
    let needed = tokens_of(prompt) + prompt.max_tokens;
    if needed <= room {
        return Ok(());
    }
    let message = message!(step_over_window, needed, room);
    Err(Stop::Failed(Failure::worded(Cause::ContextOverflow, message).of_service(model.service())))
}

fn outgoing<T>(step: &Step<T>, prompt: &Prompt) -> Outgoing {
    let most = worst_case(step.model, prompt, 0);
    Outgoing {
        counts_as: step.key.text().to_owned(),
        task: step.task,
        kind: step.kind,
        service: step.model.service(),
        sent: prompt.user.clone(),
        most,
        sending: Spent { output_tokens: 0, dollars: step.model.price_of(most.input_tokens, 0), ..most },
        retried: true,
    }
}

/// A server that ignores the cap on its answer can send more than was allowed for: `received` tokens.
fn worst_case(model: &Model, prompt: &Prompt, received: u32) -> Spent {
    let input_tokens = tokens_of(prompt) + estimate_tokens(&prompt.schema.to_string());
    let output_tokens = model.most_output(prompt.max_tokens).max(received);
    Spent { input_tokens, output_tokens, credits: 0.0, dollars: model.price_of(input_tokens, output_tokens) }
}
