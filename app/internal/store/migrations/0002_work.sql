-- +goose Up

-- The address that a block's rule forbids: the home page, or where it leads.
ALTER TABLE refusals ADD COLUMN rule_url TEXT NOT NULL DEFAULT '';

-- How far a town's measurement has got in a period. A town with no row is due.
CREATE TABLE work (
    ibge        TEXT NOT NULL REFERENCES municipalities,
    period      TEXT NOT NULL,
    -- The address that was tried. A new or newly confirmed one starts afresh.
    url         TEXT NOT NULL,
    confirmed   INTEGER NOT NULL,
    tries       INTEGER NOT NULL DEFAULT 0,
    done        INTEGER NOT NULL DEFAULT 0,
    due_at      INTEGER NOT NULL DEFAULT 0, -- by the calendar clock
    postponed   INTEGER NOT NULL DEFAULT 0,
    -- Set while the evidence holds an unfinished visit.
    resumable   INTEGER NOT NULL DEFAULT 0,
    -- What the last visit met. Private where the address is not confirmed.
    seen_state  TEXT NOT NULL DEFAULT '',
    seen_reason TEXT NOT NULL DEFAULT '',
    moved_to    TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (period, ibge)
) STRICT, WITHOUT ROWID;

-- One run of a visit. A visit that resumes after a restart is a second row.
-- The figures are brought up to date with each request, so a kill loses none.
CREATE TABLE visits (
    id           INTEGER PRIMARY KEY,
    kind         TEXT NOT NULL,
    ibge         TEXT NOT NULL, -- empty for a site outside the registry
    site         TEXT NOT NULL,
    period       TEXT NOT NULL,
    started_at   INTEGER NOT NULL, -- by the machine's clock
    ended_at     INTEGER NOT NULL, -- the end of the last request so far
    shift        INTEGER NOT NULL, -- calendar clock less machine's clock
    finished     INTEGER NOT NULL DEFAULT 0,
    state        TEXT NOT NULL DEFAULT '',
    reason       TEXT NOT NULL DEFAULT '',
    pages        INTEGER NOT NULL DEFAULT 0,
    requests     INTEGER NOT NULL DEFAULT 0,
    bytes        INTEGER NOT NULL DEFAULT 0,
    -- The share that went to the entity's own hosts, and the shortest time
    -- from the end of one answer to the next request to the same one of them.
    own_requests INTEGER NOT NULL DEFAULT 0,
    own_bytes    INTEGER NOT NULL DEFAULT 0,
    smallest_gap INTEGER,
    -- The limits it ran under, which a rehearsal may have changed.
    page_interval    INTEGER NOT NULL,
    request_interval INTEGER NOT NULL,
    allow_private    INTEGER NOT NULL,
    enter_missing    INTEGER NOT NULL,
    user_agent       TEXT NOT NULL
) STRICT;
CREATE INDEX visits_by_town ON visits (ibge, period);

-- The address blocks in which a visit reached the entity's own hosts.
CREATE TABLE visit_blocks (
    block    TEXT NOT NULL,
    visit_id INTEGER NOT NULL REFERENCES visits,
    PRIMARY KEY (block, visit_id)
) STRICT, WITHOUT ROWID;

-- The ledger: see ledger.Request. A row is written before its request is sent.
CREATE TABLE requests (
    id          INTEGER PRIMARY KEY,
    visit_id    INTEGER NOT NULL REFERENCES visits,
    started_at  INTEGER NOT NULL,
    ended_at    INTEGER,
    shift       INTEGER NOT NULL,
    address     TEXT NOT NULL,
    method      TEXT NOT NULL,
    url         TEXT NOT NULL,
    user_agent  TEXT NOT NULL,
    kind        TEXT NOT NULL,
    own         INTEGER NOT NULL,
    page        INTEGER NOT NULL,
    status      INTEGER NOT NULL DEFAULT 0,
    failure     TEXT NOT NULL DEFAULT '',
    unsent      INTEGER NOT NULL DEFAULT 0,
    bytes       INTEGER NOT NULL DEFAULT 0,
    retry_after TEXT NOT NULL DEFAULT '',
    location    TEXT NOT NULL DEFAULT '',
    robots_hash BLOB
) STRICT;
CREATE INDEX requests_by_time ON requests (started_at);

-- Each distinct robots.txt that the ledger refers to, by its SHA-256.
CREATE TABLE robots_files (
    hash BLOB PRIMARY KEY,
    body BLOB NOT NULL
) STRICT;

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
