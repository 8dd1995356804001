//! New runs that come from a finished one: a re-run, a revision, a follow-up, a translation.

use sourcier_research::{Card, Event, Spec, Start, TaskChange, edited_tasks, keys};
use sourcier_types::{
    Result,
    addresses::canonical_url,
    failure,
    history::Watch,
    report::Report,
    run::{Mode, Origin, Plan, Request, Run, RunSummary, Scope, Sequel, Status, Task, TaskId},
    stored::Entry,
};

use super::Engine;

impl Engine {
    pub fn sequel(&self, id: &str, sequel: &Sequel) -> Result<Run> {
        let parent = self.card(id)?;
        let asked =
            |question: &str| Request { question: question.to_owned(), approved: true, ..parent.spec.request.clone() };
        match sequel {
            Sequel::Rerun { approved } => self.rerun(&parent, *approved, None),
            Sequel::RedoTask { task } => self.revise(&parent, vec![*task], None, None),
            Sequel::AddTask { title } => self.revise(&parent, Vec::new(), Some(title), None),
            Sequel::BanSource { url } => self.revise(&parent, Vec::new(), None, Some(canonical_url(url))),
            Sequel::FollowUp { question } => {
                let spec =
                    self.terms(Request { mode: Mode::Quick, language: None, ..asked(question) }, Start::FollowUp)?;
                self.report_to_build_on(&parent)?;
                self.launch_child(&parent, spec, Origin::FollowUp, None, Vec::new(), &[])
            }
            Sequel::Translate { language } => {
                let request = Request {
                    language: Some(language.clone()),
                    no_model: false,
                    mode: Mode::Deep,
                    ..asked(&parent.spec.request.question)
                };
                let mut spec = self.terms(request, Start::Translation)?;
                if !spec.uses_model {
                    return Err(failure!(NoModel, translation_needs_model));
                }
                spec.request.mode = parent.spec.request.mode;
                self.launch_child(
                    &parent,
                    spec,
                    Origin::Translation,
                    Some(self.report_to_build_on(&parent)?),
                    Vec::new(),
                    &[],
                )
            }
        }
    }

    /// A run that never had a plan approved is asked anew.
    pub(super) fn rerun(&self, parent: &Card, approved: bool, watch: Option<&Watch>) -> Result<Run> {
        let RunSummary { status, origin, parent: original, .. } = parent.state().summary.clone();
        if let (Origin::Translation, Some(original)) = (origin, original) {
            return self.rerun(&self.card(&original)?, approved, watch);
        }
        if origin == Origin::FollowUp {
            return Err(failure!(InvalidInput, follow_up_has_no_plan));
        }
        let mut spec = self.terms_like(parent, approved)?;
        if let Some(plan) = parent.approved_plan()? {
            // Tasks that a model added are no part of the plan, and it will add them again if they are still needed.
            spec.start = Start::Rerun { plan: Plan { tasks: edited_tasks(plan.tasks, &spec.scopes())?, ..plan } };
        }
        if let Some(watch) = watch {
            (spec.watched, spec.limits.dollars) = (true, watch.dollars.or(spec.limits.dollars));
        }
        let report = self.store.report(&parent.id)?.filter(|_| status == Status::Done).map(|report| report.standing());
        self.launch_child(parent, spec, Origin::Rerun, report, Vec::new(), &[])
    }

    /// Researches again the `redone` tasks, those that rest on a banned source, and those that build on any of them.
    fn revise(
        &self,
        parent: &Card,
        mut redone: Vec<TaskId>,
        added: Option<&String>,
        banned: Option<String>,
    ) -> Result<Run> {
        let report = self.report_to_build_on(parent)?;
        let mut spec = self.terms_like(parent, true)?;
        let can_revise = parent.spec.start.searches();
        let mut plan =
            parent.approved_plan()?.filter(|_| can_revise).ok_or_else(|| failure!(InvalidInput, revise_the_parent))?;
        plan.tasks.extend(parent.added_tasks()?);
        if let Some(unknown) = redone.iter().find(|&&id| plan.tasks.iter().all(|task| task.id != id)) {
            return Err(failure!(InvalidInput, no_task, run = parent.id, task = unknown));
        }
        if let Some(title) = added {
            let id = plan.tasks.iter().map(|task| task.id).max().unwrap_or(0).saturating_add(1);
            plan.tasks.extend(edited_tasks(vec![Task::new(id, title, Scope::Web)], &spec.scopes())?);
            redone.push(id);
        }
        let outcome_of = |task: &Task| parent.entry(&keys::outcomes().child(task.id));
        if let Some(banned) = banned {
            let sources = self.store.source_infos(&parent.id)?;
            let is_banned =
                |id: &String| sources.iter().any(|source| source.id == *id && canonical_url(&source.url) == banned);
            for task in &plan.tasks {
                let notes = outcome_of(task)?.map(|outcome| outcome.notes).unwrap_or_default();
                redone.extend(
                    notes
                        .iter()
                        .flat_map(|note| &note.citations)
                        .any(|citation| is_banned(&citation.source))
                        .then_some(task.id),
                );
            }
            if redone.is_empty() {
                return Err(failure!(InvalidInput, source_not_used));
            }
            spec.banned_sources.push(banned);
        }
        while let Some(task) =
            plan.tasks.iter().find(|task| !redone.contains(&task.id) && task.after.iter().any(|id| redone.contains(id)))
        {
            redone.push(task.id);
        }

        let mut entries = Vec::new();
        for task in plan.tasks.iter().filter(|task| !redone.contains(&task.id)) {
            entries
                .extend(outcome_of(task)?.map(|outcome| keys::outcomes().child(task.id).with(&outcome)).transpose()?);
        }
        let is_inherited = |event: &Event| match event {
            Event::Task { task, change } => !redone.contains(task) && !matches!(change, TaskChange::Charged { .. }),
            _ => false,
        };
        let inherited = self.store.events(&parent.id)?.into_iter().filter(is_inherited);
        let events: Vec<Event> = [Event::Approved { plan: plan.clone() }].into_iter().chain(inherited).collect();
        spec.start = Start::Revision { plan, redone };
        self.launch_child(parent, spec, Origin::Revision, Some(report), entries, &events)
    }

    /// Today's limits and lists, but only the providers that the analyst approved for this question.
    fn terms_like(&self, parent: &Card, approved: bool) -> Result<Spec> {
        let asked = &parent.spec.request;
        let providers = Some(parent.spec.providers.clone());
        let no_model = asked.no_model || (approved && !parent.spec.uses_model);
        self.terms(Request { approved, providers, no_model, ..asked.clone() }, Start::Question)
    }

    fn launch_child(
        &self,
        parent: &Card,
        mut spec: Spec,
        origin: Origin,
        report: Option<Report>,
        mut entries: Vec<Entry>,
        events: &[Event],
    ) -> Result<Run> {
        spec.banned_sources.extend_from_slice(&parent.spec.banned_sources);
        entries.extend(report.map(|report| keys::parent_report().with(&report)).transpose()?);
        entries
            .extend(parent.entry(&keys::recipients())?.map(|approved| keys::recipients().with(&approved)).transpose()?);
        entries.push(keys::written_from_files().with(&super::sharing::written_from_files(parent)?)?);
        let summary = parent.state().summary.clone();
        self.launch(&spec, origin, Some(&summary), entries, events)
    }

    fn report_to_build_on(&self, parent: &Card) -> Result<Report> {
        Ok(self.finished_report(&parent.id)?.standing())
    }
}
