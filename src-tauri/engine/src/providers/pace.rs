//! Keeps to a service's rate rule across every run of this process.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::{Instant, sleep_until},
};

use crate::{Failure, Result, Unpoisoned};

pub struct Rule {
    pub at_once: usize,
    /// How many requests may start in any one `period`.
    pub requests: usize,
    pub period: Duration,
}

pub struct Pace {
    rule: Rule,
    in_flight: Semaphore,
    starts: tokio::sync::Mutex<VecDeque<Instant>>,
}

impl Pace {
    /// The one pace of `endpoint`, whoever asks for it.
    pub fn of(endpoint: &str, rule: Rule) -> Arc<Self> {
        static PACES: Mutex<BTreeMap<String, Arc<Pace>>> = Mutex::new(BTreeMap::new());
        let new = || Arc::new(Self { in_flight: Semaphore::new(rule.at_once), starts: Default::default(), rule });
        PACES.locked().entry(endpoint.to_owned()).or_insert_with(new).clone()
    }

    /// Waits until a request may start. Hold the permit until its reply is read. A cancelled wait uses up nothing.
    pub async fn turn(&self) -> Result<SemaphorePermit<'_>> {
        let permit = self.in_flight.acquire().await.map_err(Failure::internal)?;
        let mut starts = self.starts.lock().await;
        if starts.len() >= self.rule.requests {
            sleep_until(starts[0] + self.rule.period).await;
            starts.pop_front();
        }
        starts.push_back(Instant::now());
        Ok(permit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_request_past_the_rule_waits_for_the_period_whoever_makes_it() {
        let period = Duration::from_millis(200);
        let started = Instant::now();
        for _ in 0..5 {
            let pace = Pace::of("paced", Rule { at_once: 1, requests: 2, period });
            drop(pace.turn().await.unwrap());
        }
        assert!(started.elapsed() >= period * 2);
    }
}
