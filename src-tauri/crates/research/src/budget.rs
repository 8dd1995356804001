//! The arithmetic of the walls. The gate asks it before every call.

use sourcier_gate::Refusal;
use sourcier_types::run::{Call, CallKind, Limits, Scope, Spent, TaskCard, Usage, Wall};

pub struct Budget<'a> {
    pub limits: &'a Limits,
    pub usage: &'a Usage,
    /// The dollars that research must leave for writing and checking.
    pub reserve: f64,
}

impl Budget<'_> {
    /// Whether one more search, extraction, step or writing call may be counted.
    pub fn refuses_count(&self, kind: CallKind, task: Option<&TaskCard>) -> Option<Refusal> {
        let Self { limits, usage, .. } = self;
        if kind.is_writing() {
            return (usage.writing_calls >= limits.writing_calls).then_some(Refusal::Allowance);
        }
        let share_used = task.is_some_and(|task| match kind {
            CallKind::Search => task.searches >= limits.searches_per_task,
            CallKind::Extract => task.extractions >= limits.extractions_per_task,
            _ => false,
        });
        // Reading the analyst's own files is no outside call. Only the task's own share bounds it.
        let is_outside = task.is_none_or(|task| task.reads == Scope::Web);
        let calls_used = kind.is_retrieval() && is_outside && usage.searches + usage.extractions >= limits.calls;
        // With no step left nothing that a task fetched could be read, so its fetching stops too.
        let steps_used = usage.steps >= limits.steps && (task.is_some() || !kind.is_retrieval());
        match () {
            () if share_used => Some(Refusal::Allowance),
            () if calls_used => Some(Refusal::Wall(Wall::Calls)),
            () if steps_used => Some(Refusal::Wall(Wall::Steps)),
            () => None,
        }
    }

    /// Whether a call that can cost up to `most` could take the run past its time, tokens or money.
    pub fn refuses_cost(&self, kind: CallKind, most: Spent) -> Option<Refusal> {
        let Self { limits, usage, reserve } = self;
        let dollars = [usage.dollars, most.dollars].into_iter().flatten().sum::<f64>();
        if kind.is_writing() {
            return limits.dollars.is_some_and(|cap| dollars > cap).then_some(Refusal::Allowance);
        }
        let tokens = usage
            .input_tokens
            .saturating_add(usage.output_tokens)
            .saturating_add(most.input_tokens + most.output_tokens);
        let wall = match () {
            () if usage.seconds >= f64::from(limits.seconds) => Wall::Clock,
            () if limits.tokens.is_some_and(|cap| tokens > cap) => Wall::Tokens,
            () if limits.dollars.is_some_and(|cap| dollars > cap - reserve) => Wall::Money,
            () => return None,
        };
        Some(Refusal::Wall(wall))
    }
}

pub fn nothing_used() -> Usage {
    Usage { dollars: Some(0.0), ..Usage::default() }
}

pub fn count(usage: &mut Usage, kind: CallKind) {
    *match kind {
        CallKind::Search => &mut usage.searches,
        CallKind::Extract => &mut usage.extractions,
        CallKind::Plan | CallKind::Read | CallKind::Review => &mut usage.steps,
        CallKind::Write | CallKind::Judge | CallKind::Repair => &mut usage.writing_calls,
    } += 1;
}

pub fn add(usage: &mut Usage, &Call { kind, spent, .. }: &Call) {
    usage.model_calls += u32::from(!kind.is_retrieval());
    usage.input_tokens = usage.input_tokens.saturating_add(spent.input_tokens);
    usage.output_tokens = usage.output_tokens.saturating_add(spent.output_tokens);
    usage.credits += spent.credits;
    usage.dollars = usage.dollars.zip(spent.dollars).map(|(so_far, more)| so_far + more);
}

/// Adds what is known of two worst cases.
pub fn sum(one: Spent, other: Spent) -> Spent {
    Spent {
        input_tokens: one.input_tokens + other.input_tokens,
        output_tokens: one.output_tokens + other.output_tokens,
        credits: one.credits + other.credits,
        dollars: Some(one.dollars.unwrap_or(0.0) + other.dollars.unwrap_or(0.0)),
    }
}
