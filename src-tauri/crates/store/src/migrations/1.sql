CREATE TABLE settings (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    json TEXT NOT NULL
);

CREATE TABLE runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    origin TEXT NOT NULL,
    parent TEXT,
    series TEXT NOT NULL,
    created_at TEXT NOT NULL,
    pinned INTEGER NOT NULL DEFAULT 0,
    deleted_at TEXT,
    name TEXT,
    question TEXT NOT NULL
);
CREATE INDEX runs_by_series ON runs (series);
CREATE INDEX runs_by_status ON runs (status);

-- A run's decisions and the answers to its outside calls, each under its place in the run.
CREATE TABLE journal (
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (run, key)
);

-- A resumed run emits its earlier events again. The hash keeps each once.
CREATE TABLE events (
    number INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    json TEXT NOT NULL,
    UNIQUE (run, hash)
);

CREATE TABLE calls (
    number INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    json TEXT NOT NULL
);
CREATE INDEX calls_by_run ON calls (run);

CREATE TABLE sources (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    info TEXT NOT NULL,
    parts TEXT NOT NULL,
    links TEXT NOT NULL,
    text TEXT NOT NULL
);

CREATE TABLE run_sources (
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    source INTEGER NOT NULL REFERENCES sources (number),
    retrieved TEXT NOT NULL,
    PRIMARY KEY (run, source)
) WITHOUT ROWID;
CREATE INDEX run_sources_by_source ON run_sources (source);

CREATE TABLE watches (
    series TEXT PRIMARY KEY,
    every TEXT NOT NULL,
    dollars REAL,
    next_at TEXT NOT NULL
);

-- Their rowids are runs.number and sources.number.
CREATE VIRTUAL TABLE run_search USING fts5 (text, content = '', contentless_delete = 1);
CREATE VIRTUAL TABLE source_search USING fts5 (text, content = '', contentless_delete = 1);
