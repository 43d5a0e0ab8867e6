-- +goose Up

-- The facts that a person corrected, which a sync leaves alone: see store.Facts.
ALTER TABLE municipalities ADD COLUMN corrected INTEGER NOT NULL DEFAULT 0;

-- What the audit found: see store.Breach. It outlives the requests that it names.
CREATE TABLE breaches (
    id       INTEGER PRIMARY KEY,
    promise  TEXT NOT NULL,
    block    TEXT NOT NULL,
    ibge     TEXT NOT NULL,
    visit_id INTEGER NOT NULL,
    at       INTEGER NOT NULL, -- by the machine's clock
    url      TEXT NOT NULL,
    sentence TEXT NOT NULL,
    requests INTEGER NOT NULL,
    UNIQUE (visit_id, promise, block, at)
) STRICT;
