//! Sources are stored once, however many runs read them. Each run keeps its own retrieval date.

use std::sync::Arc;

use rusqlite::Row;
use sourcier_types::{
    Result, failure,
    source::{Source, SourceInfo},
    stored::to_json,
};

use super::{json_at, search};
use crate::Store;

const OF_RUN: &str = "FROM run_sources JOIN sources ON sources.number = source WHERE run = ?1";

impl Store {
    pub fn add_source(&self, run: &str, source: &Source) -> Result<()> {
        let Source { info, text, parts, links } = source;
        self.write(|transaction| {
            // The text is the same for the same id, but a later run may have learned of a retraction.
            let known =
                transaction.execute("UPDATE sources SET info = ? WHERE id = ?", (to_json(info)?, &info.id))? == 1;
            if !known {
                let sql = "INSERT INTO sources (id, info, parts, links, text) VALUES (?, ?, ?, ?, ?)";
                transaction.execute(sql, (&info.id, to_json(info)?, to_json(parts)?, to_json(links)?, text))?;
                let searchable = search::searchable(&format!("{}\n{text}", info.title));
                let number = transaction.last_insert_rowid();
                transaction.execute("INSERT INTO source_search (rowid, text) VALUES (?, ?)", (number, searchable))?;
            }
            let sql = "INSERT OR IGNORE INTO run_sources SELECT ?, number, ? FROM sources WHERE id = ?";
            transaction.execute(sql, (run, info.retrieved, &info.id))?;
            Ok(())
        })
    }

    pub fn source(&self, run: &str, id: &str) -> Result<Arc<Source>> {
        self.row(&format!("SELECT info, retrieved, parts, links, text {OF_RUN} AND id = ?2"), (run, id), source_of)?
            .ok_or_else(|| failure!(NotFound, no_source, run, source = id))
    }

    pub fn sources(&self, run: &str) -> Result<Vec<Arc<Source>>> {
        self.rows(&format!("SELECT info, retrieved, parts, links, text {OF_RUN} ORDER BY source"), [run], source_of)
    }

    pub fn source_infos(&self, run: &str) -> Result<Vec<SourceInfo>> {
        self.rows(&format!("SELECT info, retrieved {OF_RUN} ORDER BY source"), [run], info_of)
    }
}

fn info_of(row: &Row) -> rusqlite::Result<SourceInfo> {
    Ok(SourceInfo { retrieved: row.get(1)?, ..json_at(row, 0)? })
}

fn source_of(row: &Row) -> rusqlite::Result<Arc<Source>> {
    Ok(Arc::new(Source { info: info_of(row)?, parts: json_at(row, 2)?, links: json_at(row, 3)?, text: row.get(4)? }))
}
