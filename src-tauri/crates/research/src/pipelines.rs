//! The path of each kind of run.

use sourcier_checking::{Checker, Subject};
use sourcier_evidence::changes::{self, Side};
use sourcier_gate::Stop;
use sourcier_types::{
    Failure, Result,
    comparison::Comparison,
    failure,
    report::Report,
    run::{Brief, Notice, Phase, Plan, Task, TaskId},
    source::SourceStore,
};

use crate::{
    card::Card,
    consent::Consent,
    halt::Halt,
    keys,
    planning::Planner,
    spec::Start,
    tasks::{Aim, Researcher, Worked},
    writing::{Accountant, Kept, Writer, notes, translation},
};

pub struct Steps<'a> {
    pub card: &'a Card,
    pub sources: &'a dyn SourceStore,
    pub planner: Planner<'a>,
    pub consent: Consent<'a>,
    pub researcher: Researcher<'a>,
    pub writer: Writer<'a>,
    pub checker: Checker<'a>,
    pub accountant: Accountant<'a>,
}

impl Steps<'_> {
    pub async fn follow_pipeline(&self) -> Result<Report, Halt> {
        let parent = self.card.entry(&keys::parent_report())?;
        let built_on = || parent.as_ref().ok_or_else(|| Failure::internal("A sequel lacks its parent's report."));
        self.planner.reserve_for_writing().await?;
        let report = match &self.card.spec.start {
            Start::Question => self.research(None, None).await?,
            Start::Rerun { plan } => self.research(Some(plan), parent.as_ref()).await?,
            Start::Revision { plan, redone } => self.revision(plan, redone, built_on()?).await?,
            Start::FollowUp => self.follow_up().await?,
            Start::Translation => self.translation(built_on()?).await?,
        };
        self.card.store.save_report(&self.card.id, &report)?;
        if report.claims().next().is_none() {
            return Err(Halt::NoReport(failure!(
                NothingConfirmed,
                nothing_confirmed,
                count = report.unconfirmed.len()
            )));
        }
        Ok(report)
    }

    /// plan -> approve -> tasks -> review -> write -> check, and for a re-run -> compare
    async fn research(&self, old_plan: Option<&Plan>, old: Option<&Report>) -> Result<Report, Halt> {
        let plan = self.planner.approved_plan(old_plan, &self.consent).await?;
        self.consent.require(&plan).await?;
        let worked = self.researcher.research(&plan, Aim::Thorough).await?;
        let (mut report, ()) = tokio::try_join!(
            self.write_and_check(&plan.brief, &worked, Kept::default()),
            self.researcher.read_again(old)
        )?;
        if let Some(old) = old {
            keep_strikes(&mut report, old);
            report.comparison = self.compare(old, &report)?;
        }
        Ok(self.accountant.account_for(report)?)
    }

    /// the redone tasks -> write their sections and the summary -> check
    async fn revision(&self, plan: &Plan, redone: &[TaskId], parent: &Report) -> Result<Report, Halt> {
        self.consent.require(plan).await?;
        let worked = self.researcher.research(plan, Aim::AsPlanned).await?;
        let kept = Kept::of(parent, redone, &self.card.spec.rules());
        let mut report = self.write_and_check(&plan.brief, &worked, kept).await?;
        keep_strikes(&mut report, parent);
        Ok(self.accountant.account_for(report)?)
    }

    /// read the stored sources -> write -> check
    async fn follow_up(&self) -> Result<Report, Halt> {
        let plan = self.planner.follow_up()?;
        self.consent.require(&plan).await?;
        let worked = self.researcher.research(&plan, Aim::StoredSources).await?;
        let report = self.write_and_check(&plan.brief, &worked, Kept::default()).await?;
        Ok(self.accountant.account_for(report)?)
    }

    /// translate -> check each sentence against the same passages
    async fn translation(&self, original: &Report) -> Result<Report, Halt> {
        let language = self.card.spec.request.language.as_deref().unwrap_or("en");
        self.consent.require(&Plan::default()).await?;
        self.card.reach(Phase::Writing)?;
        let (mut report, wordings) = translation::translate(&self.checker, original, language).await?;
        self.card.reach(Phase::Checking)?;
        self.checker.check_reworded(&mut report, wordings, self.sources).await?;
        sourcier_checking::complete_summary(&mut report);
        Ok(self.accountant.add_notices(report))
    }

    async fn write_and_check(&self, brief: &Brief, found: &[Worked], kept: Kept) -> Result<Report, Stop> {
        self.card.reach(Phase::Writing)?;
        let tasks: Vec<Task> = found.iter().map(|worked| worked.task.clone()).collect();
        let (subject, mut report) = (Subject { tasks: &tasks, sources: self.sources }, self.writer.blank_report(brief));
        if self.writer.model.is_none() {
            let quotes = notes::evidence_brief(&report, found);
            self.checker.check_quotes(&mut report, quotes, subject).await?;
            return Ok(report);
        }

        let draft = self.writer.judged_as_written(&report, brief, found, &kept, &self.checker, subject).await?;
        let mut has_grown = !kept.sections.is_empty() && !draft.sections.is_empty();
        report.details = kept.sections;
        self.checker.check(&mut report, draft, subject).await?;

        // The checks can empty a section. The task's notes then stand in for it, and are checked in their turn.
        if let Some(stand_ins) = notes::for_bare_tasks(&report, found) {
            self.card.notice(Notice::WriterUnavailable)?;
            self.checker.check(&mut report, stand_ins, subject).await?;
            has_grown = true;
        }
        if has_grown {
            report.details.sort_by_key(|section| notes::place_of(&section.tasks, found));
        }
        sourcier_checking::complete_summary(&mut report);
        Ok(report)
    }

    /// `None` if the parent was deleted meanwhile, and its sources with it.
    fn compare(&self, old: &Report, new: &Report) -> Result<Option<Comparison>> {
        self.card.reach(Phase::Comparing)?;
        let parent = self.card.state().summary.parent.clone().unwrap_or_default();
        let (old_sources, new_sources) = (self.card.store.sources(&parent)?, self.card.store.sources(&self.card.id)?);
        let (old, new) = (Side { report: old, sources: &old_sources }, Side { report: new, sources: &new_sources });
        Ok((!old_sources.is_empty()).then(|| changes::compare(old, new)))
    }
}

/// What the analyst struck stays struck when it comes back in the same words.
fn keep_strikes(report: &mut Report, parent: &Report) {
    let struck = |text: &str| parent.unconfirmed.iter().any(|claim| claim.struck && claim.text == text);
    report.sentences_mut().for_each(|sentence| sentence.struck = struck(&sentence.text));
}
