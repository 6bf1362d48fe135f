-- Why the sheet could not be loaded the last time, until it can. JSON.
ALTER TABLE sheets ADD problem TEXT;

-- 0 is the project's own.
ALTER TABLE runs ADD environment INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD environment_name TEXT;
-- Tells whether two runs saw the app in the same way. An approval holds only where it is equal.
ALTER TABLE runs ADD profile TEXT;
ALTER TABLE runs ADD skipped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD by_approval INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD by_hand INTEGER NOT NULL DEFAULT 0;
-- What a resumed run had done before.
ALTER TABLE runs ADD earlier_millis INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD earlier_cases INTEGER NOT NULL DEFAULT 0;
-- 'own': in a folder that goes when the run is old, and is then 'removed'. 'kept': among the files that stay.
ALTER TABLE runs ADD evidence TEXT NOT NULL DEFAULT 'kept';

-- Where a person or an approval gave the verdict: which, as JSON, and the engine's verdict under it.
ALTER TABLE run_cases ADD decision TEXT;
ALTER TABLE run_cases ADD judged INTEGER;
ALTER TABLE run_cases ADD baseline INTEGER;
-- What it shares with other cases that went wrong for the same reason. JSON.
ALTER TABLE run_cases ADD cause TEXT;

-- A resumed run's results are newer than those of the runs after it.
DROP INDEX case_history;
CREATE INDEX case_history ON run_cases (sheet, key, finished_at, run) WHERE verdict IS NOT NULL;

-- Outlives the run that it was made from.
CREATE TABLE baselines (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    sheet       INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    key         TEXT NOT NULL,
    environment INTEGER NOT NULL,
    profile     TEXT NOT NULL,
    record      TEXT NOT NULL,
    details     TEXT NOT NULL, -- JSON.
    approved_at TEXT NOT NULL,
    UNIQUE (sheet, environment, key)
) STRICT;

-- Each case's newest result in each environment, so that no view has to search the history.
CREATE TABLE standings (
    sheet       INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    key         TEXT NOT NULL,
    environment INTEGER NOT NULL,
    run         INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    verdict     INTEGER NOT NULL,
    -- When it finished, then its run: the greater is the newer.
    recency     TEXT NOT NULL,
    -- 1 by approval, 2 by hand.
    decided     INTEGER NOT NULL,
    -- The last ten verdicts, newest first, a digit each.
    recent      TEXT NOT NULL,
    -- The case has left the sheet.
    gone        INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (sheet, key, environment)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_verdict ON standings (sheet, gone, verdict, environment, run, position);

-- Whoever sets a verdict, the run's totals and the case's standing follow.
CREATE TRIGGER verdict_set AFTER UPDATE OF verdict ON run_cases BEGIN
    UPDATE runs SET
        fail = fail + (new.verdict IS 0) - (old.verdict IS 0),
        error = error + (new.verdict IS 1) - (old.verdict IS 1),
        needs_review = needs_review + (new.verdict IS 2) - (old.verdict IS 2),
        pass = pass + (new.verdict IS 3) - (old.verdict IS 3),
        by_approval = by_approval + (new.baseline NOTNULL) - (old.baseline NOTNULL),
        by_hand = by_hand + (new.decision NOTNULL AND new.baseline ISNULL) - (old.decision NOTNULL AND old.baseline ISNULL)
    WHERE id = new.run;

    DELETE FROM standings WHERE new.verdict ISNULL AND sheet = new.sheet AND key = new.key AND run = new.run;

    INSERT INTO standings (sheet, key, environment, recency, run, position, verdict, decided, recent)
    SELECT new.sheet, new.key, environment, max(recency), run, position, verdict, decided, group_concat(verdict, '' ORDER BY recency DESC)
    FROM (
        SELECT environment, run, position, verdict, (decision NOTNULL) + (decision NOTNULL AND baseline ISNULL) AS decided,
            format('%s %12d', run_cases.finished_at, run) AS recency
        FROM run_cases INDEXED BY case_history CROSS JOIN runs ON runs.id = run
        WHERE run_cases.sheet = new.sheet AND key = new.key AND verdict IS NOT NULL
            AND environment = (SELECT environment FROM runs WHERE id = new.run)
        ORDER BY run_cases.finished_at DESC, run DESC LIMIT 10
    )
    WHERE true HAVING count(*) > 0
    ON CONFLICT DO UPDATE SET
        recency = excluded.recency, run = excluded.run, position = excluded.position, verdict = excluded.verdict,
        decided = excluded.decided, recent = excluded.recent;
END;

UPDATE run_cases SET verdict = verdict WHERE (run, position) IN (SELECT run, position FROM last_results);
DROP TABLE last_results;
