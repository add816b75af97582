-- Bodies are JSON, as text: jsonb cannot hold NUL. Times are seconds since 1970, by the agent's clock.

-- The watches that were started in a chat.
CREATE TABLE aif_watches (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- A SHA-256 digest.
    owner   bytea NOT NULL,
    -- The version of the body's format.
    format  smallint NOT NULL,
    body    text NOT NULL,
    created timestamptz NOT NULL DEFAULT now()
);

-- One row: what has been told so far, and when the next instance may look at SAP.
CREATE TABLE aif_watch_rounds (
    is_only  boolean PRIMARY KEY DEFAULT true CHECK (is_only),
    revision bigint NOT NULL,
    due      bigint NOT NULL,
    state    text NOT NULL
);
INSERT INTO aif_watch_rounds (revision, due, state) VALUES (0, 0, '');

-- The notices that are not yet delivered.
CREATE TABLE aif_watch_outbox (
    number   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    channel  text NOT NULL,
    body     text NOT NULL,
    attempts integer NOT NULL DEFAULT 0,
    due      bigint NOT NULL DEFAULT 0,
    created  timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON aif_watch_outbox (channel, number);
