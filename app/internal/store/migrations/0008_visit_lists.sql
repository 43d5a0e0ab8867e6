-- +goose Up

-- For the public lists of visits.
CREATE INDEX visits_one_off ON visits (site) WHERE kind IN ('measure', 'check');
CREATE INDEX visit_blocks_of_visit ON visit_blocks (visit_id);
