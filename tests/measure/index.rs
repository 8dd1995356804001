//! Indexes 1,000 and then 10,000 text documents made from the corpus, and searches them.

use std::{
    fs,
    ops::ControlFlow,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use sourcier_engine::{library::Library, providers::Query, run::SearchOptions};

/// About 1,500 words.
const DOCUMENT_BYTES: usize = 10_000;
const SEARCHES: usize = 200;
const QUERY_WORDS: usize = 12;

struct Article {
    language: String,
    text: String,
}

pub fn run(data: &Path) -> crate::Outcome {
    let articles = corpus(&data.join("corpus"))?;
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    println!("Memory is the whole process's peak so far, the corpus included: {} before indexing.", peak_memory());
    println!("| Documents | Text | Indexing | Each | Unchanged | Index | Peak memory | Search: median | 95% | Worst |");
    println!("| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    for count in [1_000, 10_000] {
        let scratch = tempfile::tempdir()?;
        let (folder, index) = (scratch.path().join("documents"), scratch.path().join("index.sqlite"));
        let bytes = write_documents(&folder, &articles, count)?;
        let (library, paths) = (Arc::new(Library::open(&index)?), vec![folder]);
        let refresh = || -> Result<f64, Box<dyn std::error::Error>> {
            let started = Instant::now();
            let status = library.refresh(&paths, &|_| ControlFlow::Continue(()))?;
            match status.unreadable.first() {
                Some(file) => Err(format!("{}: {}", file.path.display(), file.failure).into()),
                None => Ok(started.elapsed().as_secs_f64()),
            }
        };
        let (indexing, unchanged) = (refresh()?, refresh()?);

        let provider = library.provider(paths.clone());
        let mut random = fastrand::Rng::with_seed(2);
        let mut times = Vec::new();
        for _ in 0..SEARCHES {
            let query = query_from(&articles[random.usize(..articles.len())]);
            let started = Instant::now();
            runtime.block_on(provider.search(&query))?;
            times.push(started.elapsed());
        }
        times.sort();
        let [median, most, worst] = [SEARCHES / 2, SEARCHES * 95 / 100, SEARCHES - 1].map(|at| milliseconds(times[at]));
        println!(
            "| {count} | {} MB | {indexing:.1} s | {:.2} ms | {unchanged:.2} s | {} MB | {} | {median} | {most} | {worst} |",
            bytes >> 20,
            indexing * 1000.0 / count as f64,
            fs::metadata(&index)?.len() >> 20,
            peak_memory(),
        );
    }
    Ok(())
}

/// Ordered by language, so that neighbours can make up one document.
fn corpus(folder: &Path) -> std::io::Result<Vec<Article>> {
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "gz" || extension == "jsonl"));
    files.sort();
    let mut articles = Vec::new();
    for row in files.iter().flat_map(|file| crate::data::rows(file)) {
        let language = row["lang"].as_str().unwrap_or("en").to_owned();
        let text = row["text"].as_str().map(str::trim).filter(|text| !text.is_empty());
        articles.extend(text.map(|text| Article { language, text: text.to_owned() }));
    }
    if articles.is_empty() {
        return Err(std::io::Error::other(format!("{} holds no articles.", folder.display())));
    }
    articles.sort_by(|a, b| a.language.cmp(&b.language));
    Ok(articles)
}

/// Each is an article, and as many of the next ones as bring it to an ordinary length. Returns their total size.
fn write_documents(folder: &Path, articles: &[Article], count: usize) -> std::io::Result<usize> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut bytes = 0;
    for number in 0..count {
        let mut text = String::new();
        let mut next = random.usize(..articles.len());
        while text.len() < DOCUMENT_BYTES {
            text.push_str(&articles[next % articles.len()].text);
            text.push_str("\n\n");
            next += 1;
        }
        let subfolder = folder.join((number / 100).to_string());
        fs::create_dir_all(&subfolder)?;
        fs::write(subfolder.join(format!("{number}.txt")), &text)?;
        bytes += text.len();
    }
    Ok(bytes)
}

/// A question's worth of words from the middle of an article, common ones included.
fn query_from(article: &Article) -> Query {
    let middle = &article.text[article.text.floor_char_boundary(article.text.len() / 2)..];
    let text = middle.split_whitespace().take(QUERY_WORDS).collect::<Vec<_>>().join(" ");
    let today = chrono::Local::now().date_naive();
    Query { text, language: article.language.clone(), options: SearchOptions::default(), today }
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1000.0)
}

fn peak_memory() -> String {
    crate::memory::megabytes(std::process::id(), "VmHWM").map_or("unknown".to_owned(), |size| format!("{size:.0} MB"))
}
