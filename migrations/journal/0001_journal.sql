-- Every primary key leads with the org, so the data can be sharded by it.
--
-- Other indexes have predicates that only their own queries imply, even where every row meets them.
-- While a table is tiny all indexes cost the same, and a cached plan would keep a wrong choice.

-- The head row orders all of an org's changes.
CREATE TABLE orgs (
    org     text COLLATE "C" PRIMARY KEY,
    stamp   uuid        NOT NULL DEFAULT gen_random_uuid(), -- new at each commit
    size    bigint      NOT NULL DEFAULT 0,
    head    bytea,                                          -- the last record's hash
    at      timestamptz NOT NULL DEFAULT now(),             -- the last record's time
    version bigint      NOT NULL DEFAULT 0                  -- raised when replicas must drop their caches
) WITH (fillfactor = 20);

-- `record` is the truth. The other columns find it.
CREATE TABLE journal (
    index     bigint  NOT NULL,
    seq       bigint  NOT NULL,
    call      uuid,
    subject   uuid,
    key       uuid,              -- the key that seals its payloads
    calls     integer NOT NULL,  -- the run's calls so far, for its budget
    attempt   smallint,          -- set on the start of a confirmed call
    org       text COLLATE "C" NOT NULL,
    run       text COLLATE "C" NOT NULL,
    case_name text COLLATE "C",
    kind      text COLLATE "C" NOT NULL,
    event     text,              -- the status that this record gave a confirmed call
    hash      bytea   NOT NULL,
    record    bytea   NOT NULL,
    PRIMARY KEY (org, index)
);
ALTER TABLE journal ALTER record SET STORAGE EXTERNAL; -- ciphertext does not compress
CREATE UNIQUE INDEX journal_run ON journal (run, org, seq);
-- Finds a call's records, and lets each attempt start once. Calls' ids are unique across orgs.
CREATE UNIQUE INDEX journal_one_start ON journal (call, attempt) WHERE call IS NOT NULL;
CREATE INDEX journal_subject ON journal (subject, index) WHERE subject IS NOT NULL;
CREATE INDEX journal_case ON journal (org, case_name, index) WHERE case_name IS NOT NULL;
CREATE INDEX journal_event ON journal (org, index) WHERE event IS NOT NULL;
-- The two kinds left out are most of any journal, so the primary key finds a page of them.
CREATE INDEX journal_kind ON journal (org, kind, index) WHERE kind NOT IN ('EffectStarted', 'EffectDone');

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE 'the table % is append-only', TG_TABLE_NAME;
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON journal
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
ALTER TABLE journal ENABLE ALWAYS TRIGGER append_only;

-- A run's head is its last record, so most calls leave this row alone.
CREATE TABLE runs (
    org        text COLLATE "C" NOT NULL,
    run        text COLLATE "C" NOT NULL,
    position   bigint      NOT NULL, -- its first record's index
    created_at timestamptz NOT NULL,
    subject    uuid,                 -- who began it
    case_name  text COLLATE "C",
    agent      text,
    epoch      integer     NOT NULL,
    budget     bigint,
    state      text        NOT NULL,
    outcome    text COLLATE "C",
    PRIMARY KEY (org, run)
);
CREATE INDEX runs_order ON runs (org, position) WHERE run <> '_org';
CREATE INDEX runs_subject ON runs (subject, position) WHERE subject IS NOT NULL;
CREATE INDEX runs_case ON runs (org, case_name, position) WHERE case_name IS NOT NULL;
CREATE INDEX runs_outcome ON runs (org, outcome, position) WHERE outcome IS NOT NULL;

