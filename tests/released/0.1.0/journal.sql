--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: call_records(text[], uuid[], integer); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.call_records(orgs text[], ids uuid[], longest integer) RETURNS TABLE(n bigint, index bigint, subject uuid, key uuid, event text, erased boolean, record bytea, state json, now timestamp with time zone)
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    AS $$
BEGIN
    RETURN QUERY SELECT t.n, r.index, r.subject, r.key, r.event, r.erased,
            CASE WHEN octet_length(r.record) <= longest THEN r.record ELSE '' END,
            CASE WHEN r.event = 'pending' THEN (SELECT to_json(c) FROM calls c WHERE c.org = o AND c.id = k) END,
            clock_timestamp()
        FROM unnest(orgs, ids) WITH ORDINALITY t(o, k, n),
            LATERAL (SELECT * FROM records WHERE records.call = k OFFSET 0) r
        WHERE r.org = o;
END $$;


--
-- Name: ledger_change(text, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_change(o text, changed jsonb) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: ledger_load(text, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_load(o text, need jsonb) RETURNS SETOF json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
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


--
-- Name: ledger_lock(text, jsonb, bigint, bytea, text[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_lock(o text, need jsonb, seen bigint, seen_hash bytea, held text[]) RETURNS SETOF json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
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


--
-- Name: ledger_runs(text[], text[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_runs(orgs text[], names text[]) RETURNS SETOF json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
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


--
-- Name: ledger_write(text[], uuid[], uuid[], timestamp with time zone[], timestamp with time zone[], bigint[], bytea[], bigint[], jsonb[], integer[], bigint[], bigint[], uuid[], uuid[], uuid[], integer[], smallint[], text[], text[], text[], text[], bytea[], bytea[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_write(names text[], old_stamps uuid[], new_stamps uuid[], assumed timestamp with time zone[], ats timestamp with time zone[], sizes bigint[], heads bytea[], versions bigint[], changes jsonb[], batches integer[], indexes bigint[], seqs bigint[], call_ids uuid[], subjects uuid[], keys uuid[], counts integer[], attempts smallint[], run_names text[], cases text[], kinds text[], events text[], hashes bytea[], records bytea[]) RETURNS timestamp with time zone[]
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET lock_timeout TO '8s'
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


--
-- Name: refuse_change(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE 'the table % is append-only', TG_TABLE_NAME;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: _sqlx_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: agents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.agents (
    org text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    tools text[] NOT NULL
);


--
-- Name: blobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.blobs (
    org text NOT NULL COLLATE pg_catalog."C",
    digest bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    envelope text NOT NULL
);
ALTER TABLE ONLY public.blobs ALTER COLUMN envelope SET STORAGE EXTERNAL;


--
-- Name: calls; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.calls (
    org text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    case_name text COLLATE pg_catalog."C",
    subject uuid NOT NULL,
    key uuid NOT NULL,
    agent text,
    step text,
    phase text,
    tool text NOT NULL COLLATE pg_catalog."C",
    effect text NOT NULL,
    definition text NOT NULL,
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    twin text NOT NULL COLLATE pg_catalog."C",
    idempotency text COLLATE pg_catalog."C",
    token_hash text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL,
    approvers text NOT NULL,
    quorum smallint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    votes jsonb NOT NULL,
    attempt smallint NOT NULL,
    reported smallint NOT NULL,
    doubted boolean NOT NULL,
    uncollected boolean NOT NULL,
    deadline timestamp with time zone NOT NULL,
    started_at timestamp with time zone
);


--
-- Name: credentials; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.credentials (
    org text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    roles text[] NOT NULL,
    subject uuid,
    agent text,
    created_at timestamp with time zone NOT NULL
);


--
-- Name: erasures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.erasures (
    org text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    keys_destroyed integer NOT NULL,
    calls_cancelled integer NOT NULL,
    actor text NOT NULL,
    closing jsonb
);


--
-- Name: halts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.halts (
    org text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    since timestamp with time zone NOT NULL
);


--
-- Name: holds; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.holds (
    org text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    target jsonb NOT NULL,
    reason text NOT NULL,
    created_at timestamp with time zone NOT NULL
);


--
-- Name: journal; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.journal (
    index bigint NOT NULL,
    seq bigint NOT NULL,
    call uuid,
    subject uuid,
    key uuid,
    calls integer NOT NULL,
    attempt smallint,
    org text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    case_name text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    event text,
    hash bytea NOT NULL,
    record bytea NOT NULL
);
ALTER TABLE ONLY public.journal ALTER COLUMN record SET STORAGE EXTERNAL;


--
-- Name: orgs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.orgs (
    org text NOT NULL COLLATE pg_catalog."C",
    stamp uuid DEFAULT gen_random_uuid() NOT NULL,
    size bigint DEFAULT 0 NOT NULL,
    head bytea,
    at timestamp with time zone DEFAULT now() NOT NULL,
    version bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='20');


--
-- Name: tombstones; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tombstones (
    org text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    erasure uuid NOT NULL
);


--
-- Name: records; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.records AS
 SELECT j.index,
    j.seq,
    j.call,
    j.subject,
    j.key,
    j.calls,
    j.attempt,
    j.org,
    j.run,
    j.case_name,
    j.kind,
    j.event,
    j.hash,
    j.record,
    (EXISTS ( SELECT
           FROM public.tombstones t
          WHERE ((t.org = j.org) AND (t.id = ANY (ARRAY[j.key, j.subject]))))) AS erased
   FROM public.journal j;


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    org text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    subject uuid,
    case_name text COLLATE pg_catalog."C",
    agent text,
    epoch integer NOT NULL,
    budget bigint,
    state text NOT NULL,
    outcome text COLLATE pg_catalog."C"
);


--
-- Name: run_states; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.run_states AS
 SELECT r.org,
    r.run,
    json_build_object('row', r.*, 'tip', tip.*) AS state
   FROM public.runs r,
    LATERAL ( SELECT journal.seq,
            encode(journal.hash, 'hex'::text) AS hash,
            journal.calls
           FROM public.journal
          WHERE ((journal.org = r.org) AND (journal.run = r.run))
          ORDER BY journal.seq DESC
         LIMIT 1) tip;


--
-- Name: tree; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tree (
    org text NOT NULL COLLATE pg_catalog."C",
    level smallint NOT NULL,
    index bigint NOT NULL,
    hash bytea NOT NULL
);


--
-- Name: webhook_cursors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhook_cursors (
    org text NOT NULL COLLATE pg_catalog."C",
    endpoint text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    lease_until timestamp with time zone,
    holder uuid,
    checkpoint_size bigint,
    checkpoint_at timestamp with time zone
);


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) FROM stdin;
1	journal	2027-01-04 20:25:13.528749+00	t	\\204\\010!\\366m\\362@!\\364\\361\\226\\305hc\\317\\231\\200\\224\\364\\247\\006_G\\257\\305>C\\006L\\333>\\341";\\233\\364\\326pIU\\017\\236/\\233\\277\\375\\001C	14337642
2	ledger	2027-01-04 20:25:13.528749+00	t	\\315\\322P\\366\\240\\365h\\373<\\000=K@\\203(\\370v\\263\\361\\337\\214Nj6\\345/\\313\\257\\237\\316\\010\\347\\254\\276O#6\\026\\021\\312\\241\\220\\030s\\262\\273\\260\\343	1889181
3	lookup	2027-01-04 20:25:13.528749+00	t	\\235H\\265vH\\262mb\\374W\\203g\\020Uq\\260\\315[\\252\\305\\007\\033\\212\\233\\247\\037\\347\\306\\371[(\\333b\\220\\342\\301\\015\\224\\3344^\\247q$7t\\303\\325	821717
\.


--
-- Data for Name: agents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.agents (org, name, tools) FROM stdin;
acme	support	{get_order,refund_order}
\.


--
-- Data for Name: blobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.blobs (org, digest, expires_at, envelope) FROM stdin;
acme	lR\\200\\373\\211\\344-\\233\\257\\262\\337\\005\\003SG\\214fF\\004!\\0010f\\376\\376R\\264\\344\\301\\204\\325\\265	2999-01-01 00:00:00+00	AW4pI2mxIEqzgtxWbRHr51wA1mEINsw60PB/oTlPkDlXS4Nt3O2UepYU01h6lbbD0dukj1eXfXcqt4vOUhUmSCSbcciGRi+sX4pPIk4AUCT+E3SZ7hZpqQJ12YKorT86oMpwnOO6/3DBMwuGoaiC4J4VcAt4JtMYIryGD7ewRtm8H5fM4WLxEMLhTLVE8Q45ngwilKCEqKPRsGE2NycpYrCRAdCt9JsPZ9oqboNbhiuwILnf8wRAMgexopFoTtC4jPAdX+hpmLWs1LO1ri1Ikiz7J8PKXfuVnvr3kWsIbIoHrheec4pspdfzYEiA2sahFqe4OD00SQodNSudSVhw+r4JhX/w87hmt+RZwTVT
\.


--
-- Data for Name: calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.calls (org, id, run, case_name, subject, key, agent, step, phase, tool, effect, definition, fingerprint, twin, idempotency, token_hash, token, approvers, quorum, status, votes, attempt, reported, doubted, uncollected, deadline, started_at) FROM stdin;
acme	01a2e260-a2d8-76c4-916d-d7b2449aa790	done	ticket-9	5455f3b4-6328-4662-8762-c63cbf4cce3e	e41ef10a-6605-4cc0-bd04-39b887f67ec3	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	461d7893e1e93fcd615dac266db6850fb9e19f31e96ae2c57ce17d9191ce28b3	e69cac6db0e85cb697dd2f2d26155472f10289b618635925d1975e26918a07ec	\N	3c5cf926940222cd4a1962a0d594a194e5f758cc36a9fe37bf1d3767d62654a2	AeQe8QpmBUzAvQQ5uIf2fsMFEpHwlXUqPHjlwiKxgmi2EmQ5Rx7P/edzAIbPmW+vC8KG8QTRsep5F714N86UYdhPLvzMENIgpjFRVNYxeVAh	either	1	succeeded	[{"key": "01a2e260-a2b1-7255-a89d-450caadce88b", "voter": null, "capacity": "operator"}]	1	1	f	f	2027-01-04 20:25:53.69879+00	2027-01-04 20:25:13.69879+00
acme	01a2e260-a730-70ad-94c6-d08c1212aace	01a2e260-a730-70ad-94c6-d08c1212aace	\N	5455f3b4-6328-4662-8762-c63cbf4cce3e	6e292369-b120-4ab3-82dc-566d11ebe75c	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	c7c4c76d9bd7e72be90f91f2829bd3166ee1dbc449154475fcd0806905749d29	762df4eb3a6864dbf23dc05f5233da7dece1b17cdaee0def9ebfa028ac8b5baa	\N	6bc18ca74ea9a27e3f44301d19a48c38cdc635438f003ca92a9a133208e20d62	AW4pI2mxIEqzgtxWbRHr51yR1mIBuj/7C1RTTSfpICeD65wSGzg0MRlFipCcETWk3uaW2F+rVnSyKj4n5qoHmrTt1aVELnKmkaMpv4WuSS1Z	either	1	pending	[]	0	0	f	f	2999-01-01 00:00:00+00	\N
\.


--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.credentials (org, id, hash, name, roles, subject, agent, created_at) FROM stdin;
acme	01a2e260-a269-764d-ba53-f1aa6f5c25b6	dcb00a9ae76ec97a65f6bb82258e09ff755a5541d11881f1859987973e995244	first	{admin}	\N	\N	2027-01-04 20:25:13.584203+00
acme	01a2e260-a2b1-7255-a89d-450caadce88b	142341073082689a393a9e708db9714aea828710b22eac46fd15aa6477ddbb5d	key-21ba95a7e51844f6aca12509cf594d27	{editor,orchestrator,operator,auditor,admin}	\N	\N	2027-01-04 20:25:13.657783+00
\.


--
-- Data for Name: erasures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasures (org, id, keys_destroyed, calls_cancelled, actor, closing) FROM stdin;
acme	01a2e260-a2fb-705c-8b59-8f823b5d8724	2	0	01a2e260-a2b1-7255-a89d-450caadce88b	\N
\.


--
-- Data for Name: halts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.halts (org, tool, since) FROM stdin;
acme	close_shop	2027-01-04 20:25:14.532684+00
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.holds (org, id, target, reason, created_at) FROM stdin;
acme	01a2e260-a516-7086-a1e2-47f89fb1f456	{"subject": "5455f3b4-6328-4662-8762-c63cbf4cce3e"}	AYu0p/C8rEXQv3lmzkhm30nOKXX/NLMMivIWOFOgZRnkNqnUyqCXZcXTYXFXaHNsBtK/vUz2MONHtPAICKWh	2027-01-04 20:25:14.262999+00
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.journal (index, seq, call, subject, key, calls, attempt, org, run, case_name, kind, event, hash, record) FROM stdin;
0	1	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	\\244R\\220B\\004\\251{\\202\\002\\340\\353\\236WY499r\\3240O8#:\\037\\334$<'\\\\\\256\\251	{"v":1,"org":"acme","index":0,"id":"442e68c5-af9e-4cef-ac44-d5231ecd8009","at":"2027-01-04T20:25:13.584203Z","run":"_org","seq":1,"epoch":1,"actor":"system","kind":"KeyCreated","key":"01a2e260-a269-764d-ba53-f1aa6f5c25b6","roles":["admin"]}
1	2	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	\\260\\337Dmo\\345\\030wd\\372\\235\\346\\261k\\0354\\332\\314\\222\\364&\\000\\237\\220~P\\2619G\\217oe	{"v":1,"org":"acme","index":1,"prev":"a452904204a97b8202e0eb9e575934393972d4304f38233a1fdc243c275caea9","id":"28fa1351-8b9c-4dd1-bdc3-5cea6232ada5","at":"2027-01-04T20:25:13.657783Z","run":"_org","seq":2,"runPrev":"a452904204a97b8202e0eb9e575934393972d4304f38233a1fdc243c275caea9","epoch":1,"actor":"01a2e260-a269-764d-ba53-f1aa6f5c25b6","kind":"KeyCreated","key":"01a2e260-a2b1-7255-a89d-450caadce88b","roles":["editor","orchestrator","operator","auditor","admin"]}
2	1	\N	5455f3b4-6328-4662-8762-c63cbf4cce3e	e41ef10a-6605-4cc0-bd04-39b887f67ec3	0	\N	acme	done	ticket-9	RunAdmitted	\N	\\32581\\206\\232i\\3550\\325\\344\\357_\\323\\300\\352\\031\\356S\\177\\0112\\265\\262\\321~\\352\\370\\011\\223\\272d\\226	{"v":1,"org":"acme","index":2,"prev":"b0df446d6fe5187764fa9de6b16b1d34dacc92f426009f907e50b139478f6f65","id":"af896dd6-5148-4b4d-8ef4-a310e9a4c430","at":"2027-01-04T20:25:13.677129Z","run":"done","seq":1,"case":"ticket-9","epoch":1,"actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"RunAdmitted","input":{"$sealed":"AeQe8QpmBUzAvQQ5uIf2fsOTSLdNm1ScgvmIBiu94pp2r54lHDiUFzgKx3ONwFK+VbjtZQWvToVA7A=="}}
3	2	\N	5455f3b4-6328-4662-8762-c63cbf4cce3e	e41ef10a-6605-4cc0-bd04-39b887f67ec3	0	\N	acme	done	ticket-9	IdentityBound	\N	\\221\\271|\\212(U\\374\\362\\012E\\000\\222\\252b\\205w\\001|&\\320j]\\366 c\\370US\\300\\203\\327F	{"v":1,"org":"acme","index":3,"prev":"d53831869a69ed30d5e4ef5fd3c0ea19ee537f0932b5b2d17eeaf80993ba6496","id":"c4ecc587-8b51-48b9-9883-a09aa0602e5b","at":"2027-01-04T20:25:13.677129Z","run":"done","seq":2,"runPrev":"d53831869a69ed30d5e4ef5fd3c0ea19ee537f0932b5b2d17eeaf80993ba6496","case":"ticket-9","epoch":1,"actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"IdentityBound","user":"$sealed:AeQe8QpmBUzAvQQ5uIf2fsMGgxy7rt2+mM71LFgUK54MedEmmtUhZgcd/MY9TLP5ZRhlVFgc"}
4	3	\N	5455f3b4-6328-4662-8762-c63cbf4cce3e	e41ef10a-6605-4cc0-bd04-39b887f67ec3	0	\N	acme	done	ticket-9	CaseBound	\N	\\346\\346v\\\\>V\\225ChdSs\\327a\\234\\231\\267H\\024b\\277\\353>\\334\\034\\210&`\\220\\213\\021\\370	{"v":1,"org":"acme","index":4,"prev":"91b97c8a2855fcf20a450092aa628577017c26d06a5df62063f85553c083d746","id":"bdc97021-8dc4-4834-ad88-187e4c3258bc","at":"2027-01-04T20:25:13.677129Z","run":"done","seq":3,"runPrev":"91b97c8a2855fcf20a450092aa628577017c26d06a5df62063f85553c083d746","case":"ticket-9","epoch":1,"actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"CaseBound"}
5	4	01a2e260-a2d4-7129-8202-cdf6cd4effe8	5455f3b4-6328-4662-8762-c63cbf4cce3e	e41ef10a-6605-4cc0-bd04-39b887f67ec3	1	\N	acme	done	ticket-9	EffectStarted	\N	\\273\\316N/\\250\\267\\315_Ar8 \\237\\032p\\315\\020\\217\\255\\357\\313s\\017:\\030\\346\\013\\240)\\264\\303\\012	{"v":1,"org":"acme","index":5,"prev":"e6e6765c3e56954368645373d7619c99b7481462bfeb3edc1c882660908b11f8","id":"db51cf76-4a81-4f45-9c5c-a26937d10596","at":"2027-01-04T20:25:13.685485Z","run":"done","seq":4,"runPrev":"e6e6765c3e56954368645373d7619c99b7481462bfeb3edc1c882660908b11f8","case":"ticket-9","epoch":1,"effectKey":"01a2e260-a2d4-7129-8202-cdf6cd4effe8","actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"AeQe8QpmBUzAvQQ5uIf2fsPwsBMHX1tt40UKgmvERn/PMZUKARIWJ4aGsrqOiFOfuTpRwnX1qRfVvFOHW3s="}}
6	5	01a2e260-a2d4-7129-8202-cdf6cd4effe8	5455f3b4-6328-4662-8762-c63cbf4cce3e	e41ef10a-6605-4cc0-bd04-39b887f67ec3	1	\N	acme	done	ticket-9	EffectDone	\N	\\237\\353Nq\\037qr\\323w\\232\\2539X\\255w\\001\\256\\203\\223,\\332\\363\\362\\333\\214\\215.\\367#Q;$	{"v":1,"org":"acme","index":6,"prev":"bbce4e2fa8b7cd5f417238209f1a70cd108fadefcb730f3a18e60ba029b4c30a","id":"9f3864ae-63ae-4ec7-999a-b82ad754fc14","at":"2027-01-04T20:25:13.685485Z","run":"done","seq":5,"runPrev":"bbce4e2fa8b7cd5f417238209f1a70cd108fadefcb730f3a18e60ba029b4c30a","case":"ticket-9","epoch":1,"effectKey":"01a2e260-a2d4-7129-8202-cdf6cd4effe8","actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"EffectDone","attempt":1,"output":{"$sealed":"AeQe8QpmBUzAvQQ5uIf2fsM3lG3Qos0Ar62EXBRNOiDG34RwsSUHp9nzZNzviCaGWggKzBsJw5NtS5rreVsPQX7vNxwSHehAMeT6enkaXs/ZYuU4"}}
7	6	01a2e260-a2d8-76c4-916d-d7b2449aa790	5455f3b4-6328-4662-8762-c63cbf4cce3e	e41ef10a-6605-4cc0-bd04-39b887f67ec3	2	\N	acme	done	ticket-9	ConfirmationIssued	pending	\\233X\\330\\322U\\242q\\221++\\315=\\306\\320\\005\\210jE\\003R\\302\\\\\\011\\237\\343&\\256\\236\\344\\211\\360\\263	{"v":1,"org":"acme","index":7,"prev":"9feb4e711f7172d3779aab3958ad7701ae83932cdaf3f2db8c8d2ef723513b24","id":"fb53c56c-28f1-4766-aa39-e911e8152c57","at":"2027-01-04T20:25:13.689467Z","run":"done","seq":6,"runPrev":"9feb4e711f7172d3779aab3958ad7701ae83932cdaf3f2db8c8d2ef723513b24","case":"ticket-9","epoch":1,"effectKey":"01a2e260-a2d8-76c4-916d-d7b2449aa790","actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-03T20:25:13.689467Z","repeat":false,"args":{"$sealed":"AeQe8QpmBUzAvQQ5uIf2fsO1ViL2hFFqQThZ+Qhbrb+q24B2pSWYGuChjmBWRE1F/V0xKJjlDYVtMmcErLic1WxhvFo2mPHmy4Y="},"preview":{"$sealed":"AeQe8QpmBUzAvQQ5uIf2fsO+dvT1gPM3fYLaXzzW/OHairUBx8zbcZU3BFjeZ69ktf0N9Eiz5vbJ40iZ0EWb0j2xrgdzDColm4YacVgioZT+Yax1S08g3iPEAC7oqCTDAUtDGuRbbhCB+mXtAFaMAMCcdZIK7j3WZq+fNncKxrfr6AbfrczjQ+9V1qpIfIL3mTUUhVKiSIcgypg34XWFhLTMYvlmZxotU1oIwscoCdFygPm1ujvri+9NvJgP"}}
8	7	01a2e260-a2d8-76c4-916d-d7b2449aa790	5455f3b4-6328-4662-8762-c63cbf4cce3e	e41ef10a-6605-4cc0-bd04-39b887f67ec3	2	\N	acme	done	ticket-9	ConfirmationApproved	\N	z\\317\\274\\023\\236r\\371\\004f\\223\\361\\266\\376&\\266\\373i\\022Z\\177\\226\\3061\\323\\015\\305\\226B\\026\\360\\311\\256	{"v":1,"org":"acme","index":8,"prev":"9b58d8d255a271912b2bcd3dc6d005886a450352c25c099fe326ae9ee489f0b3","id":"c8cf1d6d-912d-4547-9af0-b4337a66e498","at":"2027-01-04T20:25:13.698790Z","run":"done","seq":7,"runPrev":"9b58d8d255a271912b2bcd3dc6d005886a450352c25c099fe326ae9ee489f0b3","case":"ticket-9","epoch":1,"effectKey":"01a2e260-a2d8-76c4-916d-d7b2449aa790","actor":"key-21ba95a7e51844f6aca12509cf594d27","kind":"ConfirmationApproved","approvers":"either","quorum":1,"capacity":"operator","key":"01a2e260-a2b1-7255-a89d-450caadce88b"}
9	8	01a2e260-a2d8-76c4-916d-d7b2449aa790	5455f3b4-6328-4662-8762-c63cbf4cce3e	e41ef10a-6605-4cc0-bd04-39b887f67ec3	2	1	acme	done	ticket-9	EffectStarted	running	\\252d\\233t\\243$\\357@tx\\355\\263\\354\\361N&\\011\\342q\\244\\214\\2352=\\215\\232\\012\\243j8\\207=	{"v":1,"org":"acme","index":9,"prev":"7acfbc139e72f9046693f1b6fe26b6fb69125a7f96c631d30dc5964216f0c9ae","id":"141bc3bd-4342-49f0-9396-40ed9ceb2f80","at":"2027-01-04T20:25:13.698790Z","run":"done","seq":8,"runPrev":"7acfbc139e72f9046693f1b6fe26b6fb69125a7f96c631d30dc5964216f0c9ae","case":"ticket-9","epoch":1,"effectKey":"01a2e260-a2d8-76c4-916d-d7b2449aa790","actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"EffectStarted","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","attempt":1,"args":{"$sealed":"AeQe8QpmBUzAvQQ5uIf2fsMK9Vimk66d2qCMNlXjuW1TsO7e1N22jWeq0hdVjK7oOiOjw19TUpQxwo8SkFD8RyiRe7bHAUzTAuY="}}
10	9	01a2e260-a2d8-76c4-916d-d7b2449aa790	5455f3b4-6328-4662-8762-c63cbf4cce3e	e41ef10a-6605-4cc0-bd04-39b887f67ec3	2	\N	acme	done	ticket-9	EffectDone	succeeded	\\365\\341\\331,\\250;~\\210S\\265\\221\\2562,uR\\300a\\\\9\\342\\263Q\\347\\237V\\205\\2323\\222\\317,	{"v":1,"org":"acme","index":10,"prev":"aa649b74a324ef407478edb3ecf14e2609e271a48c9d323d8d9a0aa36a38873d","id":"ee1d55a1-791a-4473-8dbb-e5b26ce826d8","at":"2027-01-04T20:25:13.702024Z","run":"done","seq":9,"runPrev":"aa649b74a324ef407478edb3ecf14e2609e271a48c9d323d8d9a0aa36a38873d","case":"ticket-9","epoch":1,"effectKey":"01a2e260-a2d8-76c4-916d-d7b2449aa790","actor":"system","kind":"EffectDone","attempt":1,"output":{"$sealed":"AeQe8QpmBUzAvQQ5uIf2fsMfp5kSE5Gp5119wwS/kPqNvD8IHbhVbg2rItwF7xLSsM3iUdN4OKkrZ9rN"}}
11	10	\N	\N	\N	2	\N	acme	done	ticket-9	RunSealed	\N	q\\327\\203\\303\\203c\\035eU\\011p\\373#\\310\\333\\315Y\\303A\\342\\222d,0!\\235\\350\\257`\\327\\217?	{"v":1,"org":"acme","index":11,"prev":"f5e1d92ca83b7e8853b591ae322c7552c0615c39e2b351e79f56859a3392cf2c","id":"c755c99b-8021-46c0-bfad-3d880e0c7318","at":"2027-01-04T20:25:13.705491Z","run":"done","seq":10,"runPrev":"f5e1d92ca83b7e8853b591ae322c7552c0615c39e2b351e79f56859a3392cf2c","case":"ticket-9","epoch":1,"actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"RunSealed","outcome":"refunded"}
12	1	01a2e260-a2ed-7199-ba32-f8fc29b5730a	5455f3b4-6328-4662-8762-c63cbf4cce3e	6e292369-b120-4ab3-82dc-566d11ebe75c	1	\N	acme	01a2e260-a2ed-7199-ba32-f8fc29b5730a	\N	EffectStarted	\N	\\005\\013";\\223r\\257\\232\\352\\221zP\\316\\203\\025CUSe6&s)\\335\\267'\\\\\\263?\\264I\\355	{"v":1,"org":"acme","index":12,"prev":"71d783c383631d65550970fb23c8dbcd59c341e292642c30219de8af60d78f3f","id":"a09c93b8-e03a-4d12-a28e-21883b8cb282","at":"2027-01-04T20:25:13.712504Z","run":"01a2e260-a2ed-7199-ba32-f8fc29b5730a","seq":1,"epoch":1,"effectKey":"01a2e260-a2ed-7199-ba32-f8fc29b5730a","actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"EffectStarted","tool":"list_orders","effect":"read","definition":"6100d0edbfef3f5b26c968d20d949999255061b5a3b287232fc98757f10983df","attempt":1,"args":{"$sealed":"AW4pI2mxIEqzgtxWbRHr51zDbzyEEFhEsy1OaPQbN2v5UQ6/OQGTinOwY3M+Sj+cOTNs"}}
13	2	01a2e260-a2ed-7199-ba32-f8fc29b5730a	5455f3b4-6328-4662-8762-c63cbf4cce3e	6e292369-b120-4ab3-82dc-566d11ebe75c	1	\N	acme	01a2e260-a2ed-7199-ba32-f8fc29b5730a	\N	EffectDone	\N	\\313D\\316\\225'\\243\\022\\273\\331\\012r\\344#.\\371\\326\\014f\\333\\334Vd\\0140\\201\\372\\301w6\\317\\302u	{"v":1,"org":"acme","index":13,"prev":"050b223b9372af9aea917a50ce83154355536536267329ddb7275cb33fb449ed","id":"a6b5c5a8-ffda-4c9e-9d1e-fcf418f6ea91","at":"2027-01-04T20:25:13.712504Z","run":"01a2e260-a2ed-7199-ba32-f8fc29b5730a","seq":2,"runPrev":"050b223b9372af9aea917a50ce83154355536536267329ddb7275cb33fb449ed","epoch":1,"effectKey":"01a2e260-a2ed-7199-ba32-f8fc29b5730a","actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"EffectDone","attempt":1,"withheld":"6c5280fb89e42d9bafb2df050353478c66460421013066fefe52b4e4c184d5b5","output":{"$sealed":"AW4pI2mxIEqzgtxWbRHr51x6OIZzAqN8ndtSpXUfo+ImSpYmWTiyguPkkF6+PpxkxwNINvFl04qv1eOueQC8VHBO1zUI/CUEnm58A6NFj2IxEXdBbEqwD4s1paMRBmF52ax/f7BzXbb6vSECzH2FHeUQPTVErXJQMYJzbAfMzC7MeAvWoyWPInX8RkgtPqSjweY3++ldg7WhTonlXnBrl0X/y6Hetp8LxCwFNu/dzgTKDbfu1bT2YYg5ciMOKuIn"}}
14	1	01a2e260-a2f2-77a9-b370-ff0ac04c3443	c64f5507-ebc7-4dad-bd2f-0190080f05cc	27cd3adc-d285-459b-a2fd-82776bf83f34	1	\N	acme	01a2e260-a2f2-77a9-b370-ff0ac04c3443	\N	EffectStarted	\N	\\250\\260\\372$\\202i\\\\\\264\\305\\211\\363\\342K\\227<\\267\\273\\004\\210aE\\025\\024|&\\3001O\\365\\300\\226\\031	{"v":1,"org":"acme","index":14,"prev":"cb44ce9527a312bbd90a72e4232ef9d60c66dbdc56640c3081fac17736cfc275","id":"2d918086-a798-4106-9fd5-269a7ecda6c1","at":"2027-01-04T20:25:13.716660Z","run":"01a2e260-a2f2-77a9-b370-ff0ac04c3443","seq":1,"epoch":1,"effectKey":"01a2e260-a2f2-77a9-b370-ff0ac04c3443","actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"ASfNOtzShUWbov2Cd2v4PzRAnFXnEEsbp9WfnSfrbWWCxvJRLiEMunTTUKZNLi6YFXx06c/3uytRR2vhuzs="}}
15	2	01a2e260-a2f2-77a9-b370-ff0ac04c3443	c64f5507-ebc7-4dad-bd2f-0190080f05cc	27cd3adc-d285-459b-a2fd-82776bf83f34	1	\N	acme	01a2e260-a2f2-77a9-b370-ff0ac04c3443	\N	EffectDone	\N	\\032g\\365\\263\\017\\374R\\035\\036\\316z\\204\\334\\376\\205\\346w\\226:\\240\\326\\347\\276\\373\\352D&\\316\\360\\332\\212\\367	{"v":1,"org":"acme","index":15,"prev":"a8b0fa2482695cb4c589f3e24b973cb7bb0488614515147c26c0314ff5c09619","id":"cf205635-55f4-4bd6-b862-9a58e1fa8d18","at":"2027-01-04T20:25:13.716660Z","run":"01a2e260-a2f2-77a9-b370-ff0ac04c3443","seq":2,"runPrev":"a8b0fa2482695cb4c589f3e24b973cb7bb0488614515147c26c0314ff5c09619","epoch":1,"effectKey":"01a2e260-a2f2-77a9-b370-ff0ac04c3443","actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"EffectDone","attempt":1,"output":{"$sealed":"ASfNOtzShUWbov2Cd2v4PzQBaZ2Hr2BZsKyUpLtcsc4j3mA+Nrj8Nttv5JOaC8X2dSxvseIacB9TwIbesulzwSvsBTE76DysPfVzfz+fNdsdZ1bG"}}
16	3	\N	\N	\N	0	\N	acme	_org	\N	ErasureRequested	\N	#\\367g\\223U\\343\\355\\205\\217)Z\\263\\273T\\270\\323\\370\\357\\355\\247f9\\211v\\006Zyp&\\253\\266\\315	{"v":1,"org":"acme","index":16,"prev":"1a67f5b30ffc521d1ece7a84dcfe85e677963aa0d6e7befbea4426cef0da8af7","id":"a4dea679-5026-48d5-8299-7f4ec7a1de00","at":"2027-01-04T20:25:13.724543Z","run":"_org","seq":3,"runPrev":"b0df446d6fe5187764fa9de6b16b1d34dacc92f426009f907e50b139478f6f65","epoch":1,"actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"ErasureRequested","erasure":"01a2e260-a2fb-705c-8b59-8f823b5d8724","target":{"subject":"c64f5507-ebc7-4dad-bd2f-0190080f05cc"}}
17	4	\N	\N	\N	0	\N	acme	_org	\N	Erased	\N	'\\223\\372_\\251\\313Q\\031\\3070\\252\\202B\\363\\230:EJ\\202 \\005^:s\\201i\\200\\307\\334\\215\\367\\260	{"v":1,"org":"acme","index":17,"prev":"23f7679355e3ed858f295ab3bb54b8d3f8efeda766398976065a797026abb6cd","id":"cd4a4871-80d1-4576-9940-6e819bcb4805","at":"2027-01-04T20:25:13.993289Z","run":"_org","seq":4,"runPrev":"23f7679355e3ed858f295ab3bb54b8d3f8efeda766398976065a797026abb6cd","epoch":1,"actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"Erased","erasure":"01a2e260-a2fb-705c-8b59-8f823b5d8724","keysDestroyed":2,"reason":"$sealed:AYu0p/C8rEXQv3lmzkhm30na4bnGnhUHyBh9a7fQMuuULyAjJepaKT0FNihlGuP1Y6WOvJTKvV058A=="}
18	5	\N	\N	\N	0	\N	acme	_org	\N	HoldPlaced	\N	\\036\\207\\336p~\\340/\\030\\277\\005Y\\256\\205\\000\\231\\010\\031%w[\\370M\\300\\024\\211[\\302NP\\260\\214\\257	{"v":1,"org":"acme","index":18,"prev":"2793fa5fa9cb5119c730aa8242f3983a454a8220055e3a73816980c7dc8df7b0","id":"e234aca3-d5c4-4b1e-b534-6ab9fc824c29","at":"2027-01-04T20:25:14.262999Z","run":"_org","seq":5,"runPrev":"2793fa5fa9cb5119c730aa8242f3983a454a8220055e3a73816980c7dc8df7b0","epoch":1,"actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"HoldPlaced","hold":"01a2e260-a516-7086-a1e2-47f89fb1f456","target":{"subject":"5455f3b4-6328-4662-8762-c63cbf4cce3e"},"reason":"$sealed:AYu0p/C8rEXQv3lmzkhm30kCnFR4EQXZkoKkAdetFgnxma6HzbmVPvu6Jxu/F1wqerk8I8VOkZZT2hb5Qa7v"}
19	6	\N	\N	\N	0	\N	acme	_org	\N	AgentPublished	\N	\\254\\222\\343\\357%4{R1t]\\252\\026/\\2629l\\001T\\310p\\364\\331\\207G\\037\\304?A\\237om	{"v":1,"org":"acme","index":19,"prev":"1e87de707ee02f18bf0559ae850099081925775bf84dc014895bc24e50b08caf","id":"a5d4a3e7-0a81-4d80-a09b-45894d86b994","at":"2027-01-04T20:25:14.266052Z","run":"_org","seq":6,"runPrev":"1e87de707ee02f18bf0559ae850099081925775bf84dc014895bc24e50b08caf","epoch":1,"actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"AgentPublished","agent":"support","tools":["get_order","refund_order"]}
20	7	\N	\N	\N	0	\N	acme	_org	\N	HaltSet	\N	\\245\\343\\302\\344\\332\\343$:!{\\015\\245\\261+\\265,\\021\\007t\\247\\234C\\354F\\246S\\256\\265\\327\\341\\252<	{"v":1,"org":"acme","index":20,"prev":"ac92e3ef25347b5231745daa162fb2396c0154c870f4d987471fc43f419f6f6d","id":"ca4b7700-01be-49ee-ae76-53592128c19b","at":"2027-01-04T20:25:14.532684Z","run":"_org","seq":7,"runPrev":"ac92e3ef25347b5231745daa162fb2396c0154c870f4d987471fc43f419f6f6d","epoch":1,"actor":"key-21ba95a7e51844f6aca12509cf594d27","kind":"HaltSet","tool":"close_shop","reason":"$sealed:AYu0p/C8rEXQv3lmzkhm30meON43NOUHruaDZTF8t/cs+TyBMHZBKZup0/wsLEns2tzbywzj8VGeGAg="}
21	1	01a2e260-a730-70ad-94c6-d08c1212aace	5455f3b4-6328-4662-8762-c63cbf4cce3e	6e292369-b120-4ab3-82dc-566d11ebe75c	1	\N	acme	01a2e260-a730-70ad-94c6-d08c1212aace	\N	ConfirmationIssued	pending	H\\223\\277\\334u\\223\\010\\337D\\355e\\320\\0254\\337\\247\\177E\\026\\371\\035i<;\\246\\371\\337TKaE_	{"v":1,"org":"acme","index":21,"prev":"a5e3c2e4dae3243a217b0da5b12bb52c110774a79c43ec46a653aeb5d7e1aa3c","id":"ab1832b1-f725-42ef-8e10-2d1672bba20a","at":"2027-01-04T20:25:14.803241Z","run":"01a2e260-a730-70ad-94c6-d08c1212aace","seq":1,"epoch":1,"effectKey":"01a2e260-a730-70ad-94c6-d08c1212aace","actor":"01a2e260-a2b1-7255-a89d-450caadce88b","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-03T20:25:14.803241Z","repeat":false,"args":{"$sealed":"AW4pI2mxIEqzgtxWbRHr51zIl3XGe/QAUaGfNB1NYr12JQ+pTFp6QZ4Aa+jjMc+Ssh65nUDAneumCsaY60dIwQJ9VjKyfYym1pw="},"preview":{"$sealed":"AW4pI2mxIEqzgtxWbRHr51zOGDn6+QsYG6PQsBksY7RbaRsUpHYjSo4oweoUzutpzeK/s6LwkZM68EjFzB2W495Tip5LxTLM+hud3SNCDq7jKVqQI7z0MLby5eeGuVPsbLpxKAEXZQ62DeOXJntu4lDzz2x8SJqvweGDjuSKMklxL4iMV+RtL6BxocmmTZteLdGtpJFi1gKDFvZjr4aj+KsXupMvDKshB4Ghrq4sYejsKxXXoLp5hmsuMF+W"}}
22	8	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\227j(G\\\\\\323D8\\311*d\\037\\231\\013@p\\373H\\263j\\353JY\\357\\363\\224:^\\036\\375\\274/	{"v":1,"org":"acme","index":22,"prev":"4893bfdc759308df44ed65d01534dfa77f4516f91d693c3ba6f9df544b61455f","id":"658a5c27-103e-491c-99fe-140f758f654d","at":"2027-01-04T20:25:14.838816Z","run":"_org","seq":8,"runPrev":"a5e3c2e4dae3243a217b0da5b12bb52c110774a79c43ec46a653aeb5d7e1aa3c","epoch":1,"actor":"key-21ba95a7e51844f6aca12509cf594d27","kind":"BreakGlass","selection":{"$sealed":"AYu0p/C8rEXQv3lmzkhm30nKXw1vVTLPxWjik72cfjapcg6XFglvNOn0SOraj3b2UrKD1XXRhmii8g22YZMGbX6Z6t/SttANp+RoFRuZS/EMnisoTSqDnc0O1NXKd11clRlLIRvEk8NC/oYGnDumHQRE8Pt0HUJYnpuvEDqeCsYdfITq2MQ="},"reason":"$sealed:AYu0p/C8rEXQv3lmzkhm30lAc+w3NFVb4zOuOhpz43ulGXjwHCZuGJReugWAS2kN1XONM6G3FH8I"}
23	9	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	?\\037\\002\\301CpZGp\\330\\231\\013f,+I&\\214\\337\\011\\007D\\033n\\304x\\362o\\343\\336e\\177	{"v":1,"org":"acme","index":23,"prev":"976a28475cd34438c92a641f990b4070fb48b36aeb4a59eff3943a5e1efdbc2f","id":"b533657c-9f4d-49f1-92b3-d7a9056b3b1e","at":"2027-01-04T20:25:14.844509Z","run":"_org","seq":9,"runPrev":"976a28475cd34438c92a641f990b4070fb48b36aeb4a59eff3943a5e1efdbc2f","epoch":1,"actor":"key-21ba95a7e51844f6aca12509cf594d27","kind":"BreakGlass","selection":{"$sealed":"AYu0p/C8rEXQv3lmzkhm30kS5eRb+tODW1nPazBP2rhDmPeA64p1ufTF2+dpcYzkIubhjMXkzzt/gugs3pnR8hTQQ1zvVDf3bHnCiGYNfSiEkByu859xZn7vf2Du5eN8VRpIFHYwTn26BcsPU/X8wlLUPEZBSaRJ7Kgy87P2Z7ZlzKXD0kE="},"reason":"$sealed:AYu0p/C8rEXQv3lmzkhm30kLwzdoA3pCuXl5/Cj5ag7cEjSiYyRYXDTX87TgP4tTuf6ysYotQt0j"}
24	10	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\034\\011\\317\\337l\\177\\303\\360\\240\\377k\\210\\266\\023=\\337G\\034\\357\\323\\332\\261=\\231\\317\\352+`\\013\\363lH	{"v":1,"org":"acme","index":24,"prev":"3f1f02c143705a4770d8990b662c2b49268cdf0907441b6ec478f26fe3de657f","id":"18cad110-a8c2-474a-bb61-fd81080818b8","at":"2027-01-04T20:25:14.847227Z","run":"_org","seq":10,"runPrev":"3f1f02c143705a4770d8990b662c2b49268cdf0907441b6ec478f26fe3de657f","epoch":1,"actor":"key-21ba95a7e51844f6aca12509cf594d27","kind":"BreakGlass","selection":{"$sealed":"AYu0p/C8rEXQv3lmzkhm30lVRpvQhzfTxHvFZxVG5T/h4aix++aHDVr/5BNyXDYCyAt0jsF2d9JxwD8PtjLUc5NcnPNbRqhCSlp3nXTjn7nAeOpBMe+mV/0PZMiB1Bs47Eg9luUb0+xZ+coigJzfMAqBGvD1/2I2SnyLqpaGAi+ekmqshfU="},"reason":"$sealed:AYu0p/C8rEXQv3lmzkhm30kSu3tVdFj/rQJyD6ktUQ4eD7xtvu9mkTm6D/1rVVR/Nk26lBnfkUw9"}
25	11	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\0074Y\\300\\215b\\313\\004\\210\\305\\303\\231\\210_\\205\\227`e\\221\\250X\\314N\\270Wr\\322\\362}\\262\\367J	{"v":1,"org":"acme","index":25,"prev":"1c09cfdf6c7fc3f0a0ff6b88b6133ddf471cefd3dab13d99cfea2b600bf36c48","id":"b46d4152-03d8-4c05-9818-5c71e533dc34","at":"2027-01-04T20:25:14.849630Z","run":"_org","seq":11,"runPrev":"1c09cfdf6c7fc3f0a0ff6b88b6133ddf471cefd3dab13d99cfea2b600bf36c48","epoch":1,"actor":"key-21ba95a7e51844f6aca12509cf594d27","kind":"BreakGlass","selection":{"$sealed":"AYu0p/C8rEXQv3lmzkhm30mgU4DLt6ErEPl8w5TQ3SQm6WgTtS39QqY/7XJhxlavZ7axjSppVNFEXsIWaeagtBBdsHhRw/hioaStxXfauNTmxehctK0lITpdQ1Z1dzwoYkBqDmOR"},"reason":"$sealed:AYu0p/C8rEXQv3lmzkhm30kawoYXUc+NJpj5lL/8lruhVQuQ+U3X9IJxqmiqEIpinoz5Zz4P1F6G"}
26	12	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	g6\\302CW\\2430\\362\\250\\006\\201{\\014\\0023q{_\\013u\\265y/\\221\\026\\361\\020\\0325\\021kd	{"v":1,"org":"acme","index":26,"prev":"073459c08d62cb0488c5c399885f8597606591a858cc4eb85772d2f27db2f74a","id":"a8b71d43-5d2b-4e6a-81f8-75bc7e68ca1e","at":"2027-01-04T20:25:14.853650Z","run":"_org","seq":12,"runPrev":"073459c08d62cb0488c5c399885f8597606591a858cc4eb85772d2f27db2f74a","epoch":1,"actor":"key-21ba95a7e51844f6aca12509cf594d27","kind":"BreakGlass","selection":{"$sealed":"AYu0p/C8rEXQv3lmzkhm30lkI9KU9W3Si5gcKcflNP7qRyFuHMBxcAntnOJ5EnKEFjuRZVXkJZiZtpfqnwlH1R0GxGI/83JFcunvIlR9mB/EpPgDjjuk8CnnZIZ92MD+TFYF2lhB"},"reason":"$sealed:AYu0p/C8rEXQv3lmzkhm30nlmDkNcPDDFeT1+Pfr1ddrrIsT/xTiR20tOVB8jRKB87h4TyuAVSfB"}
\.


--
-- Data for Name: orgs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.orgs (org, stamp, size, head, at, version) FROM stdin;
acme	abfb2ff0-a361-472a-af7f-7a51cc494f5b	27	g6\\302CW\\2430\\362\\250\\006\\201{\\014\\0023q{_\\013u\\265y/\\221\\026\\361\\020\\0325\\021kd	2027-01-04 20:25:14.85365+00	4
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (org, run, "position", created_at, subject, case_name, agent, epoch, budget, state, outcome) FROM stdin;
acme	_org	0	2027-01-04 20:25:13.584203+00	\N	\N	\N	1	\N	open	\N
acme	done	2	2027-01-04 20:25:13.677129+00	5455f3b4-6328-4662-8762-c63cbf4cce3e	ticket-9	\N	1	\N	sealed	refunded
acme	01a2e260-a2ed-7199-ba32-f8fc29b5730a	12	2027-01-04 20:25:13.712504+00	5455f3b4-6328-4662-8762-c63cbf4cce3e	\N	\N	1	\N	open	\N
acme	01a2e260-a2f2-77a9-b370-ff0ac04c3443	14	2027-01-04 20:25:13.71666+00	c64f5507-ebc7-4dad-bd2f-0190080f05cc	\N	\N	1	\N	open	\N
acme	01a2e260-a730-70ad-94c6-d08c1212aace	21	2027-01-04 20:25:14.803241+00	5455f3b4-6328-4662-8762-c63cbf4cce3e	\N	\N	1	\N	open	\N
\.


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tombstones (org, id, erasure) FROM stdin;
acme	27cd3adc-d285-459b-a2fd-82776bf83f34	01a2e260-a2fb-705c-8b59-8f823b5d8724
acme	c64f5507-ebc7-4dad-bd2f-0190080f05cc	01a2e260-a2fb-705c-8b59-8f823b5d8724
\.


--
-- Data for Name: tree; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tree (org, level, index, hash) FROM stdin;
\.


--
-- Data for Name: webhook_cursors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhook_cursors (org, endpoint, "position", lease_until, holder, checkpoint_size, checkpoint_at) FROM stdin;
\.


--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: agents agents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (org, name);


--
-- Name: blobs blobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.blobs
    ADD CONSTRAINT blobs_pkey PRIMARY KEY (org, digest);


--
-- Name: calls calls_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (org, id);


--
-- Name: credentials credentials_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_hash_key UNIQUE (hash);


--
-- Name: credentials credentials_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (org, id);


--
-- Name: erasures erasures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (org, id);


--
-- Name: halts halts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.halts
    ADD CONSTRAINT halts_pkey PRIMARY KEY (org, tool);


--
-- Name: holds holds_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (org, id);


--
-- Name: journal journal_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (org, index);


--
-- Name: orgs orgs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.orgs
    ADD CONSTRAINT orgs_pkey PRIMARY KEY (org);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (org, run);


--
-- Name: tombstones tombstones_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tombstones
    ADD CONSTRAINT tombstones_pkey PRIMARY KEY (org, id);


--
-- Name: tree tree_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tree
    ADD CONSTRAINT tree_pkey PRIMARY KEY (org, level, index);


--
-- Name: webhook_cursors webhook_cursors_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhook_cursors
    ADD CONSTRAINT webhook_cursors_pkey PRIMARY KEY (org, endpoint);


--
-- Name: blobs_expiry; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX blobs_expiry ON public.blobs USING btree (expires_at);


--
-- Name: calls_case; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_case ON public.calls USING btree (case_name, org, id) WHERE (case_name IS NOT NULL);


--
-- Name: calls_deadline; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_deadline ON public.calls USING btree (deadline) WHERE ((deadline IS NOT NULL) AND (status = ANY (ARRAY['pending'::text, 'running'::text])));


--
-- Name: calls_idempotency; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX calls_idempotency ON public.calls USING btree (idempotency) WHERE (idempotency IS NOT NULL);


--
-- Name: calls_queue; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_queue ON public.calls USING btree (org, id) WHERE ((status = 'pending'::text) AND (approvers <> 'requester'::text));


--
-- Name: calls_ran; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_ran ON public.calls USING btree (fingerprint, started_at) WHERE ((fingerprint IS NOT NULL) AND (status = ANY (ARRAY['running'::text, 'succeeded'::text, 'in_doubt'::text])));


--
-- Name: calls_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_run ON public.calls USING btree (run, org, id) WHERE (run IS NOT NULL);


--
-- Name: calls_status; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_status ON public.calls USING btree (status, org, id) WHERE ((status IS NOT NULL) AND (org IS NOT NULL));


--
-- Name: calls_subject; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_subject ON public.calls USING btree (subject, status, id) WHERE (subject IS NOT NULL);


--
-- Name: calls_token; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_token ON public.calls USING btree (token_hash) WHERE ((token_hash IS NOT NULL) AND (status = 'pending'::text));


--
-- Name: calls_tool; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_tool ON public.calls USING btree (tool, org, id) WHERE (tool IS NOT NULL);


--
-- Name: calls_twin; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_twin ON public.calls USING btree (twin, id) WHERE ((twin IS NOT NULL) AND ((status = ANY (ARRAY['pending'::text, 'running'::text, 'in_doubt'::text])) OR uncollected));


--
-- Name: credentials_subject; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX credentials_subject ON public.credentials USING btree (subject) WHERE (subject IS NOT NULL);


--
-- Name: erasures_unfinished; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX erasures_unfinished ON public.erasures USING btree (org, id) WHERE (closing IS NOT NULL);


--
-- Name: journal_case; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX journal_case ON public.journal USING btree (org, case_name, index) WHERE (case_name IS NOT NULL);


--
-- Name: journal_event; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX journal_event ON public.journal USING btree (org, index) WHERE (event IS NOT NULL);


--
-- Name: journal_kind; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX journal_kind ON public.journal USING btree (org, kind, index) WHERE (kind <> ALL (ARRAY['EffectStarted'::text, 'EffectDone'::text]));


--
-- Name: journal_one_start; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX journal_one_start ON public.journal USING btree (call, attempt) WHERE (call IS NOT NULL);


--
-- Name: journal_run; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX journal_run ON public.journal USING btree (run, org, seq);


--
-- Name: journal_subject; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX journal_subject ON public.journal USING btree (subject, index) WHERE (subject IS NOT NULL);


--
-- Name: runs_case; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_case ON public.runs USING btree (org, case_name, "position") WHERE (case_name IS NOT NULL);


--
-- Name: runs_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_order ON public.runs USING btree (org, "position") WHERE (run <> '_org'::text);


--
-- Name: runs_outcome; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_outcome ON public.runs USING btree (org, outcome, "position") WHERE (outcome IS NOT NULL);


--
-- Name: runs_subject; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_subject ON public.runs USING btree (subject, "position") WHERE (subject IS NOT NULL);


--
-- Name: tombstones_erasure; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tombstones_erasure ON public.tombstones USING btree (erasure);


--
-- Name: journal append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.journal FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();

ALTER TABLE public.journal ENABLE ALWAYS TRIGGER append_only;


--
-- PostgreSQL database dump complete
--

