//! Each web provider against a scripted server on loopback.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use chrono::NaiveDate;
use serde_json::{Value, json};
use sourcier_engine::{
    Cause, Failure,
    keys::ApiKey,
    providers::{Hit, Provider, Query, connect},
    run::{Notice, Period, SearchOptions},
    settings::ProviderName::{self, Arxiv, Openalex, Searxng, Tavily, Wikipedia},
};

use crate::support::server::{Received, Response, Server};

const KEY: &str = "tvly-secret";

fn query(text: &str) -> Query {
    query_with(text, SearchOptions::default())
}

fn query_with(text: &str, options: SearchOptions) -> Query {
    Query { text: text.into(), language: "en".into(), options, today: date("2026-03-10").unwrap() }
}

fn past_week() -> SearchOptions {
    SearchOptions { period: Some(Period::Week), ..SearchOptions::default() }
}

fn date(text: &str) -> Option<NaiveDate> {
    text.parse().ok()
}

fn keyed(name: ProviderName, server: &Server) -> Arc<dyn Provider> {
    connect(name, &server.url, Some(ApiKey::new(KEY).unwrap())).unwrap()
}

fn keyless(name: ProviderName, server: &Server) -> Arc<dyn Provider> {
    connect(name, &server.url, None).unwrap()
}

fn always(status: u16, body: Value) -> Server {
    Server::start(move |_| Response::json(status, body.clone()))
}

async fn failure_of(provider: Arc<dyn Provider>) -> Failure {
    provider.search(&query("tides")).await.unwrap_err()
}

/// Decoded. Empty if it is absent.
fn parameter(request: &Received, name: &str) -> String {
    let value = request.path.split(['?', '&']).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let value = value.unwrap_or_default().replace('+', " ");
    let mut pieces = value.split('%');
    let mut bytes = pieces.next().unwrap().as_bytes().to_vec();
    for piece in pieces {
        bytes.push(u8::from_str_radix(&piece[..2], 16).unwrap());
        bytes.extend(piece[2..].bytes());
    }
    String::from_utf8(bytes).unwrap()
}

fn feed(total: u32, entries: &str) -> Response {
    let xml = format!(
        r#"<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"
        xmlns:os="http://a9.com/-/spec/opensearch/1.1/"><os:totalResults>{total}</os:totalResults>{entries}</feed>"#
    );
    Response::new(200, "application/atom+xml", xml)
}

#[tokio::test]
async fn every_provider_names_itself_and_the_cause_of_a_failure() {
    for name in ProviderName::WEB {
        let busy = Server::start(|_| Response::new(429, "text/html", "<h1>Slow down</h1>").header("Retry-After", "7"));
        let failure = failure_of(keyless(name, &busy)).await;
        assert_eq!((failure.code, failure.retry_after), (Cause::RateLimited, Some(Duration::from_secs(7))));
        assert_eq!(failure.service.as_deref(), Some(name.label()));

        let other = always(200, json!({ "hello": "world" }));
        assert_eq!(keyless(name, &other).test().await.unwrap_err().code, Cause::BadAnswer);
        assert_eq!((busy.received().len(), other.received().len()), (1, 1));
        assert_eq!(connect(name, "localhost:8888", None).err().unwrap().code, Cause::InvalidInput);
    }
}

#[tokio::test]
async fn an_endpoint_is_accepted_in_place_of_the_base_address() {
    let paths = ["/search", "/search", "/w/api.php", "/works", "/api/query"];
    for (name, path) in ProviderName::WEB.into_iter().zip(paths) {
        let server = always(500, Value::Null);
        failure_of(connect(name, &format!(" {}/mirror{path}/?q=x", server.url), None).unwrap()).await;
        assert_eq!(server.received()[0].path.split('?').next().unwrap(), format!("/mirror{path}"));
    }
}

