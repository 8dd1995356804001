//! What an address says about who is behind it.

use sourcier_text::is_invisible;
use url::{Host, Url};

use crate::{Result, failure, source::SourceKind};

/// The registrable domain. A host that has none comes with its port, and a file is a site of its own.
pub fn site_of(url: &str) -> String {
    let Some((address, host)) = parse(url) else { return url.to_owned() };
    match (address.domain().and(psl::domain_str(&host)), address.port()) {
        (Some(domain), _) => domain.to_owned(),
        (None, Some(port)) => format!("{host}:{port}"),
        (None, None) => host.clone(),
    }
}

/// A site as users type it (`https://www.Example.com/x`, `*.example.com`, `.gov`), in the form that `is_on` takes.
pub fn normalise_domain(typed: &str) -> Result<String> {
    let invalid = || failure!(InvalidInput, not_a_site, typed = typed.trim());
    let visible = typed.replace(is_invisible, "");
    let bare = visible.trim().trim_matches(['"', '\'', '“', '”', '<', '>', ',', ';']);
    let bare = bare.split_once("://").map_or(bare, |(_, rest)| rest);
    let bare = bare.strip_prefix("site:").unwrap_or(bare);
    let bare = bare.strip_prefix("*.").or_else(|| bare.strip_prefix('.')).unwrap_or(bare);
    if bare.contains(char::is_whitespace) || bare.starts_with('/') {
        return Err(invalid());
    }
    let (address, host) = parse(&format!("http://{bare}")).ok_or_else(invalid)?;
    let is_label =
        |label: &str| !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let is_valid = match address.host() {
        // A bare name such as "reuters" would silently match nothing.
        Some(Host::Domain(_)) if !host.contains('.') => host == "localhost" || is_top_level(&host),
        Some(Host::Domain(_)) => host.split('.').all(is_label),
        // The parser reads any number as an address.
        Some(Host::Ipv4(_)) => bare.starts_with(&host),
        _ => true,
    };
    let domain = host.strip_prefix("www.").filter(|rest| psl::domain_str(rest).is_some()).unwrap_or(&host);
    if is_valid { Ok(domain.to_owned()) } else { Err(invalid()) }
}

/// Whether the address's host is one of these normalised domains, or under one.
pub fn is_on(url: &str, domains: &[String]) -> bool {
    parse(url).is_some_and(|(_, host)| domains.iter().any(|domain| is_under(&host, domain)))
}

/// A guess from the address alone. Anyone can choose a subdomain or a path, so those never make a source official
/// or scholarly.
pub fn kind_of(url: &str) -> SourceKind {
    if Url::parse(url).is_ok_and(|address| address.scheme() == "file") {
        return SourceKind::OwnFile;
    }
    let Some((address, host)) = parse(url) else { return SourceKind::Unknown };
    let is_among = |domains: &str| domains.split(' ').any(|domain| is_under(&host, domain));
    // Only a country's own registry hands out names under `gov.xx` or `ac.xx`.
    let is_reserved = |names: &str| {
        let mut labels = host.rsplit('.');
        let (Some(country), Some(name)) = (labels.next(), labels.next()) else { return false };
        country.len() == 2
            && names.split(' ').any(|reserved| reserved == name)
            && psl::suffix(format!("{name}.{country}").as_bytes())
                .is_some_and(|suffix| suffix.typ() == Some(psl::Type::Icann) && suffix.as_bytes().contains(&b'.'))
    };
    let mut places = [host.split('.').next(), address.path().split('/').nth(1)].into_iter().flatten();
    if is_among(FORUMS) || places.clone().any(|place| FORUM_PLACES.contains(&place)) {
        SourceKind::Forum
    } else if is_among(SCHOLARLY) || is_reserved("ac edu") {
        SourceKind::Scholarly
    } else if is_among(OFFICIAL) || is_reserved("gov gouv gob govt go gv mil") {
        SourceKind::Official
    } else if is_among(NEWS) || places.any(|place| place == "news") {
        SourceKind::News
    } else {
        SourceKind::Unknown
    }
}

const OFFICIAL: &str = "gov mil int europa.eu un.org oecd.org imf.org worldbank.org wto.org iea.org irena.org bis.org \
    ilo.org fao.org unesco.org unicef.org iaea.org ipcc.ch iso.org w3.org ietf.org rfc-editor.org gc.ca canada.ca \
    admin.ch bund.de bundestag.de bundesregierung.de bundesbank.de destatis.de rki.de insee.fr senat.fr \
    assemblee-nationale.fr service-public.fr banque-france.fr parliament.uk nhs.uk bankofengland.co.uk boe.es ine.es \
    istat.it overheid.nl rijksoverheid.nl cbs.nl belgium.be fgov.be nic.in";

const SCHOLARLY: &str = "edu doi.org arxiv.org biorxiv.org medrxiv.org ssrn.com openalex.org semanticscholar.org \
    ncbi.nlm.nih.gov europepmc.org nature.com science.org sciencedirect.com springer.com wiley.com tandfonline.com \
    sagepub.com jstor.org ieee.org acm.org plos.org pnas.org cell.com thelancet.com nejm.org bmj.com jamanetwork.com \
    academic.oup.com cambridge.org frontiersin.org mdpi.com biomedcentral.com elifesciences.org aps.org acs.org \
    iop.org rsc.org nber.org repec.org aclanthology.org openreview.net hal.science cairn.info persee.fr \
    openedition.org scielo.org scielo.br cnki.net cochranelibrary.com";

