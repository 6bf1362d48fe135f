-- Where the studio's runs go.
CREATE TABLE fleet (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    settings BLOB NOT NULL -- Sealed JSON.
) STRICT;
