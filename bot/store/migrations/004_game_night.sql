-- A slow game's status is 'slow' from its lobby until it stops. Its `due_at` leaves out the bot's total downtime,
-- which is in metadata, so that more downtime puts every such deadline off at once.
DROP INDEX one_live_table_a_channel;
CREATE UNIQUE INDEX one_live_table_a_channel ON tables (channel_id, owner)
WHERE status IN ('lobby', 'playing', 'slow') AND NOT daily;

-- The channels that new tables are confined to, as JSON.
ALTER TABLE server_defaults ADD COLUMN channels TEXT NOT NULL DEFAULT '[]';

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    scope INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    closed_at REAL,
    -- Whether the bot must take it up when it starts.
    has_work INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE UNIQUE INDEX one_tournament_a_channel ON tournaments (channel_id) WHERE closed_at IS NULL;
CREATE INDEX tournaments_by_server ON tournaments (scope);
CREATE INDEX tournaments_by_age ON tournaments (closed_at) WHERE closed_at IS NOT NULL;

-- Everyone whom a tournament names.
CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    person INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, person)
) WITHOUT ROWID;
CREATE INDEX entrants_by_person ON entrants (person);

-- The rating change as it was shown, and whether the match counted towards an established rating.
ALTER TABLE results ADD COLUMN gain INTEGER;
ALTER TABLE results ADD COLUMN in_full INTEGER NOT NULL DEFAULT 0;
UPDATE results SET gain = round(rating) - round(rating - rating_change) WHERE rating IS NOT NULL;
CREATE INDEX rated_results_by_table ON results (table_id) WHERE rating IS NOT NULL;
CREATE INDEX careers_by_server ON careers (scope);

CREATE TABLE seasons (
    person INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    -- Counted from January of the year 0.
    month INTEGER NOT NULL,
    gain INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (person, scope, month),
    FOREIGN KEY (person, scope) REFERENCES careers ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX season_leaders ON seasons (month, scope, gain DESC, person);
INSERT INTO seasons
SELECT person, scope,
       12 * strftime('%Y', finished_at, 'unixepoch') + strftime('%m', finished_at, 'unixepoch') - 1 AS month,
       sum(gain), count(*)
FROM results WHERE gain IS NOT NULL GROUP BY person, scope, month;

-- With these two, a season that is over can be awarded again as things stood at its end.
CREATE TABLE barred_from_seasons (
    person INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    month INTEGER NOT NULL,
    PRIMARY KEY (person, scope, month),
    FOREIGN KEY (person, scope, month) REFERENCES seasons ON DELETE CASCADE
) WITHOUT ROWID;

-- The greatest gain of anyone who has been forgotten since.
CREATE TABLE forgotten_gains (
    scope INTEGER NOT NULL,
    month INTEGER NOT NULL,
    gain INTEGER NOT NULL,
    PRIMARY KEY (scope, month)
) WITHOUT ROWID;

CREATE TABLE titles (
    person INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    month INTEGER NOT NULL,
    -- 0 for a season.
    tournament_id INTEGER NOT NULL,
    PRIMARY KEY (person, scope, month, tournament_id),
    FOREIGN KEY (person, scope) REFERENCES careers ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE bars (
    scope INTEGER NOT NULL,
    person INTEGER NOT NULL,
    PRIMARY KEY (scope, person)
) WITHOUT ROWID;

-- What moderators have done. A person is NULL once forgotten.
CREATE TABLE acts (
    id INTEGER PRIMARY KEY,
    scope INTEGER NOT NULL,
    at REAL NOT NULL,
    deed TEXT NOT NULL,
    moderator INTEGER,
    person INTEGER,
    channel_id INTEGER
);
CREATE INDEX acts_by_server ON acts (scope);
CREATE INDEX acts_by_age ON acts (at);
CREATE INDEX acts_by_moderator ON acts (moderator);
CREATE INDEX acts_by_person ON acts (person);
