-- +goose Up

-- Tells whether any request still refers to a robots.txt, without reading the ledger.
CREATE INDEX requests_by_robots_file ON requests (robots_hash) WHERE robots_hash IS NOT NULL;
