-- The mapping is part of the playbook.
UPDATE sheets SET details = json_remove(
    json_set(details, '$.playbook', json_set(coalesce(details -> 'playbook', '{}'), '$.mapping', details -> 'mapping')),
    '$.mapping'
);

-- The file of data rows and the rows that were added. Sealed JSON.
ALTER TABLE sources ADD data BLOB;

-- What a held case would have to be told. JSON.
ALTER TABLE run_cases ADD needs TEXT;

-- A JSON list.
ALTER TABLE runs ADD notices TEXT NOT NULL DEFAULT '[]';
