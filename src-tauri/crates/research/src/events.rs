//! What happens in a run, and the one fold that turns it into the card, for a live run and a reopened one alike.

use serde::{Deserialize, Serialize};
use sourcier_types::{
    Failure,
    run::{
        CallKind, Disclosure, Notice, Page, Pending, Phase, Plan, Progress, Reflection, Task, TaskCard, TaskId,
        TaskStatus,
    },
    stored, stored_as_is,
};

/// A resumed run emits its earlier events again. Each is kept once, by its key.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    Reached {
        phase: Phase,
    },
    Asked {
        turn: u32,
        #[serde(with = "stored")]
        pending: Pending,
        #[serde(default, with = "stored")]
        new_recipients: Vec<Disclosure>,
    },
    Answered {
        turn: u32,
    },
    Approved {
        #[serde(with = "stored")]
        plan: Plan,
    },
    TaskAdded {
        #[serde(with = "stored")]
        added: Task,
    },
    Task {
        task: TaskId,
        change: TaskChange,
    },
    Noticed {
        #[serde(with = "stored")]
        notice: Notice,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TaskChange {
    Started,
    Charged {
        call: CallKind,
        place: String,
    },
    Searched {
        query: String,
    },
    Opened {
        #[serde(with = "stored")]
        page: Page,
    },
    Reflected {
        #[serde(with = "stored")]
        reflection: Reflection,
    },
    Ended {
        status: TaskStatus,
        finding: Option<String>,
        #[serde(with = "stored")]
        failure: Option<Failure>,
    },
}

stored_as_is!(Event);

impl Event {
    /// Which event of its run this is, whatever it carries.
    pub(crate) fn key(&self, progress: &Progress) -> String {
        match self {
            Self::Reached { phase } => format!("reached/{}", serde_json::json!(phase).as_str().unwrap_or_default()),
            Self::Asked { turn, .. } => format!("asked/{turn}"),
            Self::Answered { turn } => format!("answered/{turn}"),
            Self::Approved { .. } => "approved".to_owned(),
            Self::TaskAdded { added } => format!("task/{}/added", added.id),
            Self::Task { task, change } => format!("task/{task}/{}", change.key()),
            Self::Noticed { notice } => {
                let earlier = progress.notices.iter().position(|known| tell_the_same(known, notice));
                format!("noticed/{}", earlier.unwrap_or(progress.notices.len()))
            }
        }
    }

    pub(crate) fn apply(self, progress: &mut Progress) {
        match self {
            Self::Reached { phase } => progress.phase = phase,
            Self::Asked { pending, new_recipients, .. } => {
                (progress.pending, progress.new_recipients) = (Some(pending), new_recipients)
            }
            Self::Answered { .. } => (progress.pending, progress.new_recipients) = Default::default(),
            Self::Approved { plan } => {
                progress.brief = Some(plan.brief);
                progress.tasks = plan.tasks.into_iter().map(|task| card_of(task, false)).collect();
            }
            Self::TaskAdded { added } => progress.tasks.push(card_of(added, true)),
            Self::Task { task, change } => {
                if let Some(card) = progress.tasks.iter_mut().find(|card| card.id == task) {
                    change.apply(card);
                }
            }
            Self::Noticed { notice } => progress.notices.push(notice),
        }
    }
}

/// A service's failure is told once, however many calls met it.
fn tell_the_same(one: &Notice, other: &Notice) -> bool {
    match (one, other) {
        (Notice::ProviderFailed { failure: one }, Notice::ProviderFailed { failure: other }) => {
            one.service == other.service
        }
        _ => one == other,
    }
}

fn card_of(task: Task, added: bool) -> TaskCard {
    TaskCard {
        id: task.id,
        title: task.title,
        status: TaskStatus::Pending,
        reads: task.reads,
        after: task.after,
        added,
        searches: 0,
        extractions: 0,
        queries: Vec::new(),
        pages: Vec::new(),
        reflections: Vec::new(),
        finding: None,
        failure: None,
    }
}

impl TaskChange {
    fn key(&self) -> String {
        match self {
            Self::Started => "started".to_owned(),
            Self::Charged { place, .. } => format!("charged/{place}"),
            Self::Searched { query } => format!("searched/{query}"),
            Self::Opened { page } => format!("opened/{}", page.url),
            Self::Reflected { reflection } => format!("reflected/{}", reflection.round),
            Self::Ended { .. } => "ended".to_owned(),
        }
    }

    fn apply(self, card: &mut TaskCard) {
        match self {
            Self::Started => card.status = TaskStatus::InProgress,
            Self::Charged { call: CallKind::Search, .. } => card.searches += 1,
            Self::Charged { .. } => card.extractions += 1,
            Self::Searched { query } => card.queries.push(query),
            Self::Opened { page } => card.pages.push(page),
            Self::Reflected { reflection } => card.reflections.push(reflection),
            Self::Ended { status, finding, failure } => {
                (card.status, card.finding, card.failure) = (status, finding, failure);
            }
        }
    }
}