#[tokio::test]
async fn tavily_gets_the_options_and_a_query_within_its_limit() {
    let results = json!([
        { "url": "https://a.example/", "title": "Tides", "content": "One. [...] Two.",
          "published_date": "Mon, 09 Mar 2026 12:00:00 GMT" },
        { "url": "file:///notes/a.txt", "title": "Not on the web" },
        { "url": "https://b.example/", "title": null, "content": null },
    ]);
    let server = always(200, json!({ "results": results, "usage": { "credits": 3 }, "response_time": "1.2" }));
    let options = SearchOptions {
        news: true,
        advanced: true,
        allowed_domains: vec!["a.example".into()],
        blocked_domains: vec!["c.example".into()],
        ..past_week()
    };
    let found = keyed(Tavily, &server).search(&query_with(&"marée ".repeat(400), options)).await.unwrap();
    let first =
        Hit { published: date("2026-03-09"), ..Hit::new(Tavily, "https://a.example/", "Tides", "One.\n\nTwo.") };
    assert_eq!(found.hits, [first, Hit::new(Tavily, "https://b.example/", "", "")]);
    assert_eq!(found.credits, 3.0);

    let request = &server.received()[0];
    assert_eq!(request.header("authorization"), Some("Bearer tvly-secret"));
    let expected = json!({
        "query": "marée ".repeat(66).trim(), "topic": "news", "time_range": "week", "search_depth": "advanced",
        "include_domains": ["a.example"], "include_domains_mode": "restrict", "exclude_domains": ["c.example"],
        "max_results": 10, "include_usage": true, "include_published_date": true,
    });
    assert_eq!(request.json(), expected);
}

#[tokio::test]
async fn a_refused_advanced_search_falls_back_to_basic_and_is_not_tried_again() {
    let server = Server::start(|request| match request.json()["search_depth"].as_str() {
        Some("basic") => Response::json(200, json!({ "results": [] })),
        _ => Response::json(403, json!({ "detail": { "error": "Not in this plan." } })),
    });
    let tavily = keyed(Tavily, &server);
    let query = query_with("tides", SearchOptions { advanced: true, ..SearchOptions::default() });
    for _ in 0..2 {
        let found = tavily.search(&query).await.unwrap();
        assert_eq!((found.notices, found.credits), (vec![Notice::BasicSearchUsed], 1.0));
    }
    assert_eq!(server.received().len(), 3);
}

#[tokio::test]
async fn tavilys_refusals_have_their_cause_and_hide_the_key() {
    for (status, cause) in [
        (401, Cause::KeyRejected),
        (422, Cause::Refused),
        (432, Cause::OutOfCredit),
        (433, Cause::OutOfCredit),
        (434, Cause::ServerError),
    ] {
        let reason = format!("No, {KEY}.");
        let detail = if status == 422 { json!([{ "msg": reason }]) } else { json!({ "error": reason }) };
        let server = always(status, json!({ "detail": detail }));
        let failure = failure_of(keyed(Tavily, &server)).await;
        assert_eq!(failure.code, cause);
        assert!(failure.message.ends_with("No, ••••."), "{failure}");
    }
}

#[tokio::test]
async fn a_keyless_refusal_says_that_a_key_is_the_mend() {
    let cap = json!({ "error": { "code": "cap", "message": "Enough.", "retry_after_seconds": 60 } });
    for (status, body, cause) in
        [(429, cap.clone(), Cause::OutOfCredit), (200, cap, Cause::OutOfCredit), (401, json!({}), Cause::KeyRejected)]
    {
        let server = always(status, body);
        let failure = failure_of(keyless(Tavily, &server)).await;
        assert!(failure.code == cause && failure.message.contains("Add a Tavily key"), "{failure}");
        let request = &server.received()[0];
        assert_eq!((request.header("x-tavily-access-mode"), request.header("authorization")), (Some("keyless"), None));
    }
}

#[tokio::test]
async fn tavilys_extraction_answers_for_every_address() {
    let text = "The barrage has twenty-four turbines, and they generate power on both tides. ".repeat(20);
    let reply = json!({
        "results": [{ "url": "https://b.example/page/", "title": "The barrage", "raw_content": text }],
        "failed_results": [{ "url": "https://a.example/", "error": "Failed to fetch url" }],
    });
    let server = always(200, reply);
    let urls =
        ["https://a.example/", "https://b.example/page", "https://c.example/", "file:///a.txt"].map(String::from);
    let extracted = keyed(Tavily, &server).extract(&urls, false).await.unwrap();
    let (asked, pages): (Vec<_>, Vec<_>) = extracted.pages.into_iter().unzip();
    assert_eq!((asked, extracted.credits), (urls.to_vec(), 0.2));
    assert!(pages[0].as_ref().unwrap_err().message.contains("Failed to fetch url"));
    let page = pages[1].as_ref().unwrap();
    assert_eq!((page.title.as_str(), page.text.trim()), ("The barrage", text.trim()));
    assert!(pages[2].is_err() && pages[3].is_err());
    let sent = server.received()[0].json();
    assert_eq!((&sent["urls"], sent.get("query")), (&json!(urls[..3]), None));

    let refusing = always(403, json!({ "detail": { "error": "Not in this plan." } }));
    assert_eq!(keyed(Tavily, &refusing).extract(&urls, true).await.unwrap_err().code, Cause::Refused);
}

