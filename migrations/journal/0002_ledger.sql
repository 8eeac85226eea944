-- The ledger's statements. They decide nothing: one loads what a batch needs, the other stores
-- what it changed. As functions, their plans are cached behind a pooler too, and pinned to indexes:
-- a plan made while a table was tiny would otherwise stay a sequential scan.

-- A run with the end of its chain.
CREATE VIEW run_states AS
    SELECT r.org, r.run, json_build_object('row', r, 'tip', tip) AS state
    FROM runs r, LATERAL (SELECT seq, encode(hash, 'hex') AS hash, calls FROM journal
                          WHERE org = r.org AND run = r.run ORDER BY seq DESC LIMIT 1) tip;

-- Each of the runs `names`, or NULL. Most that are asked for are new, and the first query says so sooner.
CREATE FUNCTION ledger_runs(orgs text[], names text[]) RETURNS SETOF json
LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan SET jit = off
AS $$
BEGIN
    FOR n IN 1..cardinality(names) LOOP
        PERFORM FROM runs WHERE org = orgs[n] AND run = names[n];
        IF FOUND THEN
            RETURN NEXT (SELECT state FROM run_states WHERE org = orgs[n] AND run = names[n]);
        ELSE
            RETURN NEXT NULL;
        END IF;
    END LOOP;
END $$;

-- `need` maps each kind of need to the keys wanted. Being STABLE, it reads one snapshot.
CREATE FUNCTION ledger_load(o text, need jsonb) RETURNS SETOF json
LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_hashjoin = off SET enable_mergejoin = off
SET plan_cache_mode = force_generic_plan SET jit = off
AS $$
BEGIN
    RETURN QUERY SELECT json_build_object('head', json_build_object(
        'stamp', stamp, 'size', size, 'hash', encode(head, 'hex'), 'at', at, 'version', version,
        'now', clock_timestamp()))
        FROM orgs WHERE org = o;
    IF need ? 'run' THEN
        RETURN QUERY SELECT json_build_object('run', state) FROM jsonb_array_elements_text(need->'run') k,
            LATERAL (SELECT state FROM run_states WHERE org = o AND run = k LIMIT 1) r;
    END IF;
    IF need ? 'tombstone' THEN
        RETURN QUERY SELECT json_build_object('tombstone', t) FROM jsonb_array_elements_text(need->'tombstone') k,
            LATERAL (SELECT * FROM tombstones WHERE org = o AND id = k::uuid LIMIT 1) t;
    END IF;
    IF need - 'run' - 'tombstone' = '{}' THEN
        RETURN;
    END IF;

    IF need ? 'call' THEN
        RETURN QUERY SELECT json_build_object('call', c) FROM jsonb_array_elements_text(need->'call') k,
            LATERAL (SELECT * FROM calls WHERE org = o AND id = k::uuid LIMIT 1) c;
    END IF;
    -- Keyed digests and subjects are unique across orgs.
    IF need ? 'idempotency' THEN
        RETURN QUERY SELECT json_build_object('call', c) FROM jsonb_array_elements_text(need->'idempotency') k,
            LATERAL (SELECT * FROM calls WHERE idempotency = k LIMIT 1) c;
    END IF;
    IF need ? 'twins' THEN
        RETURN QUERY SELECT json_build_object('call', c) FROM jsonb_array_elements_text(need->'twins') k,
            LATERAL (SELECT * FROM calls WHERE twin = k AND (status IN ('pending', 'running', 'in_doubt') OR uncollected)
                     ORDER BY id LIMIT 8) c;
    END IF;
    IF need ? 'last_ran' THEN
        RETURN QUERY SELECT json_build_object('call', c) FROM jsonb_array_elements_text(need->'last_ran') k,
            LATERAL (SELECT * FROM calls WHERE fingerprint = k AND status IN ('running', 'succeeded', 'in_doubt')
                     ORDER BY started_at DESC LIMIT 1) c;
    END IF;
    IF need ? 'pending' THEN
        RETURN QUERY SELECT json_build_object('pending', json_build_array(k,
            (SELECT count(*) FROM calls WHERE subject = k::uuid AND status = 'pending')))
            FROM jsonb_array_elements_text(need->'pending') k;
    END IF;
    IF need ? 'unsettled_of_run' THEN
        RETURN QUERY SELECT json_build_object('call', c) FROM jsonb_array_elements_text(need->'unsettled_of_run') k,
            LATERAL (SELECT * FROM calls WHERE run = k AND org = o OFFSET 0) c
            WHERE status IN ('pending', 'running', 'in_doubt');
    END IF;
    IF need ?| '{unsettled_of_case,subject}' THEN
        RETURN QUERY WITH unsettled AS (
            SELECT c.* FROM jsonb_array_elements_text(need->'unsettled_of_case') k,
                LATERAL (SELECT * FROM calls WHERE case_name = k AND org = o OFFSET 0) c
                WHERE status IN ('pending', 'running', 'in_doubt')
            UNION ALL
            SELECT c.* FROM jsonb_array_elements_text(need->'subject') k, unnest('{pending,running,in_doubt}'::text[]) s,
                LATERAL (SELECT * FROM calls WHERE subject = k::uuid AND status = s OFFSET 0) c)
            SELECT json_build_object('call', u) FROM unsettled u
            UNION ALL
            SELECT json_build_object('run', state) FROM (SELECT DISTINCT run AS k FROM unsettled) u,
                LATERAL (SELECT state FROM run_states WHERE org = o AND run = k LIMIT 1) r;
        RETURN QUERY SELECT json_build_object('credential', c) FROM jsonb_array_elements_text(need->'subject') k
            JOIN credentials c ON c.subject = k::uuid;
    END IF;
    IF need ? 'credential' THEN
        RETURN QUERY SELECT json_build_object('credential', c) FROM jsonb_array_elements_text(need->'credential') k
            JOIN credentials c ON c.org = o AND c.id = k::uuid;
    END IF;
    IF need ? 'agent' THEN
        RETURN QUERY SELECT json_build_object('agent', a) FROM jsonb_array_elements_text(need->'agent') k
            JOIN agents a ON a.org = o AND a.name = k;
    END IF;
    IF need ? 'erasure' THEN
        RETURN QUERY SELECT json_build_object('erasure', e) FROM jsonb_array_elements_text(need->'erasure') k
            JOIN erasures e ON e.org = o AND e.id = k::uuid;
    END IF;
    IF need ? 'halts' THEN
        RETURN QUERY SELECT json_build_object('halt', h) FROM halts h WHERE org = o;
    END IF;
    IF need ? 'holds' THEN
        RETURN QUERY SELECT json_build_object('hold', h) FROM holds h WHERE org = o;
    END IF;