-- Calls that need confirmation. Their payloads are in the journal alone.
CREATE TABLE calls (
    org         text COLLATE "C" NOT NULL,
    id          uuid NOT NULL,
    run         text COLLATE "C" NOT NULL,
    case_name   text COLLATE "C",
    subject     uuid NOT NULL,
    key         uuid NOT NULL,
    agent       text,
    step        text,
    phase       text,
    tool        text COLLATE "C" NOT NULL,
    effect      text NOT NULL,
    definition  text NOT NULL,
    fingerprint text COLLATE "C" NOT NULL, -- keyed digest of org, user, case, tool and input
    twin        text COLLATE "C" NOT NULL, -- the same, with the run that was named
    idempotency text COLLATE "C",
    token_hash  text COLLATE "C" NOT NULL,
    token       text NOT NULL,             -- sealed
    approvers   text NOT NULL,
    quorum      smallint NOT NULL,
    status      text COLLATE "C" NOT NULL,
    votes       jsonb NOT NULL,
    attempt     smallint NOT NULL,         -- the last one started
    reported    smallint NOT NULL,         -- the last one whose outcome is recorded
    doubted     boolean NOT NULL,          -- some attempt may have landed
    uncollected boolean NOT NULL,          -- an MCP client has yet to see the outcome
    deadline    timestamptz NOT NULL,      -- when it expires, or is given up
    started_at  timestamptz,
    PRIMARY KEY (org, id)
);
CREATE INDEX calls_status ON calls (status, org, id) WHERE status IS NOT NULL AND org IS NOT NULL;
-- An operator's queue, however many calls wait for their requesters.
CREATE INDEX calls_queue ON calls (org, id) WHERE status = 'pending' AND approvers <> 'requester';
CREATE INDEX calls_subject ON calls (subject, status, id) WHERE subject IS NOT NULL;
CREATE INDEX calls_run ON calls (run, org, id) WHERE run IS NOT NULL;
CREATE INDEX calls_tool ON calls (tool, org, id) WHERE tool IS NOT NULL;
CREATE INDEX calls_case ON calls (case_name, org, id) WHERE case_name IS NOT NULL;
CREATE UNIQUE INDEX calls_idempotency ON calls (idempotency) WHERE idempotency IS NOT NULL;
CREATE INDEX calls_token ON calls (token_hash) WHERE token_hash IS NOT NULL AND status = 'pending';
CREATE INDEX calls_twin ON calls (twin, id)
    WHERE twin IS NOT NULL AND (status IN ('pending', 'running', 'in_doubt') OR uncollected);
CREATE INDEX calls_ran ON calls (fingerprint, started_at)
    WHERE fingerprint IS NOT NULL AND status IN ('running', 'succeeded', 'in_doubt');
CREATE INDEX calls_deadline ON calls (deadline) WHERE deadline IS NOT NULL AND status IN ('pending', 'running');

CREATE TABLE credentials (
    org        text COLLATE "C" NOT NULL,
    id         uuid NOT NULL,
    hash       text COLLATE "C" NOT NULL UNIQUE,
    name       text NOT NULL,
    roles      text[] NOT NULL,
    subject    uuid,
    agent      text,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (org, id)
);
CREATE INDEX credentials_subject ON credentials (subject) WHERE subject IS NOT NULL;

CREATE TABLE agents (
    org   text COLLATE "C" NOT NULL,
    name  text COLLATE "C" NOT NULL,
    tools text[] NOT NULL,
    PRIMARY KEY (org, name)
);

CREATE TABLE halts (
    org   text COLLATE "C" NOT NULL,
    tool  text COLLATE "C" NOT NULL,
    since timestamptz NOT NULL,
    PRIMARY KEY (org, tool)
);

CREATE TABLE holds (
    org        text COLLATE "C" NOT NULL,
    id         uuid NOT NULL,
    target     jsonb NOT NULL,
    reason     text NOT NULL, -- sealed
    created_at timestamptz NOT NULL,
    PRIMARY KEY (org, id)
);

CREATE TABLE erasures (
    org             text COLLATE "C" NOT NULL,
    id              uuid NOT NULL,
    keys_destroyed  integer NOT NULL,
    calls_cancelled integer NOT NULL,
    actor           text NOT NULL,
    closing         jsonb, -- the sealed `Erased` record, until it is written
    PRIMARY KEY (org, id)
);
CREATE INDEX erasures_unfinished ON erasures (org, id) WHERE closing IS NOT NULL;

-- Erased keys. A user's key has the id of their subject.
CREATE TABLE tombstones (
    org     text COLLATE "C" NOT NULL,
    id      uuid NOT NULL,
    erasure uuid NOT NULL,
    PRIMARY KEY (org, id)
);
CREATE INDEX tombstones_erasure ON tombstones (erasure);

-- The tables below are not audited state: the ledger does not write them.

-- Withheld results, sealed.
CREATE TABLE blobs (
    org        text COLLATE "C" NOT NULL,
    digest     bytea NOT NULL,
    expires_at timestamptz NOT NULL,
    envelope   text NOT NULL,
    PRIMARY KEY (org, digest)
);
ALTER TABLE blobs ALTER envelope SET STORAGE EXTERNAL;
CREATE INDEX blobs_expiry ON blobs (expires_at);

-- The upper levels of each org's Merkle tree.
CREATE TABLE tree (
    org   text COLLATE "C" NOT NULL,
    level smallint NOT NULL,
    index bigint NOT NULL,
    hash  bytea NOT NULL,
    PRIMARY KEY (org, level, index)
);

-- How far each webhook endpoint has been served, and which replica serves it.
CREATE TABLE webhook_cursors (
    org             text COLLATE "C" NOT NULL,
    endpoint        text COLLATE "C" NOT NULL,
    position        bigint NOT NULL,
    lease_until     timestamptz,
    holder          uuid,
    checkpoint_size bigint,
    checkpoint_at   timestamptz,
    PRIMARY KEY (org, endpoint)
);
