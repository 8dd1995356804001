//! Our own page reader. It makes one attempt, and follows redirects itself so that every address on the way is checked.

mod address;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use reqwest::{Client, Response, header, redirect};
use sourcier_net::http::{CONNECT_TIMEOUT, Reply, USER_AGENT};
use sourcier_types::{Cause, Failure, Message, Result, Unpoisoned, failure, message, source::Document};
use texting_robots::Robot;
use tokio::{
    sync::{OnceCell, Semaphore},
    task::spawn_blocking,
    time::timeout,
};
use url::Url;

use super::{block_page, format::unsupported, limits, read_bytes};
use address::{Exemptions, Guard};

const ACCEPT: &str = "text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.8";
const ROBOTS_NAME: &str = "Sourcier";
const ROBOTS_TIME: Duration = Duration::from_secs(10);
const ROBOTS_KEPT: Duration = Duration::from_secs(3600);
/// For robots.txt and error pages.
const SMALL_BODY: usize = 1 << 20;

pub struct PageReader {
    exemptions: Exemptions,
    exempt_client: Client,
    guard: Arc<Guard>,
    guarded_client: Client,
    sites: Mutex<HashMap<String, Arc<Site>>>,
}

struct Site {
    turns: Semaphore,
    robots: OnceCell<Option<Robot>>,
    since: Instant,
}

impl PageReader {
    /// `provider_origins` are base URLs. They and `allowed_hosts` may be read even on a private network.
    pub fn new(provider_origins: Vec<String>, allowed_hosts: Vec<String>) -> Result<Self> {
        let builder = || {
            let builder = Client::builder().user_agent(USER_AGENT).redirect(redirect::Policy::none());
            builder.connect_timeout(CONNECT_TIMEOUT).read_timeout(limits::SILENCE)
        };
        let guard = Arc::new(Guard::default());
        Ok(Self {
            exemptions: Exemptions::new(&provider_origins, &allowed_hosts),
            exempt_client: builder().build().map_err(Failure::internal)?,
            guarded_client: builder().dns_resolver(guard.clone()).build().map_err(Failure::internal)?,
            guard,
            sites: Mutex::default(),
        })
    }

    /// `may_visit` is asked about the first address and about each redirect.
    pub async fn read(&self, url: &str, may_visit: &(dyn Fn(&Url) -> bool + Sync)) -> Result<Document> {
        let url = Url::parse(url.trim())
            .map_err(|error| failure!(InvalidInput, not_a_web_address, why = Message::outside(error)))?;
        let (url, reply) = timeout(limits::FETCHING_TIME, self.fetch(url, may_visit))
            .await
            .map_err(|_| failure!(TimedOut, page_too_slow, seconds = limits::FETCHING_TIME.as_secs()))??;
        spawn_blocking(move || interpret(&reply, &url)).await?
    }

    async fn fetch(&self, mut url: Url, may_visit: &(dyn Fn(&Url) -> bool + Sync)) -> Result<(Url, Reply)> {
        for _ in 0..=limits::REDIRECTS {
            let client = self.admit(&url, may_visit).await?;
            let site = self.site(&url);
            let _turn = site.turns.acquire().await.map_err(Failure::internal)?;
            // A robots.txt that cannot be had forbids nothing, and is asked for again with the next page.
            if let Ok(Some(robots)) = site.robots.get_or_try_init(|| self.robots(&url, may_visit)).await
                && !robots.allowed(&url[..url::Position::AfterQuery])
            {
                return Err(failure!(DisallowedByRobots, robots_forbid));
            }
            let response = client.get(url.clone()).header(header::ACCEPT, ACCEPT).send().await?;
            match redirection(&response, &url) {
                Some(next) => url = next,
                None => return Ok((url, download(response).await?)),
            }
        }
        Err(too_many_redirects())
    }

    /// The client that may request `url`, if any may.
    async fn admit(&self, url: &Url, may_visit: &(dyn Fn(&Url) -> bool + Sync)) -> Result<&Client> {
        if !matches!(url.scheme(), "http" | "https") {
            return Err(failure!(AddressNotAllowed, only_web_is_read));
        }
        if !may_visit(url) {
            let host = url.host_str().unwrap_or_default();
            return Err(failure!(AddressNotAllowed, banned_site, host));
        }
        if self.exemptions.cover(url) {
            return Ok(&self.exempt_client);
        }
        self.guard.admit(url).await?;
        Ok(&self.guarded_client)
    }

    fn site(&self, url: &Url) -> Arc<Site> {
        let mut sites = self.sites.locked();
        sites.retain(|_, site| site.since.elapsed() < ROBOTS_KEPT || Arc::strong_count(site) > 1);
        let site = sites.entry(url.origin().ascii_serialization()).or_insert_with(|| {
            let turns = Semaphore::new(limits::REQUESTS_PER_SITE);
            Arc::new(Site { turns, robots: OnceCell::new(), since: Instant::now() })
        });
        Arc::clone(site)
    }

    async fn robots(&self, page: &Url, may_visit: &(dyn Fn(&Url) -> bool + Sync)) -> Result<Option<Robot>> {
        let mut url = page.join("/robots.txt").map_err(Failure::internal)?;
        for _ in 0..=limits::REDIRECTS {
            let response = self.admit(&url, may_visit).await?.get(url.clone()).timeout(ROBOTS_TIME).send().await?;
            if let Some(next) = redirection(&response, &url) {
                url = next;
                continue;
            }
            let reply = Reply::read(response, SMALL_BODY).await?;
            return match reply.status.as_u16() {
                200..300 => Ok(Robot::new(ROBOTS_NAME, &reply.body).ok()),
                429 | 500.. => Err(reply.failure(Message::outside(""))),
                _ => Ok(None),
            };
        }
        Err(too_many_redirects())
    }
}

fn redirection(response: &Response, from: &Url) -> Option<Url> {
    let location = response.headers().get(header::LOCATION).filter(|_| response.status().is_redirection())?;
    from.join(&String::from_utf8_lossy(location.as_bytes())).ok()
}

fn too_many_redirects() -> Failure {
    failure!(Refused, too_many_redirects, most = limits::REDIRECTS)
}

async fn download(response: Response) -> Result<Reply> {
    let (status, headers) = (response.status(), response.headers().clone());
    if !status.is_success() {
        // The status is the news, even if the page that explains it does not arrive.
        return Ok(Reply::read(response, SMALL_BODY).await.unwrap_or(Reply { status, headers, body: Vec::new() }));
    }
    let content_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    match content_type.split('/').next() {
        Some("image" | "audio" | "video") => Err(unsupported(message!(unsupported_media))),
        Some("text") => Reply::read(response, limits::TEXT_BYTES).await,
        _ => Reply::read(response, limits::FILE_BYTES).await,
    }
}

fn interpret(reply: &Reply, url: &Url) -> Result<Document> {
    let read = || read_bytes(&reply.body, url, reply.header("content-type"));
    match reply.status.as_u16() {
        _ if reply.header("cf-mitigated") == Some("challenge") => Err(block_page::failure()),
        200..300 => read(),
        401 | 403 | 503 if read().is_err_and(|failure| failure.code == Cause::BlockPage) => Err(block_page::failure()),
        // From a page these speak of a login or a paywall, not of the user's key or credit.
        status @ (401 | 402) => Err(failure!(Refused, page_needs_login, status)),
        _ => Err(reply.failure(Message::outside(""))),
    }
}
