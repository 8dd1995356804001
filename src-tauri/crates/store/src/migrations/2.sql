-- An event is known by a key that says which event it is, in place of the hash of its JSON.
CREATE TABLE keyed_events (
    number INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    json TEXT NOT NULL,
    UNIQUE (run, key)
);
WITH keyed AS (
    SELECT number, run, json, CASE json ->> 'kind'
        WHEN 'reached' THEN 'reached/' || (json ->> 'phase')
        WHEN 'asked' THEN 'asked/' || (json ->> 'turn')
        WHEN 'answered' THEN 'answered/' || (json ->> 'turn')
        WHEN 'approved' THEN 'approved'
        WHEN 'task_added' THEN 'task/' || (json ->> '$.added.id') || '/added'
        WHEN 'noticed' THEN 'noticed/' || (row_number() OVER (PARTITION BY run, json ->> 'kind' ORDER BY number) - 1)
        ELSE 'task/' || (json ->> 'task') || '/' || (json ->> '$.change.kind') || coalesce('/' || coalesce(
            json ->> '$.change.place',
            json ->> '$.change.query',
            json ->> '$.change.page.url',
            json ->> '$.change.reflection.round'
        ), '')
    END AS key
    FROM events
)
-- Two events that differ and now share a key both stay.
INSERT INTO keyed_events
SELECT number, run, iif(row_number() OVER (PARTITION BY run, key ORDER BY number) = 1, key, key || '#' || number), json
FROM keyed;
DROP TABLE events;
ALTER TABLE keyed_events RENAME TO events;

-- A journal key names a provider by its id, in place of its label.
CREATE TEMP TABLE labels (label TEXT, id TEXT);
INSERT INTO labels VALUES
    ('Tavily', 'tavily'), ('SearXNG', 'searxng'), ('Wikipedia', 'wikipedia'), ('OpenAlex', 'openalex'),
    ('arXiv', 'arxiv'), ('Own files', 'folder');
UPDATE journal SET key = replace(key, '/' || label || '/', '/' || id || '/') FROM labels
WHERE key GLOB 'answer/*' AND key NOT GLOB 'answer/fetch/*' AND instr(key, '/' || label || '/');

-- A draft holds only what is unchecked. The sections that a revision keeps are in its parent's report.
UPDATE journal SET json = json_set(json, '$.sections', json((
    SELECT json_group_array(json(section.value)) FROM json_each(journal.json, '$.sections') AS section
    WHERE NOT EXISTS (SELECT 1 FROM json_tree(section.value) AS node WHERE node.key = 'id' AND node.atom > 0)
)))
WHERE key = 'draft';

-- An approval stores its recipients. They are those of the plan that the analyst approved.
INSERT OR IGNORE INTO journal
SELECT events.run, 'recipients', events.json -> '$.pending.disclosures'
FROM events JOIN journal ON journal.run = events.run AND journal.key = 'decision/' || (events.json ->> 'turn')
WHERE events.json ->> 'kind' = 'asked' AND journal.json ->> 'kind' = 'approve';

-- With no such plan they are the run's own providers and, if it has no files, the model servers that it has called.
INSERT OR IGNORE INTO journal
SELECT spec.run, 'recipients', (
    SELECT json_group_array(json_object('service', service, 'local', json('false'), 'receives', json_array()))
    FROM (
        SELECT label AS service FROM json_each(spec.json, '$.providers') AS provider JOIN labels ON labels.id = provider.atom
        UNION
        SELECT calls.json ->> 'service' FROM calls
        WHERE calls.run = spec.run AND calls.json ->> 'kind' NOT IN ('search', 'extract')
            AND json_array_length(spec.json, '$.request.paths') = 0
    )
)
FROM journal AS spec
WHERE spec.key = 'spec'
    AND (spec.json ->> '$.request.approved' OR EXISTS (SELECT 1 FROM events WHERE run = spec.run AND key = 'approved'));
DROP TABLE labels;
