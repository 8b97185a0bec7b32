-- Inserting a change into this view saves all of it. A batch of changes is then one statement:
-- one trip to the database's thread, one transaction and one sync. It is made anew for each connection.
CREATE TEMP VIEW changes (id, body, position, filing, first_line, lines, sitters) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL;

CREATE TEMP TRIGGER save_change INSTEAD OF INSERT ON changes
BEGIN
    INSERT INTO tables (id, guild_id, channel_id, status, since, body)
    SELECT NEW.id, json_extract(NEW.filing, '$[0]'), json_extract(NEW.filing, '$[1]'),
           json_extract(NEW.filing, '$[2]'), json_extract(NEW.filing, '$[3]'), ''
    WHERE NEW.filing IS NOT NULL
    ON CONFLICT (id) DO UPDATE SET status = excluded.status, since = excluded.since;

    UPDATE tables SET body = NEW.body, position = NEW.position WHERE id = NEW.id;

    INSERT INTO record_lines SELECT NEW.id, NEW.first_line + key, value FROM json_each(NEW.lines);

    DELETE FROM sitters WHERE table_id = NEW.id AND NEW.sitters IS NOT NULL;
    INSERT INTO sitters
    SELECT NEW.id, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
    FROM json_each(NEW.sitters);
END;