END $$;

-- Locks the head, then loads in a snapshot taken after the lock was won. The caller has the runs
-- `held` as they were when the journal had `seen` records, and is told which runs have moved since:
-- a run changes only with a record. It is told NULL if it is far behind, or if the journal lacks the
-- record that it saw last, as after a restore.
CREATE FUNCTION ledger_lock(o text, need jsonb, seen bigint, seen_hash bytea, held text[]) RETURNS SETOF json
LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan SET jit = off
AS $$
DECLARE
    behind bigint;
    moved  text[];
BEGIN
    SELECT size - seen INTO behind FROM orgs WHERE org = o FOR UPDATE;
    IF behind <= 1000 THEN
        SELECT coalesce(array_agg(run) FILTER (WHERE index >= seen), '{}') INTO moved
            FROM journal WHERE org = o AND index >= seen - 1 HAVING bool_or(index < seen AND hash = seen_hash);
    END IF;
    IF moved IS NOT NULL THEN
        held := ARRAY(SELECT k FROM unnest(held) k WHERE k = ANY(moved));
    END IF;
    RETURN NEXT json_build_object('stale_runs', moved);
    IF held <> '{}' THEN
        need := jsonb_set(need, '{run}', coalesce(need->'run', '[]') || to_jsonb(held));
    END IF;
    RETURN QUERY SELECT * FROM ledger_load(o, need);
END $$;

