//! Whole runs over several providers, pasted addresses and the analyst's own files.

use serde_json::json;
use sourcier_engine::{
    Cause,
    run::{Notice, Request},
    settings::ProviderName,
    source::SourceKind,
};

use crate::support::{
    server::{Response, Server},
    stage::{COST, QUESTION, Stage, approved, texts},
};

#[test]
fn a_run_on_files_alone_contacts_no_provider_and_lists_the_file_that_it_could_not_read() {
    let stage = Stage::new();
    stage.file("broken.pdf", "%PDF-1.7 and nothing more");
    let paths = vec![stage.file("accounts.txt", COST)];
    let request =
        Request { paths, providers: Some(vec![ProviderName::Folder]), ..approved("What did the Marlow barrage cost?") };
    let report = stage.report(&stage.ask(request));
    assert_eq!((report.sources[0].info.kind, stage.web.received().len()), (SourceKind::OwnFile, 0));
    assert_eq!(
        (report.gaps.unread[0].title.as_str(), report.gaps.unread[0].failure.as_ref().unwrap().code),
        ("broken.pdf", Cause::Damaged)
    );
}

#[test]
fn links_from_searxng_are_read_by_our_own_reader() {
    let mut stage = Stage::new();
    stage.set("SOURCIER_SEARXNG_URL", &stage.web.url.clone());
    let run = stage.ask(Request { providers: Some(vec![ProviderName::Searxng]), ..approved(QUESTION) });
    assert_eq!((stage.report(&run).sources.len(), run.usage.extractions), (3, 3));
    assert!(stage.web.received().iter().all(|request| request.header("authorization").is_none()));
}

#[test]
fn a_page_with_no_title_takes_that_of_its_search_result() {
    let mut stage = Stage::new();
    stage.set("SOURCIER_SEARXNG_URL", &stage.web.url.clone());
    let run = stage.ask(Request { providers: Some(vec![ProviderName::Searxng]), ..approved(QUESTION) });
    let mut titles: Vec<String> = stage.report(&run).sources.into_iter().map(|source| source.info.title).collect();
    titles.sort();
    assert_eq!(titles, ["Building the barrage", "Output", "Wildlife"]);
}

#[test]
fn one_query_to_two_providers_counts_once_and_one_that_is_down_does_not_stop_the_run() {
    let mut stage = Stage::new();
    let down = Server::start(|_| Response::json(403, json!({})));
    stage.set("SOURCIER_SEARXNG_URL", &down.url);
    let run = stage.run();
    let report = stage.report(&run);
    assert_eq!((run.usage.searches, down.received().len(), report.details.len()), (3, 3, 3));
    assert!(
        matches!(&report.gaps.notices[..], [Notice::ProviderFailed { failure }] if failure.service.as_deref() == Some("SearXNG"))
    );
}

#[test]
fn when_extraction_is_not_in_the_plan_our_reader_takes_over_and_says_so() {
    let stage = Stage::new();
    stage.on_web(|request| {
        (request.path == "/extract").then(|| Response::json(403, json!({ "detail": { "error": "Not in your plan" } })))
    });
    let report = stage.report(&stage.run());
    assert_eq!((report.sources.len(), report.gaps.notices), (3, vec![Notice::OwnReaderUsed]));
}

#[test]
fn a_refused_keyless_search_falls_back_on_the_other_providers() {
    let mut stage = Stage::new();
    stage.configure(|settings| settings.tavily_keyless = true);
    stage.set("TAVILY_API_KEY", "");
    stage.set("SOURCIER_SEARXNG_URL", &stage.web.url.clone());
    stage.on_web(|request| request.header("x-tavily-access-mode").map(|_| Response::json(401, json!({}))));
    let report = stage.report(&stage.run());
    assert!(
        matches!(&report.gaps.notices[..], [Notice::ProviderFailed { failure }] if failure.service.as_deref() == Some("Tavily"))
    );
}

