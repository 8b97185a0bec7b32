-- A private table belongs to one person, and does not hold its channel against anyone else.
ALTER TABLE tables ADD COLUMN owner INTEGER NOT NULL DEFAULT 0;
DROP INDEX one_live_table_a_channel;
CREATE UNIQUE INDEX one_live_table_a_channel ON tables (channel_id, owner) WHERE status IN ('lobby', 'playing');
-- A daily deal has no channel, and takes all its shuffles from this.
ALTER TABLE tables ADD COLUMN seed TEXT;
-- Whether a person chose the move, which is what a review looks at.
ALTER TABLE record_lines ADD COLUMN chosen INTEGER NOT NULL DEFAULT 0;

CREATE TABLE careers (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    -- NULL until the first rated match.
    rating REAL,
    played_at REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX ranking ON careers (guild_id, rating DESC, user_id);
CREATE INDEX careers_by_age ON careers (played_at);

CREATE TABLE results (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    finished_at REAL NOT NULL,
    place INTEGER NOT NULL,
    -- The rating after the match, or NULL if it was not rated.
    rating REAL,
    PRIMARY KEY (user_id, guild_id, table_id),
    FOREIGN KEY (user_id, guild_id) REFERENCES careers ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE dailies (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    guild_id INTEGER,
    table_id INTEGER NOT NULL,
    -- NULL until the deal is over.
    score INTEGER,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;
CREATE INDEX dailies_by_day ON dailies (day, guild_id, score DESC);

-- A keyed hash of who has started a day's deal, so that being forgotten is no way to start it again.
CREATE TABLE daily_tickets (
    day INTEGER NOT NULL,
    ticket TEXT NOT NULL,
    PRIMARY KEY (day, ticket)
) WITHOUT ROWID;
