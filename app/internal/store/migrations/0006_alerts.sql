-- +goose Up

-- What the maintainer must hear of, once each: see store.Alert. Private.
CREATE TABLE alerts (
    kind      TEXT NOT NULL,
    event     INTEGER NOT NULL,
    at        INTEGER NOT NULL, -- by the machine's clock
    message   TEXT NOT NULL,
    draft     TEXT NOT NULL,
    delivered INTEGER NOT NULL DEFAULT 0,
    failure   TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (kind, event)
) STRICT;
