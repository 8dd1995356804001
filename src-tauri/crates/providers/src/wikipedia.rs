//! Wikipedia in the query's language, through the MediaWiki API.

use futures::future::{BoxFuture, join_all};
use serde_json::Value;
use sourcier_net::http;
use sourcier_reading::plain_text_of_html;
use sourcier_text::{one_line, percent_decoded};
use sourcier_types::{Cause, Failure, Result, failure, message, settings::ProviderName, source::Document};
use url::Url;

use super::{
    Extracted, Found, HITS, Hit, Provider, Query,
    keywords::attempts,
    service::{Service, filled, list, refusal, string},
};

const LANGUAGE: &str = "{language}";

pub struct Wikipedia {
    service: Service,
    api: String,
}

impl Provider for Wikipedia {
    fn name(&self) -> ProviderName {
        ProviderName::Wikipedia
    }

    fn search<'a>(&'a self, query: &'a Query) -> BoxFuture<'a, Result<Found>> {
        self.service.call(async move {
            let edition = match query.language_code() {
                "nb" => "no",
                code => code,
            };
            for attempt in attempts(query) {
                let (text, limit) = (attempt.text(), HITS.to_string());
                let parameters = [("list", "search"), ("srsearch", text.as_str()), ("srlimit", limit.as_str())];
                let body = self.ask(edition, &parameters).await?;
                let found = Found::on_the_web(list(&body["search"]).iter().filter_map(|page| self.hit(edition, page)));
                if !found.hits.is_empty() {
                    return Ok(found);
                }
            }
            Ok(Found::default())
        })
    }

    fn can_extract(&self, url: &str) -> bool {
        self.article_at(url).is_some()
    }

    fn extract<'a>(&'a self, urls: &'a [String], _advanced: bool) -> BoxFuture<'a, Result<Extracted>> {
        // The API gives one whole article a request.
        let articles: Vec<_> = urls.iter().map(|url| self.service.call(self.read(url))).collect();
        Box::pin(async move {
            let articles = join_all(articles).await;
            Ok(Extracted { pages: urls.iter().cloned().zip(articles).collect(), credits: 0.0 })
        })
    }
}

impl Wikipedia {
    pub fn new(service: Service) -> Self {
        let given = service.base.clone();
        let service = service.without(&["/w/api.php", "/api.php", "/w", "/wiki"]);
        let api = if given.ends_with("/api.php") { given } else { format!("{}/w/api.php", service.base) };
        Self { service, api }
    }

    /// The `query` part of the API's answer.
    async fn ask(&self, edition: &str, parameters: &[(&str, &str)]) -> Result<Value> {
        let request = http::client()?.get(self.api.replace(LANGUAGE, edition));
        let request =
            request.query(&[("action", "query"), ("format", "json"), ("formatversion", "2")]).query(parameters);

        let reply = self.service.send(request).await?;
        if !reply.status.is_success() {
            return Err(refusal(&reply));
        }
        let body: Value = reply.json()?;
        // The API reports its own errors with HTTP 200.
        if let Some(name) = filled(&body["error"]["code"]) {
            let code = match name {
                "ratelimited" | "maxlag" => Cause::RateLimited,
                _ if ["busy", "backend", "internal"].iter().any(|sign| name.contains(*sign)) => Cause::ServerError,
                _ => Cause::Refused,
            };
            let message =
                message!(wikipedia_answered, code = name).then(http::explanation(string(&body["error"]["info"])));
            return Err(Failure { retry_after: reply.retry_after(), ..Failure::worded(code, message) });
        }
        let missing = || failure!(BadAnswer, wikipedia_wrong_reply);
        body.get("query").cloned().ok_or_else(missing)
    }

    /// It has no date: the API's timestamp is that of the last edit, which would pass old facts off as news.
    fn hit(&self, edition: &str, page: &Value) -> Option<Hit> {
        let title = filled(&page["title"])?;
        let mut url = Url::parse(&self.service.base.replace(LANGUAGE, edition)).ok()?;
        url.path_segments_mut().ok()?.pop_if_empty().push("wiki").extend(title.replace(' ', "_").split('/'));
        let snippet = plain_text_of_html(string(&page["snippet"]));
        let publisher = Some(self.name().label().to_owned());
        Some(Hit { publisher, ..Hit::new(self.name(), url.as_str(), title, &snippet) })
    }

    /// The edition and the title. An address with a query may name an old revision, which the API would not give.
    fn article_at(&self, url: &str) -> Option<(String, String)> {
        let (site, title) = url.split('#').next()?.split_once("/wiki/")?;
        let edition = match self.service.base.split_once(LANGUAGE) {
            Some((before, after)) => {
                let edition = site.strip_prefix(before)?.strip_suffix(after)?;
                let is_code = edition.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
                (is_code && !["", "www"].contains(&edition)).then_some(edition)?
            }
            None => (Url::parse(site).ok()? == Url::parse(&self.service.base).ok()?).then_some("")?,
        };
        let is_article = !title.is_empty() && !title.contains('?');
        is_article.then(|| (edition.to_owned(), percent_decoded(title).replace('_', " ")))
    }

    async fn read(&self, url: &str) -> Result<Document> {
        let (edition, title) = self.article_at(url).ok_or_else(|| failure!(InvalidInput, wikipedia_not_an_article))?;
        let parameters = [("prop", "extracts"), ("explaintext", "1"), ("redirects", "1"), ("titles", title.as_str())];
        let body = self.ask(&edition, &parameters).await?;
        let page = &body["pages"][0];
        let Some(extract) = page["extract"].as_str() else {
            return Err(failure!(NotFound, wikipedia_no_article, title));
        };
        let text = paragraphs(extract);
        if text.is_empty() {
            return Err(failure!(NoText, wikipedia_no_text));
        }
        let title = filled(&page["title"]).map_or(title, one_line);
        Ok(Document { title, text, publisher: Some(self.name().label().to_owned()), ..Document::default() })
    }
}

/// An extract has a paragraph on each line, and `== headings ==`.
fn paragraphs(extract: &str) -> String {
    // A formula is spelt out twice on indented lines: a symbol a line, then as TeX.
    let lines = extract.lines().filter(|line| !line.starts_with("  ") || line.contains("\\displaystyle"));
    let block = |line: &str| match line.len() - line.trim_start_matches('=').len() {
        level @ 2..=6 if line.ends_with("==") => format!("{} {}", "#".repeat(level), line.trim_matches('=').trim()),
        _ => line.to_owned(),
    };
    let mut blocks: Vec<String> = lines.map(str::trim).filter(|line| !line.is_empty()).map(block).collect();
    // The last sections hold only references, which an extract leaves out.
    while blocks.pop_if(|block| block.starts_with("##")).is_some() {}
    blocks.join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_its_own_articles_are_recognised() {
        let service = Service::new(ProviderName::Wikipedia, "https://{language}.wiki.example/", None).unwrap();
        let wikipedia = Wikipedia::new(service);
        let article = wikipedia.article_at("https://fr.wiki.example/wiki/Mar%C3%A9e_&_C++#Histoire");
        assert_eq!(article, Some(("fr".into(), "Marée & C++".into())));
        for other in [
            "https://other.example/x.wiki.example/wiki/Tide",
            "https://en.wiki.example.org/wiki/Tide",
            "https://en.wiki.example/wiki/Tide?oldid=1",
        ] {
            assert!(!wikipedia.can_extract(other), "{other}");
        }
    }
}
