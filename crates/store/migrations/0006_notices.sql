-- What a webhook was last told of a sheet.
CREATE TABLE tellings (
    sheet       INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    environment INTEGER NOT NULL,
    outcome     TEXT,
    -- Why the last try failed. JSON.
    problem     TEXT,
    PRIMARY KEY (sheet, environment)
) STRICT, WITHOUT ROWID;
