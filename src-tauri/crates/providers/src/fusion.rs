//! Makes one list of several providers' hits.

use sourcier_types::{
    addresses::{canonical_url, doi_key},
    registry::Holdings,
};

use super::Hit;

/// The usual constant of reciprocal rank fusion: agreement between lists counts for more than a high place in one.
const RANK_OFFSET: f64 = 60.0;

/// Best first. Hits that share an address or a DOI become one, with all that is known of it.
pub fn merge(lists: Vec<Vec<Hit>>) -> Vec<Hit> {
    let mut works: Vec<Work> = Vec::new();
    for (list, hits) in lists.into_iter().enumerate() {
        for (rank, hit) in hits.into_iter().enumerate() {
            let keys = std::iter::once(canonical_url(&hit.url)).chain(hit.doi.as_deref().map(doi_key)).collect();
            let mut work = Work { hit, keys, places: vec![(list, rank)] };
            // A hit can join two works, one by its address and one by its DOI.
            while let Some(same) = works.iter().position(|known| known.keys.iter().any(|key| work.keys.contains(key))) {
                work = works.remove(same).join(work);
            }
            works.push(work);
        }
    }
    works.sort_by(|a, b| b.score().total_cmp(&a.score()).then(a.places.cmp(&b.places)));
    works.into_iter().map(|work| work.hit).collect()
}

struct Work {
    hit: Hit,
    keys: Vec<String>,
    /// Its best rank in each list that has it, by list.
    places: Vec<(usize, usize)>,
}

impl Work {
    fn score(&self) -> f64 {
        self.places.iter().map(|&(_, rank)| 1.0 / (RANK_OFFSET + rank as f64)).sum()
    }

    fn join(mut self, later: Self) -> Self {
        self.keys.extend(later.keys);
        self.places.extend(later.places);
        self.places.sort_unstable();
        self.places.dedup_by_key(|place| place.0);
        Self { hit: richest(self.hit, later.hit), ..self }
    }
}

fn richest(first: Hit, second: Hit) -> Hit {
    // A catalogue knows a paper's true title and its open copy, and an encyclopedia can read its own address.
    let authority = |hit: &Hit| match hit.provider.terms().holds {
        Holdings::Papers => 2,
        Holdings::RecordsOfPapers | Holdings::Articles => 1,
        Holdings::Pages => 0,
    };
    let (main, other) = if authority(&second) > authority(&first) { (second, first) } else { (first, second) };
    Hit {
        url: main.url,
        title: if main.title.is_empty() { other.title } else { main.title },
        snippet: if other.snippet.len() > main.snippet.len() { other.snippet } else { main.snippet },
        published: main.published.or(other.published),
        authors: if other.authors.len() > main.authors.len() { other.authors } else { main.authors },
        publisher: main.publisher.or(other.publisher),
        doi: main.doi.or(other.doi),
        retracted: main.retracted || other.retracted,
        provider: main.provider,
    }
}

#[cfg(test)]
mod tests {
    use sourcier_types::settings::ProviderName;

    use super::*;

    fn page(url: &str) -> Hit {
        Hit::new(ProviderName::Tavily, url, "A page", "")
    }

    #[test]
    fn agreement_ranks_first_and_a_repeat_within_a_list_is_not_agreement() {
        let first = ["https://a.example", "https://b.example", "https://c.example", "https://b.example/#x"].map(page);
        let second = ["https://d.example", "http://www.c.example/?utm_medium=feed"].map(page);
        let urls: Vec<String> = merge(vec![first.into(), second.into()]).into_iter().map(|hit| hit.url).collect();
        assert_eq!(urls, ["https://c.example", "https://a.example", "https://d.example", "https://b.example"]);
    }

    #[test]
    fn a_paper_joins_its_copies_and_stays_retracted() {
        let paper = Hit {
            doi: Some("10.1000/abc".into()),
            retracted: true,
            ..Hit::new(ProviderName::Openalex, "https://open.example/1.pdf", "Tides", "An abstract.")
        };
        let copies = vec![page("https://doi.org/10.1000/ABC"), page("https://open.example/1.pdf")];
        assert_eq!(merge(vec![copies, vec![paper.clone()]]), [paper]);
    }
}
