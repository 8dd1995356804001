//! The engine and the command line against loopback servers, real SQLite files and real PDFs.
//! One binary, since each would spend most of its time linking.

#[path = "../support/mod.rs"]
mod support;

mod charges;
mod checking;
mod command_line;
mod export;
mod failures;
mod history;
mod keys;
mod library;
mod models;
mod orders;
mod page_reader;
mod planning;
mod providers;
mod reading;
mod reading_exactly;
mod recipients;
mod recovery;
mod research;
mod resuming;
mod sequels;
mod sharing;
mod sources;
mod streaming;
mod stress;
mod upgrades;
mod walls;
mod writing;