#[tokio::test]
async fn tavilys_test_reads_the_credits_or_else_searches() {
    let account = json!({ "plan_usage": 50, "plan_limit": 1000, "paygo_usage": 0, "paygo_limit": 0 });
    let server = always(200, json!({ "key": { "usage": 15, "limit": null }, "account": account }));
    assert_eq!(keyed(Tavily, &server).test().await.unwrap().credits_left, Some(950));

    let server = Server::start(|request| match request.path.as_str() {
        "/usage" => Response::new(404, "text/html", "Not found"),
        _ => Response::json(401, Value::Null),
    });
    assert_eq!(keyed(Tavily, &server).test().await.unwrap_err().code, Cause::KeyRejected);
}

#[tokio::test]
async fn searxng_gets_no_commands() {
    let result = json!({ "url": "https://a.example/", "title": "Tides", "content": "Twice.", "publishedDate": null });
    let server = always(200, json!({ "results": [result], "unresponsive_engines": [["one", "timeout"]] }));
    let options = SearchOptions { news: true, allowed_domains: vec!["a.example".into()], ..past_week() };
    let found = keyless(Searxng, &server).search(&query_with("!!g tides :fr\u{1c}<3 !!", options)).await.unwrap();
    assert_eq!(found.hits, [Hit::new(Searxng, "https://a.example/", "Tides", "Twice.")]);
    let request = &server.received()[0];
    let sent = ["q", "format", "categories", "time_range"].map(|name| parameter(request, name));
    assert_eq!(sent, ["g tides fr 3 site:a.example", "json", "news", "week"]);
    assert!(request.header("accept").unwrap().contains("text/html"));
}

#[tokio::test]
async fn searxng_explains_why_it_gives_nothing() {
    let json_off = always(403, Value::Null);
    assert!(failure_of(keyless(Searxng, &json_off)).await.message.contains("search.formats"));
    let blocked = always(200, json!({ "results": [], "unresponsive_engines": [["one", "CAPTCHA"]] }));
    assert!(failure_of(keyless(Searxng, &blocked)).await.message.contains("one (CAPTCHA)"));
    let redirecting = Server::start(|_| Response::new(302, "text/html", "").header("Location", "/elsewhere"));
    assert!(failure_of(keyless(Searxng, &redirecting)).await.message.contains("redirects"));
    assert_eq!(redirecting.received().len(), 1);
}

#[tokio::test]
async fn wikipedia_widens_a_long_question_and_reads_the_article_in_its_language() {
    let server = Server::start(|request| {
        let extract = "Un fleuve.\nIl est breton.\n\n\n== Usine ==\nElle date de 1966.\n\n\n== Notes ==";
        let hit = json!({ "title": "Rance (fleuve) ?", "snippet": "La <span>Rance</span> &amp; la mer" });
        let answer = match parameter(request, "srsearch").split_whitespace().count() {
            0 => json!({ "pages": [{ "title": parameter(request, "titles"), "extract": extract }] }),
            1..=3 => json!({ "search": [hit] }),
            _ => json!({ "search": [] }),
        };
        Response::json(200, json!({ "query": answer }))
    });
    let wikipedia = connect(Wikipedia, &format!("{}/{{language}}", server.url), None).unwrap();
    let question = "Quelle est la production annuelle de l'usine marémotrice de la Rance ?";
    let hit = wikipedia.search(&Query { language: "fr".into(), ..query(question) }).await.unwrap().hits.remove(0);
    assert_eq!(hit.url, format!("{}/fr/wiki/Rance_(fleuve)_%3F", server.url));
    assert_eq!(hit.snippet, "La Rance & la mer");
    assert_eq!(parameter(&server.received()[1], "srsearch"), "production marémotrice rance");

    let page = wikipedia.extract(&[hit.url], false).await.unwrap().pages.remove(0).1.unwrap();
    assert_eq!(page.title, "Rance (fleuve) ?");
    assert_eq!(page.text, "Un fleuve.\n\nIl est breton.\n\n## Usine\n\nElle date de 1966.");
    assert!(server.received().iter().all(|request| request.path.starts_with("/fr/w/api.php?")));
}

