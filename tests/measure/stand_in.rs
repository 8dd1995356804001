//! Starts a stand-in for the web: a program that serves a corpus through Tavily's API and prints its address.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use crate::Outcome;

pub struct StandIn {
    url: String,
    child: Child,
}

impl StandIn {
    pub fn start(program: &Path, corpus: &[PathBuf], search_seconds: f64, read_seconds: f64) -> Outcome<Self> {
        let mut command = Command::new(program);
        command.args([format!("--search-seconds={search_seconds}"), format!("--read-seconds={read_seconds}")]);
        if !corpus.is_empty() {
            command.arg("--corpus").args(corpus);
        }
        let mut child =
            command.stdout(Stdio::piped()).spawn().map_err(|error| format!("{}: {error}", program.display()))?;
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url)?;
        Ok(Self { url: url.trim().to_owned(), child })
    }

    pub fn variables(&self) -> [(String, String); 2] {
        [("SOURCIER_TAVILY_URL".into(), self.url.clone()), ("TAVILY_API_KEY".into(), "stand-in".into())]
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
