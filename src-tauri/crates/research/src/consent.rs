//! An approval names its recipients, and a new recipient needs a new approval.

use sourcier_types::{
    Cause, Result,
    addresses::addresses_in,
    run::{Disclosed, Disclosure, Origin, Pending, Plan, Scope},
    settings::Settings,
    sites::site_of,
    source::SourceKind,
};

use crate::{
    card::Card,
    events::Event,
    halt::Halt,
    keys,
    planning::estimate,
    services::{Roles, Services},
    spec::Spec,
};

pub(crate) struct Consent<'a> {
    pub card: &'a Card,
    pub services: &'a Services,
}

impl Consent<'_> {
    /// Lets the run go on if all who would receive anything were approved. Otherwise it waits for the analyst.
    pub async fn require(&self, plan: &Plan) -> Result<(), Halt> {
        let (card, recipients) = (self.card, self.recipients().await?);
        let mut new_recipients = unapproved(card, &recipients)?;
        if !new_recipients.is_empty() && self.mends_an_address(&new_recipients)? {
            new_recipients.clear();
        }
        if new_recipients.is_empty() {
            // What was approved by name alone is now known by its address, and as local or not.
            return Ok(card.put(&keys::recipients(), &approved_with(card, &recipients)?)?);
        }
        card.emit(Event::Asked { turn: card.turn()?, pending: self.offer(plan.clone(), recipients), new_recipients })?;
        Err(Halt::Waiting)
    }

    /// Puts a plan before the analyst.
    pub async fn ask(&self, plan: Plan) -> Result<Pending> {
        // This is also how a model's price becomes known.
        self.ask_servers().await;
        Ok(self.offer(plan, self.recipients().await?))
    }

    /// For a plan that needs no approval, whose recipients are those of the day.
    pub async fn presume(&self) -> Result<()> {
        let recipients = self.recipients().await?;
        self.card.put(&keys::recipients(), &approved_with(self.card, &recipients)?)
    }

    /// A question with no files that came approved is not asked about again because the address of a provider that it
    /// never reached was put right.
    fn mends_an_address(&self, new_recipients: &[Disclosure]) -> Result<bool> {
        let (card, request) = (self.card, &self.card.spec.request);
        if !request.approved || !request.paths.is_empty() || card.state().summary.origin != Origin::Asked {
            return Ok(false);
        }
        let mut reached = card.store.calls(&card.id)?;
        reached.retain(|call| {
            call.failure.as_ref().is_none_or(|failure| !matches!(failure.code, Cause::Unreachable | Cause::Stopped))
        });
        let was_never_reached = |new: &Disclosure| {
            new.receives.contains(&Disclosed::Queries) && reached.iter().all(|call| call.service != new.service)
        };
        Ok(new_recipients.iter().all(was_never_reached))
    }

    fn offer(&self, plan: Plan, disclosures: Vec<Disclosure>) -> Pending {
        let spec = &self.card.spec;
        Pending::Approval { estimate: estimate(spec, self.services, &plan), plan, disclosures, scopes: spec.scopes() }
    }

    async fn recipients(&self) -> Result<Vec<Disclosure>> {
        let scopes = scopes_of(self.card)?;
        if scopes.contains(&Scope::Files) {
            self.ask_servers().await;
        }
        Ok(recipients(&self.card.spec, &scopes, self.services.models.as_ref(), &self.services.settings))
    }

    /// Whether a model is local is known for sure only by asking. A server that is down is met by the step that needs it.
    async fn ask_servers(&self) {
        for model in self.services.each_model() {
            let _ = model.capacity().await;
        }
    }
}

/// Who would receive what, if a run of these terms read text of these scopes. Nothing is sent to find that out.
pub fn recipients(spec: &Spec, scopes: &[Scope], models: Option<&Roles>, settings: &Settings) -> Vec<Disclosure> {
    let mut all: Vec<Disclosure> = Vec::new();
    let texts = scopes.iter().map(|scope| if *scope == Scope::Web { Disclosed::WebText } else { Disclosed::FileText });
    for model in models.into_iter().flat_map(Roles::all) {
        let receives = [Disclosed::Question].into_iter().chain(texts.clone()).collect();
        let recipient =
            Disclosure { service: model.service(), address: model.address(), local: model.is_local(), receives };
        if !all.contains(&recipient) {
            all.push(recipient);
        }
    }
    // A search provider on this computer, such as SearXNG, still passes the queries on.
    for &name in &spec.providers {
        let (service, receives) = (name.label().to_owned(), name.terms().receives.to_vec());
        let address = settings.provider(name).map(|provider| origin_of(&provider.url));
        all.push(Disclosure { service, address, local: false, receives });
    }
    for address in addresses_in(&spec.request.question).into_iter().filter(|_| spec.start.searches()) {
        all.push(Disclosure {
            service: site_of(&address),
            address: None,
            local: false,
            receives: vec![Disclosed::Addresses],
        });
    }
    all
}

/// What a run's models would be shown. One that searches nothing has only the sources that it inherited.
pub fn scopes_of(card: &Card) -> Result<Vec<Scope>> {
    if card.spec.start.searches() {
        return Ok(card.spec.scopes());
    }
    let sources = card.store.source_infos(&card.id)?;
    let has =
        |scope: &Scope| sources.iter().any(|source| (source.kind == SourceKind::OwnFile) == (*scope == Scope::Files));
    Ok([Scope::Web, Scope::Files].into_iter().filter(has).collect())
}

/// A site that the question itself names has no address that a setting could change, and needs no approval of its own.
pub fn unapproved(card: &Card, recipients: &[Disclosure]) -> Result<Vec<Disclosure>> {
    let approved = card.entry(&keys::recipients())?.unwrap_or_default();
    let is_new = |now: &&Disclosure| now.address.is_some() && !approved.iter().any(|earlier| covers(earlier, now));
    Ok(recipients.iter().filter(is_new).cloned().collect())
}

/// The run's approved recipients, with these among them.
pub fn approved_with(card: &Card, recipients: &[Disclosure]) -> Result<Vec<Disclosure>> {
    let mut approved = card.entry(&keys::recipients())?.unwrap_or_default();
    approved.retain(|earlier| {
        !recipients.iter().any(|now| is_same(earlier, now) && (sees_files(now) || !sees_files(earlier)))
    });
    approved.extend(
        recipients
            .iter()
            .filter(|now| !approved.iter().any(|earlier| covers(earlier, now)))
            .cloned()
            .collect::<Vec<_>>(),
    );
    Ok(approved)
}

/// One server can run some models itself and pass others on, so files that were approved to stay here must stay here.
fn covers(approved: &Disclosure, now: &Disclosure) -> bool {
    is_same(approved, now) && (!sees_files(now) || (sees_files(approved) && (now.local || !approved.local)))
}

/// History format 1 stored names, and no addresses.
pub fn is_same(approved: &Disclosure, now: &Disclosure) -> bool {
    if approved.address.is_some() { approved.address == now.address } else { approved.service == now.service }
}

fn sees_files(recipient: &Disclosure) -> bool {
    recipient.receives.contains(&Disclosed::FileText)
}

/// An address with a placeholder in its host is no URL yet, and stays whole.
fn origin_of(address: &str) -> String {
    url::Url::parse(address).map_or_else(|_| address.to_owned(), |url| url.origin().ascii_serialization())
}
