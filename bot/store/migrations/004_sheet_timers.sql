-- When each sheet's conditions and injuries end, so that a turn of game time reads no bodies.
CREATE VIEW timers_from_bodies AS SELECT
    campaign_id,
    id,
    (SELECT min(json_extract(value, '$.ends_at')) FROM json_each(body, '$.conditions'))
        AS condition_end,
    EXISTS (
        SELECT 1 FROM json_each(body, '$.conditions') WHERE json_extract(value, '$.rounds') NOT NULL
    ) AS has_rounds,
    (
        SELECT min(json_extract(value, '$.ends_at')) FROM json_each(body, '$.body.injuries')
        WHERE json_extract(value, '$.days')
    ) AS injury_end,
    -- The fewest days of an injury whose end is not yet fixed.
    (
        SELECT min(json_extract(value, '$.days')) FROM json_each(body, '$.body.injuries')
        WHERE json_extract(value, '$.days') AND json_extract(value, '$.ends_at') IS NULL
    ) AS new_injury_days
FROM things
WHERE kind = 'character' AND (instr(body, '"conditions":[{') OR instr(body, '"injuries":[{'))
    AND json_valid(body);

CREATE TABLE sheet_timers (
    campaign_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    condition_end INTEGER,
    has_rounds INTEGER NOT NULL,
    injury_end INTEGER,
    new_injury_days INTEGER,
    PRIMARY KEY (campaign_id, id)
) WITHOUT ROWID;
INSERT INTO sheet_timers SELECT * FROM timers_from_bodies;

CREATE TRIGGER timers_added AFTER INSERT ON things WHEN new.kind = 'character'
BEGIN
    INSERT INTO sheet_timers
    SELECT * FROM timers_from_bodies WHERE campaign_id = new.campaign_id AND id = new.id;
END;

CREATE TRIGGER timers_changed AFTER UPDATE ON things WHEN new.kind = 'character'
BEGIN
    DELETE FROM sheet_timers WHERE campaign_id = old.campaign_id AND id = old.id;
    INSERT INTO sheet_timers
    SELECT * FROM timers_from_bodies WHERE campaign_id = new.campaign_id AND id = new.id;
END;

CREATE TRIGGER timers_removed AFTER DELETE ON things WHEN old.kind = 'character'
BEGIN
    DELETE FROM sheet_timers WHERE campaign_id = old.campaign_id AND id = old.id;
END;
