use std::{cell::RefCell, collections::HashMap, sync::Arc};

use sourcier_types::{
    Result,
    source::{Source, SourceStore},
};

use crate::card::Card;

/// One run's sources in the history, each read from it once.
pub struct RunSources<'a> {
    card: &'a Card,
    known: RefCell<HashMap<String, Arc<Source>>>,
}

impl<'a> RunSources<'a> {
    pub fn new(card: &'a Card) -> Self {
        Self { card, known: RefCell::default() }
    }
}

impl SourceStore for RunSources<'_> {
    fn keep(&self, source: &Arc<Source>) -> Result<()> {
        if !self.known.borrow().contains_key(&source.info.id) {
            self.card.store.add_source(&self.card.id, source)?;
            self.known.borrow_mut().insert(source.info.id.clone(), source.clone());
        }
        Ok(())
    }

    fn source(&self, id: &str) -> Result<Arc<Source>> {
        let known = self.known.borrow().get(id).cloned();
        let source = known.map_or_else(|| self.card.store.source(&self.card.id, id), Ok)?;
        self.known.borrow_mut().insert(id.to_owned(), source.clone());
        Ok(source)
    }
}
