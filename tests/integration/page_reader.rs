//! The page reader against loopback servers.

use std::{
    io::Write,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use flate2::{Compression, write::GzEncoder};
use sourcier_engine::{
    Cause, Result,
    reading::{PageReader, limits},
    source::Document,
};

use crate::support::server::{Response, Server};

const PAGE: &str = "<title>Tides</title><p>High tide comes <a href='twice'>twice</a> a day.</p>";
const CHALLENGE: &str = "<title>Just a moment...</title><p>Checking your browser before you go on.</p>";

fn html(status: u16, body: impl Into<Vec<u8>>) -> Response {
    Response::new(status, "text/html", body)
}

fn redirect(to: &str) -> Response {
    html(302, "").header("Location", to)
}

/// A site without a robots.txt, which answers by path.
fn site(answer: impl Fn(&str) -> Response + Send + Sync + 'static) -> Server {
    Server::start(move |request| if request.path == "/robots.txt" { html(404, "") } else { answer(&request.path) })
}

fn reader_of(server: &Server) -> PageReader {
    PageReader::new(vec![format!("{}/search", server.url)], Vec::new()).unwrap()
}

async fn read(server: &Server, path: &str) -> Result<Document> {
    reader_of(server).read(&format!("{}{path}", server.url), &|_| true).await
}

fn paths(server: &Server) -> Vec<String> {
    server.received().into_iter().map(|request| request.path).collect()
}

#[tokio::test]
async fn a_compressed_page_is_read_behind_a_redirect() {
    let server = site(|path| {
        if path == "/old" {
            return redirect("/new/tides");
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(PAGE.as_bytes()).unwrap();
        html(200, encoder.finish().unwrap()).header("Content-Encoding", "gzip")
    });
    let document = read(&server, "/old").await.unwrap();
    assert_eq!((document.title.as_str(), document.text.as_str()), ("Tides", "High tide comes twice a day."));
    assert_eq!(document.links[0].url, format!("{}/new/twice", server.url));
    assert_eq!(paths(&server), ["/robots.txt", "/old", "/new/tides"]);
}

#[tokio::test]
async fn a_pdf_is_known_by_its_content() {
    let server = site(|_| html(200, include_bytes!("../fixtures/files/report.pdf").to_vec()));
    assert_eq!(read(&server, "/download?id=7").await.unwrap().title, "Tidal power");
}

#[tokio::test]
async fn each_failure_is_named_by_its_cause() {
    let server = site(|path| match path {
        "/challenge" => html(200, CHALLENGE),
        "/challenge-403" => html(403, CHALLENGE),
        "/shell" => html(200, "<div id=app></div><script>start()</script>"),
        "/picture" => Response::new(200, "image/png", "PNG"),
        "/circle" => redirect("/circle"),
        "/reset" => Response::Reset,
        "/endless" => Response::Endless,
        status => html(status[1..].parse().unwrap(), "<p>Sorry.</p>"),
    });
    let cases = [
        ("/challenge", Cause::BlockPage),
        ("/challenge-403", Cause::BlockPage),
        ("/shell", Cause::NoText),
        ("/picture", Cause::UnsupportedFormat),
        ("/circle", Cause::Refused),
        ("/reset", Cause::ConnectionLost),
        ("/endless", Cause::TooLarge),
        ("/401", Cause::Refused),
        ("/402", Cause::Refused),
        ("/403", Cause::Refused),
        ("/404", Cause::NotFound),
        ("/429", Cause::RateLimited),
        ("/503", Cause::ServerError),
    ];
    let reader = reader_of(&server);
    for (path, cause) in cases {
        assert_eq!(reader.read(&format!("{}{path}", server.url), &|_| true).await.unwrap_err().code, cause, "{path}");
    }
}

#[tokio::test]
async fn robots_txt_holds_after_a_redirect_too() {
    let server = Server::start(|request| match request.path.as_str() {
        "/robots.txt" => Response::new(200, "text/plain", "User-agent: *\nDisallow: /members\n"),
        _ => redirect("/members/tides"),
    });
    assert_eq!(read(&server, "/tides").await.unwrap_err().code, Cause::DisallowedByRobots);
    assert_eq!(paths(&server), ["/robots.txt", "/tides"]);
}

#[tokio::test]
async fn a_private_address_gets_no_request_unless_its_host_is_allowed() {
    let server = site(|_| html(200, PAGE));
    let reader = PageReader::new(Vec::new(), Vec::new()).unwrap();
    for host in ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"] {
        let failure = reader.read(&server.url.replace("127.0.0.1", host), &|_| true).await.unwrap_err();
        assert_eq!(failure.code, Cause::AddressNotAllowed, "{host}");
    }
    assert!(server.received().is_empty());

    let reader = PageReader::new(Vec::new(), vec!["127.0.0.1".into()]).unwrap();
    assert_eq!(reader.read(&server.url, &|_| true).await.unwrap().title, "Tides");
}

#[tokio::test]
async fn a_redirect_cannot_leave_a_providers_origin_for_another_private_one() {
    let private = site(|_| html(200, PAGE));
    let target = private.url.clone();
    let provider = Server::start(move |_| redirect(&target));
    assert_eq!(read(&provider, "/tides").await.unwrap_err().code, Cause::AddressNotAllowed);
    assert!(private.received().is_empty());
}

#[tokio::test]
async fn a_redirect_to_a_banned_address_is_not_followed() {
    let server = site(|_| redirect("/banned"));
    let failure = reader_of(&server).read(&server.url, &|url| url.path() != "/banned").await.unwrap_err();
    assert_eq!(failure.code, Cause::AddressNotAllowed);
    assert_eq!(paths(&server), ["/robots.txt", "/"]);
}

#[tokio::test]
async fn a_site_gets_only_a_few_requests_at_a_time() {
    let (open, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = most.clone();
    let server = site(move |_| {
        seen.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        std::thread::sleep(Duration::from_millis(50));
        open.fetch_sub(1, SeqCst);
        html(200, PAGE)
    });
    let reader = Arc::new(reader_of(&server));
    let mut reads = tokio::task::JoinSet::new();
    for number in 0..10 {
        let (reader, url) = (reader.clone(), format!("{}/{number}", server.url));
        reads.spawn(async move { reader.read(&url, &|_| true).await });
    }
    assert!(reads.join_all().await.iter().all(Result::is_ok));
    assert!(most.load(SeqCst) <= limits::REQUESTS_PER_SITE);
    assert_eq!(server.received().len(), 11, "robots.txt is fetched once");
}
