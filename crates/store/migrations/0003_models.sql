-- The model that this data folder is connected to.
CREATE TABLE connection (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    settings BLOB NOT NULL -- Sealed JSON.
) STRICT;

-- What a model made of a case, by the case's content hash.
CREATE TABLE interpretations (
    sheet INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    hash  TEXT NOT NULL,
    body  BLOB NOT NULL, -- Sealed JSON.
    PRIMARY KEY (sheet, hash)
) STRICT, WITHOUT ROWID;

CREATE TABLE model_calls (
    id      INTEGER PRIMARY KEY,
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    -- Null for a correction or a draft.
    run     INTEGER REFERENCES runs ON DELETE CASCADE,
    call    TEXT NOT NULL -- JSON.
) STRICT;
CREATE INDEX calls_of_run ON model_calls (run, project);

-- The model that the run used, and what went wrong with it. JSON.
ALTER TABLE runs ADD model TEXT;
