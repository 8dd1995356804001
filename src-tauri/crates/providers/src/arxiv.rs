//! arXiv's preprints, through its Atom API.

use futures::future::BoxFuture;
use reqwest::RequestBuilder;
use roxmltree::Node;
use sourcier_net::http::{self, Reply};
use sourcier_reading::parse_date;
use sourcier_text::one_line;
use sourcier_types::{Cause, Failure, Result, addresses::bare_doi, failure, settings::ProviderName};

use super::{
    Found, HITS, Hit, Provider, Query,
    keywords::{Attempt, attempts},
    service::{Service, refusal},
};

const PATH: &str = "/api/query";

pub struct Arxiv {
    service: Service,
}

impl Provider for Arxiv {
    fn name(&self) -> ProviderName {
        ProviderName::Arxiv
    }

    fn search<'a>(&'a self, query: &'a Query) -> BoxFuture<'a, Result<Found>> {
        self.service.call(async move {
            for attempt in attempts(query) {
                let request = self.request(query, &attempt)?;

                let found = found(&self.service.send(request).await?)?;
                if !found.hits.is_empty() {
                    return Ok(found);
                }
            }
            Ok(Found::default())
        })
    }
}

impl Arxiv {
    pub fn new(service: Service) -> Self {
        Self { service: service.without(&[PATH, "/api"]) }
    }

    fn request(&self, query: &Query, attempt: &Attempt) -> Result<RequestBuilder> {
        let mut text = format!("all:{}", attempt.words.join(if attempt.any { " OR all:" } else { " AND all:" }));
        if let Some(period) = query.options.period {
            let (from, to) = (period.start(query.today).format("%Y%m%d"), query.today.format("%Y%m%d"));
            text = format!("({text}) AND submittedDate:[{from}0000 TO {to}2359]");
        }
        let request = self.service.get(PATH)?.query(&[("search_query", text.as_str()), ("sortBy", "relevance")]);
        Ok(request.query(&[("start", 0), ("max_results", HITS)]))
    }
}

fn found(reply: &Reply) -> Result<Found> {
    let xml = String::from_utf8_lossy(&reply.body);
    let document = roxmltree::Document::parse(&xml).ok();
    let feed =
        document.as_ref().map(|document| document.root_element()).filter(|root| root.tag_name().name() == "feed");
    let entries: Vec<Node> = feed.into_iter().flat_map(|feed| children(feed, "entry")).collect();
    if let [entry] = entries[..]
        && text_in(entry, "title") == "Error"
    {
        let reason = http::explanation(&text_in(entry, "summary"));
        return Err(if reply.status.is_success() {
            Failure::worded(Cause::Refused, reason)
        } else {
            reply.failure(reason)
        });
    }
    if !reply.status.is_success() {
        return Err(refusal(reply));
    }
    let feed = feed.ok_or_else(|| failure!(BadAnswer, arxiv_wrong_reply))?;
    if entries.is_empty() && text_in(feed, "totalResults").parse::<u64>().is_ok_and(|total| total > 0) {
        return Err(failure!(ServerError, arxiv_empty_page));
    }
    Ok(Found::on_the_web(entries.into_iter().map(hit)))
}

fn hit(entry: Node) -> Hit {
    let pdf = children(entry, "link").find(|link| link.attribute("title") == Some("pdf"));
    let url = pdf.and_then(|link| link.attribute("href")).map_or_else(|| text_in(entry, "id"), str::to_owned);
    Hit {
        published: parse_date(&text_in(entry, "published")),
        authors: children(entry, "author").map(|author| text_in(author, "name")).collect(),
        publisher: Some(ProviderName::Arxiv.label().to_owned()),
        doi: bare_doi(&text_in(entry, "doi")),
        // arXiv has no field for this. Its notice of withdrawal goes in the comment.
        retracted: text_in(entry, "comment").to_lowercase().contains("has been withdrawn"),
        ..Hit::new(ProviderName::Arxiv, &url, &text_in(entry, "title"), &text_in(entry, "summary"))
    }
}

fn children<'a, 'xml>(node: Node<'a, 'xml>, name: &'static str) -> impl Iterator<Item = Node<'a, 'xml>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

fn text_in(node: Node, name: &'static str) -> String {
    children(node, name).next().and_then(|child| child.text()).map(one_line).unwrap_or_default()
}
