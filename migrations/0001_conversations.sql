-- Keys are SHA-256 digests, so an id of any length and with any character fits the index.

CREATE TABLE aif_conversations (
    key     bytea PRIMARY KEY,
    -- JSON, as text: jsonb cannot hold NUL.
    state   text NOT NULL,
    expires timestamptz NOT NULL
);
CREATE INDEX ON aif_conversations (expires);

CREATE TABLE aif_spent_proposals (
    key     bytea PRIMARY KEY,
    expires timestamptz NOT NULL
);

-- The agent only ever adds to this table.
CREATE TABLE aif_audit_records (
    time         timestamptz NOT NULL,
    client       text NOT NULL,
    user_name    text,
    proposal     text NOT NULL,
    action       text NOT NULL,
    interface    text NOT NULL,
    message_guid text NOT NULL,
    outcome      text NOT NULL,
    detail       text NOT NULL
);
CREATE INDEX ON aif_audit_records (message_guid);
