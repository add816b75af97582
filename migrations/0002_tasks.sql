CREATE TABLE aif_tasks (
    -- Byte order, so that a page's cursor means the same on every server.
    id         text COLLATE "C" PRIMARY KEY,
    owner      text NOT NULL,
    context_id text NOT NULL,
    state      text NOT NULL,
    -- The time of the status, in microseconds since 1970.
    updated    bigint NOT NULL,
    revision   integer NOT NULL,
    -- The last write, by the database's clock. An instance keeps writing the tasks that it runs.
    written    timestamptz NOT NULL DEFAULT now(),
    -- JSON, as text: jsonb cannot hold NUL, and would reorder the answer.
    body       text NOT NULL
);
CREATE INDEX ON aif_tasks (owner, updated DESC, id DESC);
CREATE INDEX ON aif_tasks (updated);
CREATE INDEX ON aif_tasks (id) WHERE state = 'working';
