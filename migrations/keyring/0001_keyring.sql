-- The key store. It shares no join or transaction with the journal, and can live in another database.

-- The master keys that stored keys are wrapped under. The newest wraps new ones. Only ids are here.
CREATE TABLE keyring.masters (
    generation integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id         uuid NOT NULL UNIQUE
);

-- An org's key has neither `lookup` nor `subject`; the deployment's has the empty org too.
CREATE TABLE keyring.keys (
    org       text COLLATE "C" NOT NULL,
    id        uuid NOT NULL,
    master    uuid NOT NULL,
    wrapped   text NOT NULL,
    lookup    bytea,            -- a user's key: a keyed digest of the user's id
    name      text,             -- a user's key: the user's id, sealed under it
    subject   uuid,             -- a data key: its user's key
    case_name text COLLATE "C", -- a data key: its case, or ''
    PRIMARY KEY (org, id)
);
CREATE UNIQUE INDEX keys_org ON keyring.keys (org) WHERE lookup IS NULL AND subject IS NULL;
CREATE UNIQUE INDEX keys_user ON keyring.keys (lookup) WHERE lookup IS NOT NULL;
CREATE UNIQUE INDEX keys_data ON keyring.keys (subject, case_name) WHERE subject IS NOT NULL;
CREATE INDEX keys_case ON keyring.keys (org, case_name) WHERE case_name <> '';

-- The erasures that this store has applied, and the newest master key of that day.
CREATE TABLE keyring.destructions (
    org        text COLLATE "C" NOT NULL,
    erasure    uuid NOT NULL,
    generation integer NOT NULL,
    PRIMARY KEY (org, erasure)
);

-- Holds off the start of a rotation until this transaction ends, and gives the newest master key.
CREATE FUNCTION keyring.newest_master() RETURNS uuid LANGUAGE plpgsql AS $$
BEGIN
    LOCK keyring.masters IN ROW SHARE MODE;
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    RETURN (SELECT id FROM keyring.masters ORDER BY generation DESC LIMIT 1);
END $$;

-- For each user and case, stores the keys offered unless there are some, and gives those that stand.
-- It gives nothing if `offered_master` is no longer the newest, and no new case to a user who is being erased.
CREATE FUNCTION keyring.obtain(
    offered_master uuid, orgs text[], lookups bytea[], cases text[],
    user_ids uuid[], user_keys text[], names text[], data_ids uuid[], data_keys text[]
) RETURNS TABLE (n bigint, user_id uuid, user_key text, data_id uuid, data_key text)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan SET jit = off
SET lock_timeout = '8s'
AS $$
BEGIN
    IF keyring.newest_master() <> offered_master THEN
        RETURN;
    END IF;
    -- One order for every writer, so that two never wait for each other.
    INSERT INTO keyring.keys (org, id, master, wrapped, lookup, name)
        SELECT o, i, offered_master, w, l, s FROM unnest(orgs, user_ids, user_keys, lookups, names) t(o, i, w, l, s)
        ORDER BY l ON CONFLICT (lookup) WHERE lookup IS NOT NULL DO NOTHING;
    INSERT INTO keyring.keys (org, id, master, wrapped, subject, case_name)
        SELECT o, i, offered_master, w, u.id, c FROM unnest(orgs, data_ids, data_keys, lookups, cases) t(o, i, w, l, c),
            LATERAL (SELECT id FROM keyring.keys WHERE lookup = l LIMIT 1) u
        WHERE c = '' OR pg_try_advisory_xact_lock_shared(uuid_hash_extended(u.id, 0))
        ORDER BY l, c ON CONFLICT (subject, case_name) WHERE subject IS NOT NULL DO NOTHING;
    RETURN QUERY SELECT t.n, u.id, u.wrapped, d.id, d.wrapped FROM unnest(lookups, cases) WITH ORDINALITY t(l, c, n),
        LATERAL (SELECT id, wrapped FROM keyring.keys WHERE lookup = l LIMIT 1) u,
        LATERAL (SELECT id, wrapped FROM keyring.keys WHERE subject = u.id AND case_name = c LIMIT 1) d;
END $$;
