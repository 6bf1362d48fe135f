-- Ids are never reused: they name evidence folders and stand in bookmarked addresses.

CREATE TABLE projects (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Finds a project that Rowcall made by itself: the demo, or a sheet run from the command line.
    handle     TEXT UNIQUE,
    settings   BLOB NOT NULL, -- Sealed JSON.
    created_at TEXT NOT NULL
) STRICT;

CREATE TABLE sheets (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    project     INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    name        TEXT NOT NULL,
    -- Counts the changes to the source and to how it is read.
    revision    INTEGER NOT NULL DEFAULT 1,
    details     TEXT NOT NULL, -- JSON.
    imported_at TEXT NOT NULL
) STRICT;
CREATE INDEX sheets_of_project ON sheets (project);

-- Cases are read from the source on demand, so that a better reader reaches old sheets.
CREATE TABLE sources (
    sheet INTEGER PRIMARY KEY REFERENCES sheets ON DELETE CASCADE,
    bytes BLOB NOT NULL -- Sealed.
) STRICT;

CREATE TABLE memories (
    sheet  INTEGER PRIMARY KEY REFERENCES sheets ON DELETE CASCADE,
    memory BLOB NOT NULL -- Sealed JSON.
) STRICT;

CREATE TABLE runs (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    sheet        INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    state        TEXT NOT NULL DEFAULT 'queued',
    stop_asked   INTEGER NOT NULL DEFAULT 0,
    url          TEXT NOT NULL,
    cases        INTEGER NOT NULL,
    pass         INTEGER NOT NULL DEFAULT 0,
    fail         INTEGER NOT NULL DEFAULT 0,
    needs_review INTEGER NOT NULL DEFAULT 0,
    error        INTEGER NOT NULL DEFAULT 0,
    problem      TEXT, -- JSON.
    last_event   INTEGER NOT NULL DEFAULT 0,
    created_at   TEXT NOT NULL,
    started_at   TEXT,
    finished_at  TEXT
) STRICT;
CREATE INDEX runs_of_sheet ON runs (sheet);
CREATE INDEX unfinished_runs ON runs (sheet) WHERE finished_at IS NULL;

CREATE TABLE run_cases (
    run         INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    sheet       INTEGER NOT NULL,
    key         TEXT NOT NULL,
    heading     TEXT NOT NULL, -- JSON.
    -- The rest is set together, when the case finishes. Verdicts count up from the one that most needs attention.
    verdict     INTEGER,
    reason      TEXT, -- JSON.
    millis      INTEGER,
    record      TEXT, -- The hash of its evidence file.
    finished_at TEXT,
    PRIMARY KEY (run, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX case_history ON run_cases (sheet, key, run) WHERE verdict IS NOT NULL;

-- Each case's newest result, so that a list of cases does not search the history.
CREATE TABLE last_results (
    sheet    INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    key      TEXT NOT NULL,
    run      INTEGER NOT NULL,
    position INTEGER NOT NULL,
    verdict  INTEGER NOT NULL,
    PRIMARY KEY (sheet, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE events (
    run   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    id    INTEGER NOT NULL,
    event TEXT NOT NULL, -- JSON.
    PRIMARY KEY (run, id)
) STRICT, WITHOUT ROWID;