#[tokio::test]
async fn wikipedia_gets_at_most_three_requests_at_once() {
    let (open, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = most.clone();
    let server = Server::start(move |_| {
        seen.fetch_max(open.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        thread::sleep(Duration::from_millis(150));
        open.fetch_sub(1, Ordering::SeqCst);
        Response::json(200, json!({ "query": { "pages": [{ "missing": true }] } }))
    });
    let urls: Vec<String> = (0..5).map(|number| format!("{}/wiki/{number}", server.url)).collect();
    let pages = keyless(Wikipedia, &server).extract(&urls, false).await.unwrap().pages;
    assert_eq!(pages.into_iter().map(|(_, page)| page.unwrap_err().code).collect::<Vec<_>>(), [Cause::NotFound; 5]);
    assert!(most.load(Ordering::SeqCst) <= 3);
}

#[tokio::test]
async fn openalex_gives_the_abstract_the_open_copy_and_the_retraction() {
    let work = json!({
        "doi": "https://doi.org/10.1000/ABC", "title": "Tides and <i>Zostera</i>", "publication_date": "2026-03-04",
        "authorships": [{ "author": { "display_name": "First Author" } }, { "author": null }],
        "primary_location": { "source": { "display_name": "A Journal" } },
        "best_oa_location": { "pdf_url": null, "landing_page_url": "https://open.example/1" },
        "is_retracted": true, "abstract_inverted_index": { "tide": [1, 4], "The": [0], "follows": [2], "the": [3] },
    });
    let server = always(200, json!({ "results": [work, { "id": null }] }));
    let found = keyless(Openalex, &server).search(&query_with("tides, NOT \"waves*\"?", past_week())).await.unwrap();
    let expected = Hit {
        published: date("2026-03-04"),
        authors: vec!["First Author".into()],
        publisher: Some("A Journal".into()),
        doi: Some("10.1000/abc".into()),
        retracted: true,
        ..Hit::new(Openalex, "https://open.example/1", "Tides and Zostera", "The tide follows the tide")
    };
    assert_eq!(found.hits, [expected]);
    let sent = ["search", "filter"].map(|name| parameter(&server.received()[0], name));
    assert_eq!(sent, ["tides waves", "from_publication_date:2026-03-03"]);
}

#[tokio::test]
async fn openalex_tells_a_spent_day_from_a_busy_second() {
    for (remaining, cause) in [("0", Cause::OutOfCredit), ("500", Cause::RateLimited)] {
        let server = Server::start(move |_| Response::json(429, json!({})).header("X-RateLimit-Remaining", remaining));
        assert_eq!(failure_of(keyless(Openalex, &server)).await.code, cause);
    }
}

#[tokio::test]
async fn arxiv_is_asked_once_in_three_seconds_whoever_asks() {
    let entry = r#"<entry><id>https://papers.example/abs/1</id><title>Tidal
        power</title><summary> For x &lt; 1. </summary><published>2026-03-04T10:00:00Z</published>
        <author><name>First Author</name></author><arxiv:doi>10.1000/ABC</arxiv:doi>
        <link title="pdf" href="https://papers.example/pdf/1"/></entry>"#;
    let server = Server::start(move |_| feed(1, entry));
    let (one, other) = (keyless(Arxiv, &server), keyless(Arxiv, &server));
    let (query, started) = (query_with("What is tidal power?", past_week()), Instant::now());
    let (first, second) = tokio::join!(one.search(&query), other.search(&query));
    assert!(started.elapsed() >= Duration::from_secs(3));
    let expected = [Hit {
        published: date("2026-03-04"),
        authors: vec!["First Author".into()],
        publisher: Some("arXiv".into()),
        doi: Some("10.1000/abc".into()),
        ..Hit::new(Arxiv, "https://papers.example/pdf/1", "Tidal power", "For x < 1.")
    }];
    assert_eq!(first.unwrap().hits, expected);
    assert_eq!(second.unwrap().hits, expected);
    assert_eq!(
        parameter(&server.received()[0], "search_query"),
        "(all:tidal AND all:power) AND submittedDate:[202603030000 TO 202603102359]"
    );
}

#[tokio::test]
async fn arxivs_errors_and_wrongly_empty_pages_are_not_results() {
    let error = Server::start(|_| feed(1, "<entry><title>Error</title><summary>Bad query</summary></entry>"));
    assert_eq!(failure_of(keyless(Arxiv, &error)).await.to_string(), "arXiv: Bad query");
    let empty = Server::start(|_| feed(12, ""));
    assert!(failure_of(keyless(Arxiv, &empty)).await.is_transient());
}
