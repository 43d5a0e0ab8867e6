-- Instants are Unix microseconds. Days (2026-10-02) and periods (2026-T4) are
-- text, in America/Sao_Paulo.

-- +goose Up
CREATE TABLE municipalities (
    ibge       TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    uf         TEXT NOT NULL,
    capital    INTEGER NOT NULL,
    population INTEGER NOT NULL, -- 0 when unknown
    latitude   REAL,
    longitude  REAL,
    url        TEXT NOT NULL, -- empty when no site is known
    url_source TEXT NOT NULL,
    confirmed  INTEGER NOT NULL,
    -- What the host resolved to when it was last queued, separated by spaces.
    addresses  TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE TABLE results (
    id                INTEGER PRIMARY KEY,
    ibge              TEXT NOT NULL REFERENCES municipalities,
    period            TEXT NOT NULL,
    state             TEXT NOT NULL,
    retracted_at      INTEGER,
    retraction_reason TEXT,
    summary           TEXT NOT NULL, -- measurement.Summary as JSON
    -- Last, so that reading summaries never pages through it.
    details           TEXT NOT NULL  -- the rest of the Measurement as JSON
) STRICT;
CREATE UNIQUE INDEX results_standing ON results (ibge, period) WHERE retracted_at IS NULL;
CREATE INDEX results_by_period ON results (period);

-- Stretches of days in which robots.txt forbade the home page.
CREATE TABLE refusals (
    id           INTEGER PRIMARY KEY,
    ibge         TEXT NOT NULL REFERENCES municipalities,
    since        TEXT NOT NULL,
    confirmed_on TEXT NOT NULL,
    until        TEXT,
    rule_line    INTEGER NOT NULL,
    rule_text    TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX refusals_open ON refusals (ibge) WHERE until IS NULL;
CREATE INDEX refusals_by_town ON refusals (ibge, since);

-- What each monthly check saw. The state is empty when the home page answered.
CREATE TABLE pulses (
    ibge   TEXT NOT NULL REFERENCES municipalities,
    day    TEXT NOT NULL,
    state  TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (ibge, day)
) STRICT, WITHOUT ROWID;

-- Suspensions, agreements, rests and pauses. Lifted ones stay, for the audit.
CREATE TABLE restrictions (
    id         INTEGER PRIMARY KEY,
    kind       TEXT NOT NULL,
    target     TEXT NOT NULL,
    reason     TEXT NOT NULL, -- private: it may name who asked
    created_at INTEGER NOT NULL, -- by the machine's clock, as the ledger's times are
    lifted_at  INTEGER,          -- likewise
    until      INTEGER,          -- by the calendar clock, which a rehearsal may shift
    hours      TEXT NOT NULL,
    delay      INTEGER NOT NULL
) STRICT;

-- One counter that moves whenever something public changes, so that a portal
-- in any process knows when its cached pages are stale.
CREATE TABLE revision (n INTEGER NOT NULL) STRICT;
INSERT INTO revision VALUES (0);
