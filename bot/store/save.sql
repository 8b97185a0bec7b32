-- Inserting a change into this view saves all of it. A batch of changes is then one statement:
-- one trip to the database's thread, one transaction and one sync. It is made anew for each connection.
-- The columns are the fields of `Change` in change.py.
CREATE TEMP VIEW changes (id, body, position, first_line, lines, chosen_line, filing, sitters, results, daily) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL;

-- An ordinary move needs only this, so a batch of them is inserted here.
CREATE TEMP VIEW moves (id, body, position, first_line, lines, chosen_line) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL;

CREATE TEMP TRIGGER save_move INSTEAD OF INSERT ON moves
BEGIN
    UPDATE tables SET body = NEW.body, position = NEW.position WHERE id = NEW.id;

    INSERT INTO record_lines
    SELECT NEW.id, NEW.first_line + key, value, NEW.first_line + key IS NEW.chosen_line FROM json_each(NEW.lines);
END;

CREATE TEMP TRIGGER save_change INSTEAD OF INSERT ON changes
BEGIN
    INSERT INTO tables (id, guild_id, channel_id, owner, seed, status, since, body)
    SELECT NEW.id, json_extract(NEW.filing, '$.guild_id'), json_extract(NEW.filing, '$.channel_id'),
           json_extract(NEW.filing, '$.owner'), json_extract(NEW.filing, '$.seed'),
           json_extract(NEW.filing, '$.status'), json_extract(NEW.filing, '$.since'), ''
    WHERE NEW.filing IS NOT NULL
    ON CONFLICT (id) DO UPDATE SET status = excluded.status, since = excluded.since;

    INSERT INTO moves VALUES (NEW.id, NEW.body, NEW.position, NEW.first_line, NEW.lines, NEW.chosen_line);

    DELETE FROM sitters WHERE table_id = NEW.id AND NEW.sitters IS NOT NULL;
    INSERT INTO sitters
    SELECT NEW.id, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
    FROM json_each(NEW.sitters);

    INSERT INTO careers
    SELECT json_extract(value, '$.user_id'), json_extract(value, '$.guild_id'), json_extract(value, '$.rating'),
           json_extract(value, '$.at'), json_extract(value, '$.career')
    FROM json_each(NEW.results) WHERE true
    ON CONFLICT DO UPDATE SET rating = coalesce(excluded.rating, rating), played_at = excluded.played_at,
                              body = excluded.body;
    INSERT INTO results
    SELECT json_extract(value, '$.user_id'), json_extract(value, '$.guild_id'), NEW.id, json_extract(value, '$.at'),
           json_extract(value, '$.place'), json_extract(value, '$.rating')
    FROM json_each(NEW.results);

    INSERT INTO dailies
    SELECT json_extract(NEW.filing, '$.owner'), json_extract(NEW.daily, '$.day'),
           json_extract(NEW.filing, '$.guild_id'), NEW.id, json_extract(NEW.daily, '$.score')
    WHERE NEW.daily IS NOT NULL
    ON CONFLICT DO UPDATE SET score = excluded.score WHERE table_id = NEW.id;
END;
