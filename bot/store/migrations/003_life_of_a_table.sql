ALTER TABLE facts RENAME TO metadata;
UPDATE metadata SET name = 'secret' WHERE name = 'daily key';
INSERT OR IGNORE INTO metadata VALUES ('secret', lower(hex(randomblob(32))));

-- Whether the bot has been seen as a member of the server, and since when it has not been one.
ALTER TABLE server_defaults ADD COLUMN had_bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE server_defaults ADD COLUMN missing_since REAL;
-- Its saved rule sets, as JSON.
ALTER TABLE server_defaults ADD COLUMN rule_sets TEXT NOT NULL DEFAULT '[]';

-- from_schema_2/rows.py carries their rows over, then drops them. The record's lines stay where they are,
-- and the pragma leaves them pointing at the name "tables".
PRAGMA legacy_alter_table = ON;
ALTER TABLE tables RENAME TO old_tables;
ALTER TABLE careers RENAME TO old_careers;
ALTER TABLE results RENAME TO old_results;
ALTER TABLE dailies RENAME TO old_dailies;
PRAGMA legacy_alter_table = OFF;
DROP TABLE sitters;
DROP INDEX one_live_table_a_channel;
DROP INDEX tables_by_channel;
DROP INDEX tables_by_server;
DROP INDEX careers_by_age;
DROP INDEX dailies_by_day;

-- Everywhere below, a person is a keyed hash of a user id, and a scope is a server or a DM.
CREATE TABLE identities (
    slot INTEGER PRIMARY KEY,
    -- Both NULL once the slot has been wiped.
    person INTEGER,
    scope INTEGER,
    packed BLOB NOT NULL
);
CREATE UNIQUE INDEX identities_by_person ON identities (person, scope);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    scope INTEGER NOT NULL,
    -- NULL outside a server.
    guild_id INTEGER,
    channel_id INTEGER NOT NULL,
    -- The person whose private table it is, or 0.
    owner INTEGER NOT NULL,
    daily INTEGER NOT NULL,
    -- lobby, playing, parked, finished, ended or damaged.
    status TEXT NOT NULL,
    -- When it last opened, stopped being live or was called back. Moves leave it alone.
    active_at REAL NOT NULL,
    -- Its next deadline.
    due TEXT NOT NULL,
    due_at REAL NOT NULL,
    -- The table as JSON, without its cards.
    body TEXT NOT NULL,
    -- Where the cards lie, which a replay of the deal must reach. NULL in a lobby.
    position TEXT
);
CREATE UNIQUE INDEX one_live_table_a_channel ON tables (channel_id, owner)
WHERE status IN ('lobby', 'playing') AND NOT daily;
CREATE INDEX tables_by_channel ON tables (channel_id, owner, active_at);
CREATE INDEX tables_by_server ON tables (guild_id, status) WHERE NOT daily;
CREATE INDEX deadlines ON tables (status, due_at);

-- In record_lines, `chosen` is now 1 if a person chose the move, and 2 if they did so after a hint.

-- With these, one deal is read without replaying those before it.
CREATE TABLE deals (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    first_line INTEGER NOT NULL,
    -- What each seat gained, as JSON. NULL until it is scored, and for a practice deal.
    gains TEXT,
    ungraded INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE INDEX ungraded_deals ON deals (table_id) WHERE ungraded;

-- Everyone whom a table names.
CREATE TABLE players (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    person INTEGER NOT NULL,
    seated INTEGER NOT NULL,
    has_played INTEGER NOT NULL,
    PRIMARY KEY (table_id, person)
) WITHOUT ROWID;
CREATE INDEX players_by_person ON players (person);

CREATE TABLE careers (
    person INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    played_at REAL NOT NULL,
    rated_at REAL,
    -- What the leaderboard sorts by. NULL for someone who is not in it.
    ranking INTEGER,
    -- A MatchRecord as JSON.
    matches TEXT NOT NULL DEFAULT '{}',
    deals INTEGER NOT NULL DEFAULT 0,
    deals_won INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    best_deal INTEGER NOT NULL DEFAULT 0,
    choices INTEGER NOT NULL DEFAULT 0,
    good_choices INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (person, scope)
) WITHOUT ROWID;
CREATE INDEX leaderboard ON careers (scope, ranking DESC, person) WHERE ranking IS NOT NULL;
CREATE INDEX ranked_by_age ON careers (rated_at) WHERE ranking IS NOT NULL;
CREATE INDEX careers_by_age ON careers (played_at);

-- Points under rules other than Classic and Bicycle, whose points are in careers.
CREATE TABLE rule_points (
    person INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    -- A preset's key, or how house rules score.
    kind TEXT NOT NULL,
    deals INTEGER NOT NULL,
    points INTEGER NOT NULL,
    best_deal INTEGER NOT NULL,
    PRIMARY KEY (person, scope, kind),
    FOREIGN KEY (person, scope) REFERENCES careers ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE results (
    person INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    finished_at REAL NOT NULL,
    place INTEGER NOT NULL,
    -- The rating after the match and what the match changed, or NULL if it was not rated.
    rating REAL,
    rating_change REAL,
    uncertainty_change REAL,
    PRIMARY KEY (person, scope, table_id),
    FOREIGN KEY (person, scope) REFERENCES careers ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE dailies (
    person INTEGER NOT NULL,
    day INTEGER NOT NULL,
    -- Where it was finished. NULL until then, and in a DM.
    guild_id INTEGER,
    table_id INTEGER NOT NULL,
    score INTEGER,
    PRIMARY KEY (person, day)
) WITHOUT ROWID;
CREATE INDEX dailies_by_day ON dailies (day, guild_id, score DESC);

-- Each use of something that is limited. The subject is a keyed hash, so a limit outlasts being forgotten.
CREATE TABLE quotas (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    used_for INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    PRIMARY KEY (kind, subject, used_for)
) WITHOUT ROWID;
CREATE INDEX rated_pairs_by_table ON quotas (used_for) WHERE kind = 'rated pair';
