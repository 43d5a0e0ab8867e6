-- +goose Up

-- The revision during which each town last changed, so that a portal reads again
-- only those. The period is empty where the change concerns every quarter.
-- Triggers keep it, so that no writer can forget to.
CREATE TABLE touched (
    ibge     TEXT NOT NULL,
    period   TEXT NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (ibge, period)
) STRICT, WITHOUT ROWID;
CREATE INDEX touched_by_revision ON touched (revision);

-- +goose StatementBegin
CREATE TRIGGER touch_results_insert AFTER INSERT ON results BEGIN
    INSERT INTO touched VALUES (new.ibge, new.period, (SELECT n FROM revision)) ON CONFLICT DO UPDATE SET revision = excluded.revision;
END;
CREATE TRIGGER touch_results_update AFTER UPDATE ON results BEGIN
    INSERT INTO touched VALUES (new.ibge, new.period, (SELECT n FROM revision)) ON CONFLICT DO UPDATE SET revision = excluded.revision;
END;
CREATE TRIGGER touch_results_delete AFTER DELETE ON results BEGIN
    INSERT INTO touched VALUES (old.ibge, old.period, (SELECT n FROM revision)) ON CONFLICT DO UPDATE SET revision = excluded.revision;
END;
CREATE TRIGGER touch_municipalities_insert AFTER INSERT ON municipalities BEGIN
    INSERT INTO touched VALUES (new.ibge, '', (SELECT n FROM revision)) ON CONFLICT DO UPDATE SET revision = excluded.revision;
END;
CREATE TRIGGER touch_municipalities_update AFTER UPDATE ON municipalities BEGIN
    INSERT INTO touched VALUES (new.ibge, '', (SELECT n FROM revision)) ON CONFLICT DO UPDATE SET revision = excluded.revision;
END;
CREATE TRIGGER touch_municipalities_delete AFTER DELETE ON municipalities BEGIN
    INSERT INTO touched VALUES (old.ibge, '', (SELECT n FROM revision)) ON CONFLICT DO UPDATE SET revision = excluded.revision;
END;
CREATE TRIGGER touch_refusals_insert AFTER INSERT ON refusals BEGIN
    INSERT INTO touched VALUES (new.ibge, '', (SELECT n FROM revision)) ON CONFLICT DO UPDATE SET revision = excluded.revision;
END;
CREATE TRIGGER touch_refusals_update AFTER UPDATE ON refusals BEGIN
    INSERT INTO touched VALUES (new.ibge, '', (SELECT n FROM revision)) ON CONFLICT DO UPDATE SET revision = excluded.revision;
END;
CREATE TRIGGER touch_refusals_delete AFTER DELETE ON refusals BEGIN
    INSERT INTO touched VALUES (old.ibge, '', (SELECT n FROM revision)) ON CONFLICT DO UPDATE SET revision = excluded.revision;
END;
-- +goose StatementEnd
