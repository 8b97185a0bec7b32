CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER,
    channel_id INTEGER,
    status TEXT NOT NULL,
    -- When the status last changed. Moves leave it alone, so they touch no index.
    since REAL NOT NULL,
    -- The table as JSON, without its cards.
    body TEXT NOT NULL,
    -- Where the cards lie, which a replay of the record must reach. NULL before the deal.
    position TEXT
);
CREATE UNIQUE INDEX one_live_table_a_channel ON tables (channel_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX tables_by_channel ON tables (channel_id, since);
CREATE INDEX tables_by_server ON tables (guild_id, status);
CREATE INDEX tables_by_status ON tables (status, since);

CREATE TABLE record_lines (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- Everyone whose id is in a table's body.
CREATE TABLE sitters (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    seated INTEGER NOT NULL,
    has_played INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX sitters_by_person ON sitters (user_id);

CREATE TABLE server_defaults (
    guild_id INTEGER PRIMARY KEY,
    options TEXT NOT NULL
);

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
