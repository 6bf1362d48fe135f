-- Every state that a sheet's playbook has had. The sheet's details hold the number and a copy of the one in use.
CREATE TABLE versions (
    sheet      INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    -- The one that was in use when it was made.
    parent     INTEGER,
    origin     TEXT NOT NULL,
    created_at TEXT NOT NULL,
    book       TEXT NOT NULL, -- JSON.
    PRIMARY KEY (sheet, number)
) STRICT;
INSERT INTO versions SELECT id, 1, NULL, 'first', imported_at, details -> 'playbook' FROM sheets;
UPDATE sheets SET details = json_set(details, '$.version', 1);

-- No row is ever deleted but with its sheet.
CREATE TABLE golden (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    sheet       INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    key         TEXT NOT NULL,
    environment INTEGER NOT NULL,
    origin      TEXT NOT NULL,
    -- The routine whose demonstration it stands for.
    routine     TEXT,
    heading     TEXT NOT NULL, -- JSON.
    -- What is right, and what the engine says of the recording. They differ where a person decided.
    verdict     INTEGER NOT NULL,
    judged      INTEGER NOT NULL,
    record      TEXT NOT NULL,
    added_at    TEXT NOT NULL,
    retired_at  TEXT,
    -- Null where the verdict was given anew or taken back.
    retired_for TEXT
) STRICT;
CREATE INDEX golden_of_case ON golden (sheet, environment, key);

-- Changes that would mend a case, and wait for a person.
CREATE TABLE heals (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    sheet INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    heal  TEXT NOT NULL -- JSON.
) STRICT;

CREATE TABLE sign_offs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    sheet    INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    sign_off TEXT NOT NULL, -- JSON.
    -- The cases as they were. Sealed JSON.
    cases    BLOB NOT NULL
) STRICT;

-- The content, playbook and sign-off that it ran with. JSON.
ALTER TABLE runs ADD tested TEXT;

-- The version of the playbook that it ran with.
ALTER TABLE run_cases ADD version INTEGER;
-- Equal where a case went wrong in the same way, and since when it has without a break.
ALTER TABLE run_cases ADD fingerprint TEXT;
ALTER TABLE run_cases ADD since TEXT;
