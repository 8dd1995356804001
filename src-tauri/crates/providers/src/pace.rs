//! Keeps to a service's rate rule across every run of this process.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex},
};

use sourcier_types::{Failure, Result, Unpoisoned, registry::Pace};
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::{Instant, sleep_until},
};

pub struct Pacer {
    rule: Pace,
    in_flight: Semaphore,
    starts: tokio::sync::Mutex<VecDeque<Instant>>,
}

impl Pacer {
    /// The one pacer of `endpoint`, whoever asks for it.
    pub fn of(endpoint: &str, rule: Pace) -> Arc<Self> {
        static PACERS: Mutex<BTreeMap<String, Arc<Pacer>>> = Mutex::new(BTreeMap::new());
        let new = || Arc::new(Self { in_flight: Semaphore::new(rule.at_once), starts: Default::default(), rule });
        PACERS.locked().entry(endpoint.to_owned()).or_insert_with(new).clone()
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
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn a_request_past_the_rule_waits_for_the_period_whoever_makes_it() {
        let period = Duration::from_millis(200);
        let started = Instant::now();
        for _ in 0..5 {
            let pace = Pacer::of("paced", Pace { at_once: 1, requests: 2, period });
            drop(pace.turn().await.unwrap());
        }
        assert!(started.elapsed() >= period * 2);
    }
}