const NEWS: &str = "reuters.com apnews.com afp.com bloomberg.com ft.com wsj.com nytimes.com washingtonpost.com \
    latimes.com usatoday.com economist.com theguardian.com bbc.com bbc.co.uk telegraph.co.uk independent.co.uk \
    thetimes.com cnn.com cnbc.com nbcnews.com cbsnews.com foxnews.com npr.org politico.com politico.eu axios.com \
    forbes.com time.com aljazeera.com euronews.com cbc.ca abc.net.au techcrunch.com theverge.com wired.com \
    arstechnica.com lemonde.fr lefigaro.fr lesechos.fr liberation.fr ouest-france.fr france24.com franceinfo.fr rfi.fr \
    spiegel.de zeit.de faz.net sueddeutsche.de handelsblatt.com tagesschau.de welt.de dw.com nzz.ch elpais.com \
    elmundo.es corriere.it repubblica.it nikkei.com asahi.com nhk.or.jp scmp.com xinhuanet.com caixin.com thepaper.cn \
    people.com.cn chinadaily.com.cn yna.co.kr thehindu.com indiatimes.com";

const FORUMS: &str = "reddit.com quora.com stackexchange.com stackoverflow.com superuser.com serverfault.com \
    askubuntu.com mathoverflow.net news.ycombinator.com lobste.rs groups.google.com x.com twitter.com facebook.com \
    instagram.com tiktok.com threads.net bsky.app discord.com t.me zhihu.com weibo.com tieba.baidu.com douban.com \
    v2ex.com gutefrage.net";

/// A host's or a path's first part.
const FORUM_PLACES: [&str; 10] = [
    "forum",
    "forums",
    "foro",
    "bbs",
    "community",
    "discuss",
    "discourse",
    "threads",
    "viewtopic.php",
    "showthread.php",
];

/// The address with its host, in lower-case ASCII and without a final dot.
fn parse(url: &str) -> Option<(Url, String)> {
    let address = Url::parse(url).ok().filter(|address| address.scheme() != "file")?;
    let host = address.host_str()?.trim_end_matches('.').to_owned();
    Some((address, host))
}

fn is_under(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// Some countries, such as `za`, are listed only through the suffixes under them.
fn is_top_level(label: &str) -> bool {
    psl::suffix(format!("co.{label}").as_bytes()).is_some_and(|suffix| suffix.is_known())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_the_registrable_domain() {
        for (url, site) in [
            ("https://News.Example.co.uk.:8443/a", "example.co.uk"),
            ("https://tides.github.io/a", "tides.github.io"),
            ("http://127.0.0.1:8080/a", "127.0.0.1:8080"),
            ("http://localhost:81/a", "localhost:81"),
            ("file:///notes/a.pdf", "file:///notes/a.pdf"),
        ] {
            assert_eq!(site_of(url), site);
        }
    }

    #[test]
    fn domains_are_taken_as_users_type_them() {
        for (typed, domain) in [
            (" https://www.Example.com/x?y ", "example.com"),
            ("*.example.com", "example.com"),
            ("\u{feff}example.com.", "example.com"),
            (".gov", "gov"),
            ("www.gov.uk", "www.gov.uk"),
            ("bücher.de", "xn--bcher-kva.de"),
            ("127.0.0.1:8080", "127.0.0.1"),
        ] {
            assert_eq!(normalise_domain(typed).unwrap(), domain);
            assert_eq!(normalise_domain(domain).unwrap(), domain);
        }
    }

    #[test]
    fn what_is_no_domain_is_named_in_the_error() {
        for typed in ["", "two words", "a.com,b.com", "a..com", "nytimes", "42", "ex*.com", "file:///a.com"] {
            assert!(normalise_domain(typed).unwrap_err().message.contains(&format!("“{typed}”")));
        }
    }

    #[test]
    fn only_whole_labels_of_the_host_match() {
        let domains = ["example.com".to_owned(), "gov".to_owned()];
        assert!(is_on("https://a.EXAMPLE.com./x", &domains) && is_on("https://nasa.gov", &domains));
        for url in ["https://notexample.com", "https://example.com.a.org", "https://example.com@a.org/example.com"] {
            assert!(!is_on(url, &domains), "{url}");
        }
    }

    #[test]
    fn kinds_cannot_be_claimed_by_a_subdomain() {
        for (url, kind) in [
            ("https://www.energy.gov/a", SourceKind::Official),
            ("https://www.ecologie.gouv.fr/a", SourceKind::Official),
            ("https://www.gov.uk/news/a", SourceKind::Official),
            ("https://pubmed.ncbi.nlm.nih.gov/1", SourceKind::Scholarly),
            ("https://www.ox.ac.uk/a", SourceKind::Scholarly),
            ("https://www.reuters.com/a", SourceKind::News),
            ("https://forum.example.com/a", SourceKind::Forum),
            ("file:///notes/a.pdf", SourceKind::OwnFile),
            ("https://gov.example.com/a.gov", SourceKind::Unknown),
            ("https://nature.com.example.org", SourceKind::Unknown),
            ("https://a.go.to", SourceKind::Unknown),
        ] {
            assert_eq!(kind_of(url), kind, "{url}");
        }
    }
}
