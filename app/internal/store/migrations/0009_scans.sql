-- +goose Up

-- A site owner's agreement to the full-site scan (P20). One that has ended is
-- kept, as the audit holds old runs against it. The pages are in a file of their own.
CREATE TABLE scan_agreements (
    id         INTEGER PRIMARY KEY,
    ibge       TEXT NOT NULL REFERENCES municipalities,
    site       TEXT NOT NULL,
    agreed_by  TEXT NOT NULL, -- private
    since      INTEGER NOT NULL, -- by the calendar clock
    started_at INTEGER NOT NULL, -- by the machine's clock, as the ledger is
    ended_at   INTEGER,
    terms      TEXT NOT NULL, -- JSON: see store.ScanTerms
    asked      TEXT -- JSON: a run that the panel asked for
) STRICT;
CREATE UNIQUE INDEX scan_agreements_standing ON scan_agreements (ibge) WHERE ended_at IS NULL;

CREATE TABLE scan_runs (
    id         INTEGER PRIMARY KEY,
    ibge       TEXT NOT NULL REFERENCES municipalities,
    at         INTEGER NOT NULL, -- by the calendar clock
    started_at INTEGER NOT NULL, -- by the machine's clock
    ended_at   INTEGER, -- NULL while it runs, and after a kill
    -- The disallowed paths that it opened, as a JSON list. Public.
    opened     TEXT NOT NULL,
    summary    TEXT NOT NULL -- JSON: see store.ScanSummary
) STRICT;
CREATE INDEX scan_runs_by_town ON scan_runs (ibge, id);
CREATE INDEX scan_runs_opening ON scan_runs (id) WHERE opened <> '[]';
