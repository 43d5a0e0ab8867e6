-- +goose Up

CREATE INDEX results_retracted ON results (ibge) WHERE retracted_at IS NOT NULL;

-- Every change that a person makes, from the command line or the panel. Private.
CREATE TABLE changes (
    id     INTEGER PRIMARY KEY,
    at     INTEGER NOT NULL, -- by the calendar clock
    who    TEXT NOT NULL,
    action TEXT NOT NULL,
    target TEXT NOT NULL,
    why    TEXT NOT NULL
) STRICT;