#[test]
fn an_address_pasted_into_the_question_is_read_but_only_where_the_reader_may_go() {
    let mut stage = Stage::empty();
    stage.variables.clear();
    let question = format!("What did the Marlow barrage cost, according to {}?", stage.page("Accounts", COST));
    let refused = stage.ask(approved(&question));
    assert_eq!(refused.progress.tasks[0].failure.as_ref().unwrap().code, Cause::AddressNotAllowed);
    assert_eq!(stage.web.received().len(), 0);

    stage.configure(|settings| settings.allowed_hosts = vec!["127.0.0.1".into()]);
    assert!(texts(&stage.report(&stage.ask(approved(&question)))).contains(&COST));
}

#[test]
fn a_trusted_site_is_read_first_and_a_banned_one_not_at_all() {
    let stage = Stage::empty();
    stage.configure(|settings| {
        (settings.trusted_sites, settings.banned_sites) =
            (vec!["trusted.example".into()], vec!["banned.example".into()])
    });
    let sites = ["banned", "a", "b", "c", "d", "e", "trusted"];
    // The provider extracts them all, so none of these names is ever looked up.
    let results = sites.map(
        |site| json!({ "url": format!("https://{site}.example/"), "title": site, "content": "", "raw_content": COST }),
    );
    stage.on_web(move |_| Some(Response::json(200, json!({ "results": results }))));
    stage.report(&stage.ask(Request { no_model: true, ..approved("What did the Marlow barrage cost?") }));
    let read = ["trusted", "a", "b", "c", "d"].map(|site| format!("https://{site}.example/"));
    assert_eq!(stage.tavily("/extract")[0]["urls"], json!(read));
}

#[test]
fn with_no_model_the_question_is_also_searched_as_keywords_within_quick_limits() {
    let stage = Stage::new();
    let mode = sourcier_engine::run::Mode::Quick;
    stage.report(&stage.ask(Request { no_model: true, mode, ..approved("What did the Marlow barrage cost?") }));
    assert_eq!(stage.queries(), ["What did the Marlow barrage cost?", "Marlow barrage cost"]);
    assert_eq!(stage.tavily("/extract").len(), 1);
}

#[test]
fn many_files_with_no_reader_are_counted_in_the_pdf_and_not_named() {
    let stage = Stage::new();
    for name in ["Acme bid.key", "Acme plan.KEY", "Acme terms.key", "Acme offer.pages"] {
        stage.file(name, "Not read");
    }
    let paths = vec![stage.file("accounts.txt", COST)];
    let run = stage.ask(Request { paths, ..approved("What did the Marlow barrage cost?") });
    assert_eq!(stage.report(&run).gaps.unread.len(), 4);
    let pdf = stage.pdf_text(&run);
    assert!(pdf.contains("3 × .key") && pdf.contains("1 × .pages") && !pdf.contains("Acme"), "{pdf}");
}

#[test]
fn a_partly_read_file_is_in_the_report_and_is_named_only_if_cited() {
    let stage = Stage::new();
    let mail = |words: &str| {
        format!(
            "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n{words}\n--b\n\
        Content-Disposition: attachment; filename=plan.dwg\n\nlines\n--b--\n"
        )
    };
    stage.file("Acme lunch.eml", &mail("Soup is served at noon."));
    let paths = vec![stage.file("accounts.eml", &mail(COST))];
    let run = stage.ask(Request { paths, ..approved("What did the Marlow barrage cost?") });
    let report = stage.report(&run);
    assert_eq!(report.gaps.unread.iter().filter(|page| page.is_partly_read()).count(), 2);
    assert!(run.progress.tasks.iter().flat_map(|task| &task.pages).any(|page| page.is_partly_read()));
    let pdf = stage.pdf_text(&run);
    assert!(
        pdf.matches("only partly read").count() == 2
            && pdf.contains("1 × Own file")
            && !pdf.contains("Acme")
            && !pdf.contains("unread"),
        "{pdf}"
    );
}
