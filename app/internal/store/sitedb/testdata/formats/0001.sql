-- A scan of a fictional site, in format 1. Once released, it never changes.
CREATE TABLE pages (
    id            INTEGER PRIMARY KEY,
    key           TEXT NOT NULL UNIQUE,
    url           TEXT NOT NULL,
    depth         INTEGER NOT NULL,
    barren        INTEGER NOT NULL,
    state         TEXT NOT NULL DEFAULT 'new',
    run           INTEGER NOT NULL DEFAULT 0,
    due_at        INTEGER NOT NULL DEFAULT 0,
    next_at       INTEGER NOT NULL DEFAULT 0,
    validity      INTEGER NOT NULL DEFAULT 0,
    visited_at    INTEGER NOT NULL DEFAULT 0,
    failures      INTEGER NOT NULL DEFAULT 0,
    paused_until  INTEGER NOT NULL DEFAULT 0,
    status        INTEGER NOT NULL DEFAULT 0,
    reason        TEXT NOT NULL DEFAULT '',
    etag          TEXT NOT NULL DEFAULT '',
    last_modified TEXT NOT NULL DEFAULT '',
    type          TEXT NOT NULL DEFAULT '',
    first_at      INTEGER NOT NULL DEFAULT 0,
    modified_at   INTEGER NOT NULL DEFAULT 0,
    removed_at    INTEGER NOT NULL DEFAULT 0,
    scripted      INTEGER NOT NULL DEFAULT 0,
    compared      INTEGER NOT NULL DEFAULT 0,
    classed_at    INTEGER NOT NULL DEFAULT 0,
    template      TEXT NOT NULL DEFAULT '',
    markup        TEXT NOT NULL DEFAULT '',
    audited       INTEGER NOT NULL DEFAULT 0,
    opened        INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX pages_due ON pages (due_at);

CREATE TABLE texts (
    id     INTEGER PRIMARY KEY,
    digest BLOB NOT NULL,
    dated  INTEGER NOT NULL,
    title  TEXT NOT NULL,
    body   TEXT NOT NULL
) STRICT;
CREATE INDEX texts_by_digest ON texts (digest);

CREATE VIRTUAL TABLE search USING fts5 (
    title, body, content = 'texts', content_rowid = 'id', tokenize = 'unicode61 remove_diacritics 2'
);
CREATE TRIGGER texts_insert AFTER INSERT ON texts BEGIN
    INSERT INTO search (rowid, title, body) VALUES (new.id, new.title, new.body);
END;
CREATE TRIGGER texts_delete AFTER DELETE ON texts BEGIN
    INSERT INTO search (search, rowid, title, body) VALUES ('delete', old.id, old.title, old.body);
END;

CREATE TABLE links (id INTEGER PRIMARY KEY, targets TEXT NOT NULL) STRICT;
CREATE TABLE barriers (id INTEGER PRIMARY KEY, findings TEXT NOT NULL) STRICT;

CREATE TABLE lookalikes (skeleton INTEGER PRIMARY KEY, n INTEGER NOT NULL) STRICT;

CREATE TABLE memory (id INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;

PRAGMA user_version = 1;

INSERT INTO pages (id, key, url, depth, barren, state, validity, visited_at, type, first_at, modified_at, scripted, template, audited)
    VALUES (1, 'vila.test/', 'http://vila.test/', 0, 0, 'live', 86400000000000, 1790942400000000, 'text/html', 1790856000000000, 1790856000000000, 1, 'modelo', 1);
INSERT INTO pages (id, key, url, depth, barren, visited_at, failures, paused_until, status)
    VALUES (2, 'vila.test/editais', 'http://vila.test/editais', 1, 0, 1790942400000000, 3, 1791201600000000, 500);
INSERT INTO texts VALUES (1, X'01', 1790856000000000, 'Vila Exemplo', 'Calendário de vacinação.');
INSERT INTO links VALUES (1, '[2]');
INSERT INTO barriers VALUES (1, '[{"regra":"image-alt","peso":10,"ocorrencias":3}]');
INSERT INTO lookalikes VALUES (7, 24);
INSERT INTO memory VALUES (1, '{"at_once":3,"hosts":["vila.test"],"comparisons":5,"signs":{"vazio":{"w":1.5,"s":1,"j":4}}}');