-- Stores the rows that one batch changed. It gives a value because assigning one is quicker than PERFORM.
CREATE FUNCTION ledger_change(o text, changed jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    base jsonb := jsonb_build_object('org', o);
BEGIN
    IF changed ? 'new_runs' THEN
        INSERT INTO runs SELECT * FROM jsonb_populate_recordset(jsonb_populate_record(NULL::runs, base), changed->'new_runs');
    END IF;
    IF changed ? 'runs' THEN
        INSERT INTO runs SELECT * FROM jsonb_populate_recordset(jsonb_populate_record(NULL::runs, base), changed->'runs')
            ON CONFLICT (org, run) DO UPDATE SET (epoch, budget, state, outcome) =
                (excluded.epoch, excluded.budget, excluded.state, excluded.outcome);
    END IF;
    IF changed ? 'new_calls' THEN
        INSERT INTO calls SELECT * FROM jsonb_populate_recordset(jsonb_populate_record(NULL::calls, base), changed->'new_calls');
    END IF;
    IF changed ? 'calls' THEN
        -- Going by ctid leaves the planner no join to get wrong.
        UPDATE calls SET (status, votes, attempt, reported, doubted, uncollected, deadline, started_at) =
            (p.status, p.votes, p.attempt, p.reported, p.doubted, p.uncollected, p.deadline, p.started_at)
            FROM jsonb_to_recordset(changed->'calls') p(id uuid, status text, votes jsonb, attempt smallint,
                reported smallint, doubted boolean, uncollected boolean, deadline timestamptz, started_at timestamptz)
            WHERE calls.ctid = (SELECT c.ctid FROM calls c WHERE c.org = o AND c.id = p.id);
    END IF;
    IF NOT changed ?| '{drop_credentials,drop_agents,drop_halts,drop_holds,tombstones,erasures}' THEN
        RETURN true;
    END IF;

    -- The rest changes rarely. A changed row is named in `drop_*` too, and comes back in its new form.
    DELETE FROM credentials WHERE org = o AND id IN (SELECT jsonb_array_elements_text(changed->'drop_credentials')::uuid);
    DELETE FROM agents WHERE org = o AND name IN (SELECT jsonb_array_elements_text(changed->'drop_agents'));
    DELETE FROM halts WHERE org = o AND tool IN (SELECT jsonb_array_elements_text(changed->'drop_halts'));
    DELETE FROM holds WHERE org = o AND id IN (SELECT jsonb_array_elements_text(changed->'drop_holds')::uuid);
    INSERT INTO credentials SELECT * FROM jsonb_populate_recordset(jsonb_populate_record(NULL::credentials, base), changed->'credentials');
    INSERT INTO agents SELECT * FROM jsonb_populate_recordset(jsonb_populate_record(NULL::agents, base), changed->'agents');
    INSERT INTO halts SELECT * FROM jsonb_populate_recordset(jsonb_populate_record(NULL::halts, base), changed->'halts');
    INSERT INTO holds SELECT * FROM jsonb_populate_recordset(jsonb_populate_record(NULL::holds, base), changed->'holds');
    INSERT INTO tombstones SELECT * FROM jsonb_populate_recordset(jsonb_populate_record(NULL::tombstones, base), changed->'tombstones');
    INSERT INTO erasures SELECT * FROM jsonb_populate_recordset(jsonb_populate_record(NULL::erasures, base), changed->'erasures')
        ON CONFLICT (org, id) DO UPDATE SET closing = excluded.closing;
    RETURN true;
END $$;

-- Stores one batch for each of `names`, if it can compare and set that org's head. It cannot if the
-- head has moved, if another writer has it locked, or if `assumed`, the writer's estimate of this
-- clock, is off. It waits for no lock, since the batch's time would be stale by then. Each record
-- names its batch in `batches`, from 1. Gives the time for each batch that was stored.
CREATE FUNCTION ledger_write(
    names text[], old_stamps uuid[], new_stamps uuid[], assumed timestamptz[], ats timestamptz[],
    sizes bigint[], heads bytea[], versions bigint[], changes jsonb[],
    batches integer[], indexes bigint[], seqs bigint[], call_ids uuid[], subjects uuid[], keys uuid[],
    counts integer[], attempts smallint[], run_names text[], cases text[], kinds text[], events text[],
    hashes bytea[], records bytea[]
) RETURNS timestamptz[]
LANGUAGE plpgsql
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off SET lock_timeout = '8s'
AS $$
DECLARE
    winners text[];
    times   timestamptz[] := array_fill(NULL::timestamptz, ARRAY[cardinality(names)]);
    done    boolean;
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    FOR n IN 1..cardinality(names) LOOP
        CONTINUE WHEN abs(date_part('epoch', clock_timestamp() - assumed[n])) > 1;
        UPDATE orgs SET stamp = new_stamps[n], size = sizes[n], head = heads[n], at = ats[n], version = versions[n]
            WHERE org = (SELECT org FROM orgs WHERE org = names[n] AND stamp = old_stamps[n] FOR UPDATE SKIP LOCKED);
        CONTINUE WHEN NOT FOUND;
        winners[n] := names[n];
        IF changes[n] IS NOT NULL THEN
            done := ledger_change(names[n], changes[n]);
        END IF;
    END LOOP;

    INSERT INTO journal (org, index, seq, call, subject, key, calls, attempt, run, case_name, kind, event, hash, record)
        SELECT * FROM (SELECT winners[unnest(batches)] AS org, unnest(indexes), unnest(seqs), unnest(call_ids),
            unnest(subjects), unnest(keys), unnest(counts), unnest(attempts), unnest(run_names), unnest(cases),
            unnest(kinds), unnest(events), unnest(hashes), unnest(records)) line WHERE org IS NOT NULL;
    FOR n IN 1..cardinality(names) LOOP
        times[n] := CASE WHEN winners[n] IS NOT NULL THEN clock_timestamp() END;
    END LOOP;
    RETURN times;
END $$;
