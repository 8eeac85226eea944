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
-- Name: call_records(text[], uuid[], bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.call_records(orgs text[], ids uuid[], longest bigint) RETURNS TABLE(n bigint, index bigint, subject uuid, key uuid, event text, erased boolean, record bytea, state json, now timestamp with time zone)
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
1	journal	2027-01-04 20:52:55.601158+00	t	\\204\\010!\\366m\\362@!\\364\\361\\226\\305hc\\317\\231\\200\\224\\364\\247\\006_G\\257\\305>C\\006L\\333>\\341";\\233\\364\\326pIU\\017\\236/\\233\\277\\375\\001C	10758273
2	ledger	2027-01-04 20:52:55.601158+00	t	\\315\\322P\\366\\240\\365h\\373<\\000=K@\\203(\\370v\\263\\361\\337\\214Nj6\\345/\\313\\257\\237\\316\\010\\347\\254\\276O#6\\026\\021\\312\\241\\220\\030s\\262\\273\\260\\343	1650394
3	lookup	2027-01-04 20:52:55.601158+00	t	3jt\\323\\224\\305F\\245;\\006\\005\\257\\336\\252\\351\\000~\\212\\352\\205\\236\\245\\013k\\032\\357\\322+,}\\226\\334a\\262\\024\\350!\\217l]=\\357\\361\\300\\250X\\334}	702819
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
acme	\\253\\203\\360\\270(w\\334\\302n\\334\\325\\200e4\\354VFVp\\037\\205,\\027\\372\\333q\\022HW\\253\\230\\023	2999-01-01 00:00:00+00	ASj2ZckqWEOulKjVjp68HARQYlpjUl/wi3bEgTViL0v69myzryytu5qIw34FDCGfdbNtfsJ1kh9DCsh+Z8AfStkRkDAFhGj7NMwgOng/lT5LIVpsPO47QAd1qSydynCJLeN+fvASMhCKqnyU2cpCh6AmmnKpAo7Gvi62UelWbZGJ2BNDShXFRANsCCJ29NU+tdG/Z8a8tECtmXcodyHj3CbDjEf49+pN9IFf7lVDFVB/W/4Q1DaWZDVVlyEoYL4o5nJ0hfb2IO6YETmBTIHcH25NN0GoLl22qrSiTLK68tBZJFejmSf6CpPyXk4OPL/OASZDBCiuGzhCBc6IyPbtc7d2WhGXjC8irhGlV2Rt
\.


--
-- Data for Name: calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.calls (org, id, run, case_name, subject, key, agent, step, phase, tool, effect, definition, fingerprint, twin, idempotency, token_hash, token, approvers, quorum, status, votes, attempt, reported, doubted, uncollected, deadline, started_at) FROM stdin;
acme	01a2e279-ff2d-717b-90cb-47e80c446a39	done	ticket-9	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	1c249fa3cfdc9225053d6461b9489318053b34cc5f7759b55bdef30fdf9b445c	48b8aa698c52c8387449fc06821a33d7a1b14d3e2ceeef6eba471b0d9d72cd60	\N	50c6ef286e7c66f126857e7f1fd9738eb41ae40f7b28fd008650bf6af76ee040	AeSyvTzMJEGSmmsGdQuytOkK7JW95QMzLkeX0BW3kmEJP/6+rEiUD91OWGnsuqr4DWnTGrX7Y1ao6FuQ30ce1xqIViib3fVEwgifWh9wEhV3	either	1	succeeded	[{"key": "01a2e279-ff0f-7623-8888-68f3607c7504", "voter": null, "capacity": "operator"}]	1	1	f	f	2027-01-04 20:53:35.734137+00	2027-01-04 20:52:55.734137+00
acme	01a2e27a-037c-7473-ab9f-00063622174f	01a2e27a-037c-7473-ab9f-00063622174f	\N	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	28f665c9-2a58-43ae-94a8-d58e9ebc1c04	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	b4ffadb9d6c06d9d344ca654cc4bf8cd2aa5433a1b0567cfa31ff88686dd6b39	7093d85e97939f689fd63da0b223d7c5e876fe98b8df809c379ba2fdf9732bfc	\N	7e7302fed7ce4ed0818a1d2404fb230404618b86427c626b989a21e127a520c0	ASj2ZckqWEOulKjVjp68HATZYVSUwIcDpJum5kfUleqIO8RWF67SuHpmeShL4IIBi0NySCxgP746jGeR2IMjsEm78s82Xsf4BLHgPyKi9lBK	either	1	pending	[]	0	0	f	f	2999-01-01 00:00:00+00	\N
\.


--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.credentials (org, id, hash, name, roles, subject, agent, created_at) FROM stdin;
acme	01a2e279-fed9-75f8-9bff-c94bd1836851	72e9c3a412fd11408192010b306250bfd436a84ae7431f55f2010dfd58359131	first	{admin}	\N	\N	2027-01-04 20:52:55.646504+00
acme	01a2e279-ff0f-7623-8888-68f3607c7504	88d847f44e51dcd09e90eec27552986d8f5f53a2e4339497f04e85a44c64f4aa	key-def7d8a300ca4c238aafd8c3b0768e1e	{editor,orchestrator,operator,auditor,admin}	\N	\N	2027-01-04 20:52:55.700961+00
\.


--
-- Data for Name: erasures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasures (org, id, keys_destroyed, calls_cancelled, actor, closing) FROM stdin;
acme	01a2e279-ff4c-759e-98ef-259b74eb500d	2	0	01a2e279-ff0f-7623-8888-68f3607c7504	\N
\.


--
-- Data for Name: halts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.halts (org, tool, since) FROM stdin;
acme	close_shop	2027-01-04 20:52:56.561342+00
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.holds (org, id, target, reason, created_at) FROM stdin;
acme	01a2e27a-0164-72b6-acc8-92d775340d5a	{"subject": "72dfeadc-de7d-4cc1-b616-50b2b2eb36d7"}	AeZhV5KIqEpPoLg/I/6l8nZxcunqtbkErcpN8AyhxeHAXK87cesp4bGglp2lNGWEwFvejadFvkNv5dlTzPlt	2027-01-04 20:52:56.293114+00
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.journal (index, seq, call, subject, key, calls, attempt, org, run, case_name, kind, event, hash, record) FROM stdin;
0	1	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	Vv\\300\\376j\\360\\220\\337L\\314\\203$K\\325\\332\\034\\006C\\017\\246\\254@\\272\\304\\005qP\\3036\\332\\000\\261	{"v":1,"org":"acme","index":0,"id":"4a9c809b-d3c0-4322-915e-dfea3893c0bb","at":"2027-01-04T20:52:55.646504Z","run":"_org","seq":1,"epoch":1,"actor":"system","kind":"KeyCreated","key":"01a2e279-fed9-75f8-9bff-c94bd1836851","roles":["admin"]}
1	2	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	 \\302\\355\\200\\310P\\\\\\366\\017|O1\\350\\021\\332\\2258\\217\\251\\340`\\2717\\226\\322\\226\\234\\177\\240\\022NQ	{"v":1,"org":"acme","index":1,"prev":"5676c0fe6af090df4ccc83244bd5da1c06430fa6ac40bac4057150c336da00b1","id":"faffa3ce-12f3-486d-bcbb-b7c0a15affce","at":"2027-01-04T20:52:55.700961Z","run":"_org","seq":2,"runPrev":"5676c0fe6af090df4ccc83244bd5da1c06430fa6ac40bac4057150c336da00b1","epoch":1,"actor":"01a2e279-fed9-75f8-9bff-c94bd1836851","kind":"KeyCreated","key":"01a2e279-ff0f-7623-8888-68f3607c7504","roles":["editor","orchestrator","operator","auditor","admin"]}
2	1	\N	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	0	\N	acme	done	ticket-9	RunAdmitted	\N	\\237\\015\\334\\221\\217\\216J#\\246\\314\\371 ,\\234\\001t1\\013}\\005\\331\\005)\\234w\\335\\317\\210\\2658g\\012	{"v":1,"org":"acme","index":2,"prev":"20c2ed80c8505cf60f7c4f31e811da95388fa9e060b93796d2969c7fa0124e51","id":"ffb30599-d10a-4616-a9b1-f50f24fe2bc5","at":"2027-01-04T20:52:55.716227Z","run":"done","seq":1,"case":"ticket-9","epoch":1,"actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"RunAdmitted","input":{"$sealed":"AeSyvTzMJEGSmmsGdQuytOl4mm2rzm1qNO0vEkvIr2zK1fZwoIyLMetv7HDRVIxNV63CHTbCdA7r7g=="}}
3	2	\N	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	0	\N	acme	done	ticket-9	IdentityBound	\N	\\371`\\346YMX\\262\\330\\243\\010\\365\\2429\\335\\310\\347b\\333\\335w\\356PAF\\275?x`\\330\\240b\\274	{"v":1,"org":"acme","index":3,"prev":"9f0ddc918f8e4a23a6ccf9202c9c0174310b7d05d905299c77ddcf88b538670a","id":"0ebc846e-5ddf-4466-b415-4de76325789a","at":"2027-01-04T20:52:55.716227Z","run":"done","seq":2,"runPrev":"9f0ddc918f8e4a23a6ccf9202c9c0174310b7d05d905299c77ddcf88b538670a","case":"ticket-9","epoch":1,"actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"IdentityBound","user":"$sealed:AeSyvTzMJEGSmmsGdQuytOlF3HJPbk9d3kearzu8b5KVtKFRpDF5iIOpSGDdjcjegCikcq0b"}
4	3	\N	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	0	\N	acme	done	ticket-9	CaseBound	\N	+\\375#\\260\\343\\335\\364\\002 \\2065O:\\247\\227\\373o\\216e\\342\\246\\260\\003\\236\\364\\360\\235mM\\201T(	{"v":1,"org":"acme","index":4,"prev":"f960e6594d58b2d8a308f5a239ddc8e762dbdd77ee504146bd3f7860d8a062bc","id":"fe7c2542-c4d9-494e-85bb-79168dfbbd21","at":"2027-01-04T20:52:55.716227Z","run":"done","seq":3,"runPrev":"f960e6594d58b2d8a308f5a239ddc8e762dbdd77ee504146bd3f7860d8a062bc","case":"ticket-9","epoch":1,"actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"CaseBound"}
5	4	01a2e279-ff2a-74d3-892d-db5678270fd1	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	1	\N	acme	done	ticket-9	EffectStarted	\N	\\337\\373#a\\276\\016t0=k\\004\\270\\205\\2423\\345\\304\\347\\027\\344\\242)\\304\\022\\273CP\\236Z\\217\\022\\270	{"v":1,"org":"acme","index":5,"prev":"2bfd23b0e3ddf4022086354f3aa797fb6f8e65e2a6b0039ef4f09d6d4d815428","id":"3b47dd06-f689-4f5c-a6ea-1c066f3454dc","at":"2027-01-04T20:52:55.723270Z","run":"done","seq":4,"runPrev":"2bfd23b0e3ddf4022086354f3aa797fb6f8e65e2a6b0039ef4f09d6d4d815428","case":"ticket-9","epoch":1,"effectKey":"01a2e279-ff2a-74d3-892d-db5678270fd1","actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"AeSyvTzMJEGSmmsGdQuytOmFbVhI1XIRlrpUdIR0MxnjP/CPIFwnftctEA/Yd3e0C04q8X4IJeLDKmx3hvU="}}
6	5	01a2e279-ff2a-74d3-892d-db5678270fd1	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	1	\N	acme	done	ticket-9	EffectDone	\N	@\\257\\256\\317\\266q\\226V\\000\\350k\\016k\\273\\323\\331\\031\\214\\240\\224q\\210\\013\\332f\\256\\360\\260Aq\\307!	{"v":1,"org":"acme","index":6,"prev":"dffb2361be0e74303d6b04b885a233e5c4e717e4a229c412bb43509e5a8f12b8","id":"15beb8be-0d57-468b-b1c5-7fac6f1ff44e","at":"2027-01-04T20:52:55.723270Z","run":"done","seq":5,"runPrev":"dffb2361be0e74303d6b04b885a233e5c4e717e4a229c412bb43509e5a8f12b8","case":"ticket-9","epoch":1,"effectKey":"01a2e279-ff2a-74d3-892d-db5678270fd1","actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"EffectDone","attempt":1,"output":{"$sealed":"AeSyvTzMJEGSmmsGdQuytOln8mGxp48LBE1Uc8wmTI7vZ3Qir8OPeeKB3fWl+JhaO0ghptBWsgs1oZuAgNim9tA7fGZePkS+rM/W8pNgIFFpj8sJ"}}
7	6	01a2e279-ff2d-717b-90cb-47e80c446a39	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	2	\N	acme	done	ticket-9	ConfirmationIssued	pending	V\\371]5\\372T"\\275\\211P\\241\\247\\227\\246\\231\\023v\\362\\313\\257v\\203,\\304\\216J\\235\\011\\304\\337c\\363	{"v":1,"org":"acme","index":7,"prev":"40afaecfb671965600e86b0e6bbbd3d9198ca09471880bda66aef0b04171c721","id":"40e6a972-e786-4b60-a971-160e9a496b0b","at":"2027-01-04T20:52:55.726150Z","run":"done","seq":6,"runPrev":"40afaecfb671965600e86b0e6bbbd3d9198ca09471880bda66aef0b04171c721","case":"ticket-9","epoch":1,"effectKey":"01a2e279-ff2d-717b-90cb-47e80c446a39","actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-03T20:52:55.726150Z","repeat":false,"args":{"$sealed":"AeSyvTzMJEGSmmsGdQuytOmZWunjoi9SPgJByjQCSpenDAoqRd3UfTbszqtePVxdBPTClWnI0FVWy2xoGSCwi6y4wsZ5ldHh1Vw="},"preview":{"$sealed":"AeSyvTzMJEGSmmsGdQuytOkYk4YanfZWmhk+jX+3tnpCkEp7/yXLRf5gxNoS2ouq1m3H4bnWSCwjwC36y7YH2GNVajod6yuoorU/lQTWKs5wPnf9bLzAqA09H2QNK6qYE0bOGByg74c8fKu6uScn4VV0+sLd/FpplPDX0u2ycvPn90PhdUzIDNaZJ7i58VC/VWhIf6JdKxYXdXtFKxXDW6vCqAunzpjQ0XhFrsrhqXi7awh4g+gggMQB7dyU"}}
8	7	01a2e279-ff2d-717b-90cb-47e80c446a39	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	2	\N	acme	done	ticket-9	ConfirmationApproved	\N	\\001\\373\\321\\335hLTw"\\222\\343\\003\\016\\304ba\\034\\373;m\\306E\\341\\022Ww\\277\\\\F\\347\\033b	{"v":1,"org":"acme","index":8,"prev":"56f95d35fa5422bd8950a1a797a6991376f2cbaf76832cc48e4a9d09c4df63f3","id":"e607333d-570e-4ab6-975f-e4aa05f352db","at":"2027-01-04T20:52:55.734137Z","run":"done","seq":7,"runPrev":"56f95d35fa5422bd8950a1a797a6991376f2cbaf76832cc48e4a9d09c4df63f3","case":"ticket-9","epoch":1,"effectKey":"01a2e279-ff2d-717b-90cb-47e80c446a39","actor":"key-def7d8a300ca4c238aafd8c3b0768e1e","kind":"ConfirmationApproved","approvers":"either","quorum":1,"capacity":"operator","key":"01a2e279-ff0f-7623-8888-68f3607c7504"}
9	8	01a2e279-ff2d-717b-90cb-47e80c446a39	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	2	1	acme	done	ticket-9	EffectStarted	running	\\\\Q~[V\\0165I\\265\\231R\\361\\247\\321\\321b\\311k\\225\\037\\021"<\\263yW\\257$\\247\\000M\\363	{"v":1,"org":"acme","index":9,"prev":"01fbd1dd684c54772292e3030ec462611cfb3b6dc645e1125777bf5c46e71b62","id":"7b78423e-ed0e-4731-99f5-f194ca8a1c6e","at":"2027-01-04T20:52:55.734137Z","run":"done","seq":8,"runPrev":"01fbd1dd684c54772292e3030ec462611cfb3b6dc645e1125777bf5c46e71b62","case":"ticket-9","epoch":1,"effectKey":"01a2e279-ff2d-717b-90cb-47e80c446a39","actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"EffectStarted","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","attempt":1,"args":{"$sealed":"AeSyvTzMJEGSmmsGdQuytOmNpIK7AoaCyMFMMlgPE34OSJbUrhPbUCcaYjAn/weBohhMEoSrkn57FQy+Ji+PxxHLTqhWiYejSXg="}}
10	9	01a2e279-ff2d-717b-90cb-47e80c446a39	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	2	\N	acme	done	ticket-9	EffectDone	succeeded	D\\006\\201\\354\\322\\330\\377\\362\\031\\\\\\267\\334\\236\\3422\\004qC6%q\\313\\015\\015q\\343\\2028\\210l\\337\\204	{"v":1,"org":"acme","index":10,"prev":"5c517e5b560e3549b59952f1a7d1d162c96b951f11223cb37957af24a7004df3","id":"59be5b29-0374-4f99-a1a0-89dfbbe29d7d","at":"2027-01-04T20:52:55.737089Z","run":"done","seq":9,"runPrev":"5c517e5b560e3549b59952f1a7d1d162c96b951f11223cb37957af24a7004df3","case":"ticket-9","epoch":1,"effectKey":"01a2e279-ff2d-717b-90cb-47e80c446a39","actor":"system","kind":"EffectDone","attempt":1,"output":{"$sealed":"AeSyvTzMJEGSmmsGdQuytOnNYspygIFDtiekCjfE2UfuBiUpSjRhln4Y3tYFNhNnII+YdZ01S7dz7eA4"}}
11	10	\N	\N	\N	2	\N	acme	done	ticket-9	RunSealed	\N	\\200\\322\\016\\220\\340\\253\\347\\261\\212\\242\\032\\375\\200H\\242'\\213\\365\\302\\026\\006\\3322\\037\\021\\274\\263\\263\\225\\273\\244\\002	{"v":1,"org":"acme","index":11,"prev":"440681ecd2d8fff2195cb7dc9ee232047143362571cb0d0d71e38238886cdf84","id":"f51aa692-c451-40a0-ae9b-a662dff9b1c4","at":"2027-01-04T20:52:55.739908Z","run":"done","seq":10,"runPrev":"440681ecd2d8fff2195cb7dc9ee232047143362571cb0d0d71e38238886cdf84","case":"ticket-9","epoch":1,"actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"RunSealed","outcome":"refunded"}
12	1	01a2e279-ff3f-72bf-86cb-25a045c80d55	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	28f665c9-2a58-43ae-94a8-d58e9ebc1c04	1	\N	acme	01a2e279-ff3f-72bf-86cb-25a045c80d55	\N	EffectStarted	\N	\\277\\271\\033\\037:p\\370P\\015\\005hH%\\204A\\357\\340\\356k \\371O;\\254\\241<\\335,<\\021\\311\\320	{"v":1,"org":"acme","index":12,"prev":"80d20e90e0abe7b18aa21afd8048a2278bf5c21606da321f11bcb3b395bba402","id":"8690a405-77a9-4479-b649-9bbcdc13f36d","at":"2027-01-04T20:52:55.746224Z","run":"01a2e279-ff3f-72bf-86cb-25a045c80d55","seq":1,"epoch":1,"effectKey":"01a2e279-ff3f-72bf-86cb-25a045c80d55","actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"EffectStarted","tool":"list_orders","effect":"read","definition":"6100d0edbfef3f5b26c968d20d949999255061b5a3b287232fc98757f10983df","attempt":1,"args":{"$sealed":"ASj2ZckqWEOulKjVjp68HATwZPEOGzbXTlDZtyq1uDfyhL0Et66alQM7zOWdpKLPEZJX"}}
13	2	01a2e279-ff3f-72bf-86cb-25a045c80d55	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	28f665c9-2a58-43ae-94a8-d58e9ebc1c04	1	\N	acme	01a2e279-ff3f-72bf-86cb-25a045c80d55	\N	EffectDone	\N	\\2371\\021\\322R6r\\243\\021\\232\\235\\347=u\\214\\023\\374\\372\\236Xz\\007\\347\\245\\011\\017\\030\\256\\016\\344{\\271	{"v":1,"org":"acme","index":13,"prev":"bfb91b1f3a70f8500d056848258441efe0ee6b20f94f3baca13cdd2c3c11c9d0","id":"f6c2c23e-d7fc-4a69-911c-d57270c1e3b2","at":"2027-01-04T20:52:55.746224Z","run":"01a2e279-ff3f-72bf-86cb-25a045c80d55","seq":2,"runPrev":"bfb91b1f3a70f8500d056848258441efe0ee6b20f94f3baca13cdd2c3c11c9d0","epoch":1,"effectKey":"01a2e279-ff3f-72bf-86cb-25a045c80d55","actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"EffectDone","attempt":1,"withheld":"ab83f0b82877dcc26edcd5806534ec564656701f852c17fadb71124857ab9813","output":{"$sealed":"ASj2ZckqWEOulKjVjp68HATvR9IgSycVzOWiUK3kQga0kfaCs+1uMUlSEs0EmPaYPMLcox3WeXjKQW4nybkQ30CI16JBmQ+8f5sjIADzvVdVtlaJ2GMcptwmiJxzk63nGgc2z2kyvpA0nOp3fytbM7xgimYsjptkNeGTK0bIHA2E3KIs4ULPUlfTMwG1inXLsoAXqG0cDCcAhHsQsKwyGkmd/NsKirqELBm11g5m7gi6pRfxjyWKYfzMpFDmbZ+4"}}
14	1	01a2e279-ff44-7080-bc37-66987088900c	a36a0ea4-e387-41f0-b5e3-870c600ce0b6	a7e8e033-d442-4922-aed8-5ccb5ff7ca94	1	\N	acme	01a2e279-ff44-7080-bc37-66987088900c	\N	EffectStarted	\N	\\227d}\\211\\332\\251\\372\\232\\275[l\\022TD\\327\\022\\212\\356\\014?\\011\\213\\226\\200\\343A\\002\\240\\204\\011\\000\\363	{"v":1,"org":"acme","index":14,"prev":"9f3111d2523672a3119a9de73d758c13fcfa9e587a07e7a5090f18ae0ee47bb9","id":"f2a61cdf-338f-4072-a45d-61858958b2eb","at":"2027-01-04T20:52:55.750235Z","run":"01a2e279-ff44-7080-bc37-66987088900c","seq":1,"epoch":1,"effectKey":"01a2e279-ff44-7080-bc37-66987088900c","actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"Aafo4DPUQkkirthcy1/3ypSoM3uCvUsB4DGPX4FMqFOuRS9Xt/071udgfii1EE8xyXx/UuNolDfUVHLIjE4="}}
15	2	01a2e279-ff44-7080-bc37-66987088900c	a36a0ea4-e387-41f0-b5e3-870c600ce0b6	a7e8e033-d442-4922-aed8-5ccb5ff7ca94	1	\N	acme	01a2e279-ff44-7080-bc37-66987088900c	\N	EffectDone	\N	S\\320\\370\\000\\243 \\031\\262 TW\\373\\267oA|\\320\\254#\\300\\325I\\003\\233\\034:\\237\\255p\\274\\301e	{"v":1,"org":"acme","index":15,"prev":"97647d89daa9fa9abd5b6c125444d7128aee0c3f098b9680e34102a0840900f3","id":"93995d71-65bd-4da2-9396-192fb7c0dc9e","at":"2027-01-04T20:52:55.750235Z","run":"01a2e279-ff44-7080-bc37-66987088900c","seq":2,"runPrev":"97647d89daa9fa9abd5b6c125444d7128aee0c3f098b9680e34102a0840900f3","epoch":1,"effectKey":"01a2e279-ff44-7080-bc37-66987088900c","actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"EffectDone","attempt":1,"output":{"$sealed":"Aafo4DPUQkkirthcy1/3ypT/XGc54G0toWGbhd9Ag53Jc/8yoehkNrd/0d9noEtWzLQfo4RGG7Ar1yy8HypffYgU0gCBPIMx1/oRapGPtdRG0Fgs"}}
16	3	\N	\N	\N	0	\N	acme	_org	\N	ErasureRequested	\N	|#\\220[\\004\\325\\023"\\366\\243\\232\\342\\034P\\274\\325\\243\\375or\\035ka\\200\\222\\021\\0212(yZ\\210	{"v":1,"org":"acme","index":16,"prev":"53d0f800a32019b2205457fbb76f417cd0ac23c0d549039b1c3a9fad70bcc165","id":"3d810ef6-5f79-4aa0-97b9-7c40a9b12e67","at":"2027-01-04T20:52:55.757635Z","run":"_org","seq":3,"runPrev":"20c2ed80c8505cf60f7c4f31e811da95388fa9e060b93796d2969c7fa0124e51","epoch":1,"actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"ErasureRequested","erasure":"01a2e279-ff4c-759e-98ef-259b74eb500d","target":{"subject":"a36a0ea4-e387-41f0-b5e3-870c600ce0b6"}}
17	4	\N	\N	\N	0	\N	acme	_org	\N	Erased	\N	\\350o\\372\\336%\\011\\271\\242{\\271\\005\\266\\374>l*\\335%\\263\\271&\\325W\\272\\005fKJ\\332g6\\017	{"v":1,"org":"acme","index":17,"prev":"7c23905b04d51322f6a39ae21c50bcd5a3fd6f721d6b61809211113228795a88","id":"fd73e0e8-5856-4ed6-87a1-e047744c4c91","at":"2027-01-04T20:52:56.024924Z","run":"_org","seq":4,"runPrev":"7c23905b04d51322f6a39ae21c50bcd5a3fd6f721d6b61809211113228795a88","epoch":1,"actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"Erased","erasure":"01a2e279-ff4c-759e-98ef-259b74eb500d","keysDestroyed":2,"reason":"$sealed:AeZhV5KIqEpPoLg/I/6l8nbqshde3mXMHNbEMZPjDVxzdbrbbvefNABJrWdGFmROGGy9IONaBMw/HQ=="}
18	5	\N	\N	\N	0	\N	acme	_org	\N	HoldPlaced	\N	\\345n\\253h\\3258\\242C.L\\261=\\005\\30609%w\\335n\\236-\\005\\212\\343\\012\\244\\0160O\\357\\005	{"v":1,"org":"acme","index":18,"prev":"e86ffade2509b9a27bb905b6fc3e6c2add25b3b926d557ba05664b4ada67360f","id":"15b6724a-cc60-4f1e-8b42-47c317c42670","at":"2027-01-04T20:52:56.293114Z","run":"_org","seq":5,"runPrev":"e86ffade2509b9a27bb905b6fc3e6c2add25b3b926d557ba05664b4ada67360f","epoch":1,"actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"HoldPlaced","hold":"01a2e27a-0164-72b6-acc8-92d775340d5a","target":{"subject":"72dfeadc-de7d-4cc1-b616-50b2b2eb36d7"},"reason":"$sealed:AeZhV5KIqEpPoLg/I/6l8nbeK1g6P3To6j4b7XhwhTZUZAv5PRvfPD3PCIIkuGwiBPLl9uPcGto/4QHdyLyo"}
19	6	\N	\N	\N	0	\N	acme	_org	\N	AgentPublished	\N	\\203\\247\\363\\002~\\362\\362\\331j\\216\\370R\\260\\227\\227\\233\\214K\\311G\\300`P\\031\\320Fh\\243\\276\\347F\\024	{"v":1,"org":"acme","index":19,"prev":"e56eab68d538a2432e4cb13d05c630392577dd6e9e2d058ae30aa40e304fef05","id":"d943f186-ef46-434b-9455-26a9c0db196c","at":"2027-01-04T20:52:56.295591Z","run":"_org","seq":6,"runPrev":"e56eab68d538a2432e4cb13d05c630392577dd6e9e2d058ae30aa40e304fef05","epoch":1,"actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"AgentPublished","agent":"support","tools":["get_order","refund_order"]}
20	7	\N	\N	\N	0	\N	acme	_org	\N	HaltSet	\N	_\\262\\277\\330\\335\\034T\\312\\202\\364P\\345t1q1\\001{\\254\\324W\\\\\\317\\205\\035\\272\\372\\214\\347S\\350\\275	{"v":1,"org":"acme","index":20,"prev":"83a7f3027ef2f2d96a8ef852b097979b8c4bc947c0605019d04668a3bee74614","id":"6016a85b-0f8e-4018-a757-71d6b15d6db1","at":"2027-01-04T20:52:56.561342Z","run":"_org","seq":7,"runPrev":"83a7f3027ef2f2d96a8ef852b097979b8c4bc947c0605019d04668a3bee74614","epoch":1,"actor":"key-def7d8a300ca4c238aafd8c3b0768e1e","kind":"HaltSet","tool":"close_shop","reason":"$sealed:AeZhV5KIqEpPoLg/I/6l8nZl4PAIOwFNGdyHt7YNhDaNxIbqcjWTtZfjKciVNVbzEm5gkSsrL3Z2Ns0="}
21	1	01a2e27a-037c-7473-ab9f-00063622174f	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	28f665c9-2a58-43ae-94a8-d58e9ebc1c04	1	\N	acme	01a2e27a-037c-7473-ab9f-00063622174f	\N	ConfirmationIssued	pending	\\230\\252\\375\\206>\\033\\250~Z\\232U\\320\\255\\225\\244\\300O\\032\\240\\265<\\202\\343yNF3q\\007\\365\\202`	{"v":1,"org":"acme","index":21,"prev":"5fb2bfd8dd1c54ca82f450e574317131017bacd4575ccf851dbafa8ce753e8bd","id":"66fd9281-48f0-4b99-a05e-a29eb62218d3","at":"2027-01-04T20:52:56.831272Z","run":"01a2e27a-037c-7473-ab9f-00063622174f","seq":1,"epoch":1,"effectKey":"01a2e27a-037c-7473-ab9f-00063622174f","actor":"01a2e279-ff0f-7623-8888-68f3607c7504","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-03T20:52:56.831272Z","repeat":false,"args":{"$sealed":"ASj2ZckqWEOulKjVjp68HATosnfSa+gyk+hFjPYaRG8nT2B6ZLK86iubNbOraM/0013WBuN7S2DMs+Vji9CPFUVuhp16tHRuK6Y="},"preview":{"$sealed":"ASj2ZckqWEOulKjVjp68HARyHnTwllU9QjyCTG4Q8NSE52MTksd7YMmYdwTgirzIsfgWvpfCRoHg0z0aqKoFNRTF6MoI/uOlk8n2mjefKeDiNZWL5q0ftPtb/I2z9zC6UURZPGgRTkja+hU0dPVLjZyehHhiT79CkFeEfFxXC/9J1sGHfTkrDjMOi3OKhjnQjc+wCjNIXXmqSORL0n8COiWoFHQIAY1LPGuHxr0bQUpI5aZz6dqzNim+Cp3z"}}
22	8	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\347\\306W\\217SD\\202x\\362\\223m\\321\\347J\\001\\217K\\3751\\275$\\3204\\3628\\200{0G)<\\337	{"v":1,"org":"acme","index":22,"prev":"98aafd863e1ba87e5a9a55d0ad95a4c04f1aa0b53c82e3794e46337107f58260","id":"f0088cf1-21ed-4a1c-b553-deba2d8fad40","at":"2027-01-04T20:52:56.862875Z","run":"_org","seq":8,"runPrev":"5fb2bfd8dd1c54ca82f450e574317131017bacd4575ccf851dbafa8ce753e8bd","epoch":1,"actor":"key-def7d8a300ca4c238aafd8c3b0768e1e","kind":"BreakGlass","selection":{"$sealed":"AeZhV5KIqEpPoLg/I/6l8nbfLG4QgE+4aYGwagCxmV7HZMb5wr2z22aiAhbFSM/zyqVN5NelU2ZiQatq6dlnvlSpp7ESXvmNhX0PCLWG0oy6vn9FA+KSOoPqNfUfwu2zyZApLuExeFHRKVtDuWvbJ3fX/b7kXJg97okeTCTIE/C+UdMGi0s="},"reason":"$sealed:AeZhV5KIqEpPoLg/I/6l8naP4o4HMQUpnplJVdgFQ6g8nxCxMpzV7/jgmhBjZ6ZtxcaA7O/OWBPO"}
23	9	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\330\\012\\201\\231\\330\\302\\002l?\\367\\274\\212\\035j\\243#\\250[Lh\\265W\\032\\323\\361I\\260\\226\\004A\\\\I	{"v":1,"org":"acme","index":23,"prev":"e7c6578f53448278f2936dd1e74a018f4bfd31bd24d034f238807b3047293cdf","id":"fe0c9a7c-7b62-49d1-a001-d360592bc005","at":"2027-01-04T20:52:56.867342Z","run":"_org","seq":9,"runPrev":"e7c6578f53448278f2936dd1e74a018f4bfd31bd24d034f238807b3047293cdf","epoch":1,"actor":"key-def7d8a300ca4c238aafd8c3b0768e1e","kind":"BreakGlass","selection":{"$sealed":"AeZhV5KIqEpPoLg/I/6l8nYBdIlYLvj9ccSecnUHqhBOxRC7ZTZbODPjX58IqmA/wO2MHKBpMGS6dVc5VMfVBb4vpqLzkjOTfYOOFrXPZLOou03P/H4uTmqvQJTE/XSvl/ZMKGKECQjA9I3/OB0d1VDN1D8bPO3LBnAelJ0vDDP7H5Hk0hw="},"reason":"$sealed:AeZhV5KIqEpPoLg/I/6l8nazFXX1WKgKSCd77mED6l4D89l/Cx4MUtpCYswNt8EcfAzAFBw/DBMn"}
24	10	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\027\\364\\337\\015z\\231P\\243\\327\\257EU7k\\316\\2702\\275\\354\\363E&\\316D\\2353\\207y@|1\\354	{"v":1,"org":"acme","index":24,"prev":"d80a8199d8c2026c3ff7bc8a1d6aa323a85b4c68b5571ad3f149b09604415c49","id":"0507a97a-9197-49da-b11c-7b50ab5e7e4c","at":"2027-01-04T20:52:56.869643Z","run":"_org","seq":10,"runPrev":"d80a8199d8c2026c3ff7bc8a1d6aa323a85b4c68b5571ad3f149b09604415c49","epoch":1,"actor":"key-def7d8a300ca4c238aafd8c3b0768e1e","kind":"BreakGlass","selection":{"$sealed":"AeZhV5KIqEpPoLg/I/6l8naNDtb7Dnsk29pDNUj4mbXa2ECAx78yt6BVFSsluYEiNkTIsDhzC4nhhmjbWtSiz1tCN5T37fpfNrsNSB916JVsA8P/L/1hXPiKQmHfrsYcXOWHs4iAXlE5r08ZbqENNhkUQ+q1ERGp9vpTWO3udOvidu/i88c="},"reason":"$sealed:AeZhV5KIqEpPoLg/I/6l8na/u6L6zhB6G0z0V9maW/qRPwL/oMENxrJW7OvGwcBFo1MNmKWz/lEW"}
25	11	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\357\\315\\304v\\364vJ\\350\\337h\\336t\\213\\266\\363b\\306j\\313\\245P\\211\\355m>\\377?\\261\\245\\230\\272\\333	{"v":1,"org":"acme","index":25,"prev":"17f4df0d7a9950a3d7af4555376bceb832bdecf34526ce449d338779407c31ec","id":"b1296888-ead9-4ed2-a324-6618bdc0987b","at":"2027-01-04T20:52:56.872010Z","run":"_org","seq":11,"runPrev":"17f4df0d7a9950a3d7af4555376bceb832bdecf34526ce449d338779407c31ec","epoch":1,"actor":"key-def7d8a300ca4c238aafd8c3b0768e1e","kind":"BreakGlass","selection":{"$sealed":"AeZhV5KIqEpPoLg/I/6l8nbmvjOBMjsfPAAHqNlnkwocrKjwbIvaMcV1OHIVNY6Ys4FhjsfbKf4HGMrjam7yhlKeNkIyDpDVxYkxXq+TN+nlfkLHiAkgLZNcuaHZIoP21gML35pp"},"reason":"$sealed:AeZhV5KIqEpPoLg/I/6l8naU1BC7AxypwwkK/Ih2DwVuIVyRdodHGxTU5ImoidNkDVblZHfabQZR"}
26	12	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	u\\037\\246\\231\\3621F\\003|6\\375"\\277/\\030\\306\\341\\252,\\357\\307wG$]\\206\\377\\247x\\010e\\213	{"v":1,"org":"acme","index":26,"prev":"efcdc476f4764ae8df68de748bb6f362c66acba55089ed6d3eff3fb1a598badb","id":"cf89d53e-0467-4810-8b09-9ab09e0339cc","at":"2027-01-04T20:52:56.875543Z","run":"_org","seq":12,"runPrev":"efcdc476f4764ae8df68de748bb6f362c66acba55089ed6d3eff3fb1a598badb","epoch":1,"actor":"key-def7d8a300ca4c238aafd8c3b0768e1e","kind":"BreakGlass","selection":{"$sealed":"AeZhV5KIqEpPoLg/I/6l8nZH8wbS/Sa6FkfBL0rk8JMdA+fSaXNJaIjPW6f/PYAl0wApsErUymvvbaHO2Jx3Dkuu5koJIDvQ0nKWx16AdFmjMDoxdO1100wNozScEtE1a8rwrYJG"},"reason":"$sealed:AeZhV5KIqEpPoLg/I/6l8nZc9xCbZLjiXeqMmmSkFO2NGd1rKR9DRw96L5B4nMqYisFLLqtQ8AuM"}
\.


--
-- Data for Name: orgs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.orgs (org, stamp, size, head, at, version) FROM stdin;
acme	b9a897a5-6fe7-4ea1-8b87-6c8e5eb15677	27	u\\037\\246\\231\\3621F\\003|6\\375"\\277/\\030\\306\\341\\252,\\357\\307wG$]\\206\\377\\247x\\010e\\213	2027-01-04 20:52:56.875543+00	4
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (org, run, "position", created_at, subject, case_name, agent, epoch, budget, state, outcome) FROM stdin;
acme	_org	0	2027-01-04 20:52:55.646504+00	\N	\N	\N	1	\N	open	\N
acme	done	2	2027-01-04 20:52:55.716227+00	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	ticket-9	\N	1	\N	sealed	refunded
acme	01a2e279-ff3f-72bf-86cb-25a045c80d55	12	2027-01-04 20:52:55.746224+00	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	\N	\N	1	\N	open	\N
acme	01a2e279-ff44-7080-bc37-66987088900c	14	2027-01-04 20:52:55.750235+00	a36a0ea4-e387-41f0-b5e3-870c600ce0b6	\N	\N	1	\N	open	\N
acme	01a2e27a-037c-7473-ab9f-00063622174f	21	2027-01-04 20:52:56.831272+00	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	\N	\N	1	\N	open	\N
\.


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tombstones (org, id, erasure) FROM stdin;
acme	a36a0ea4-e387-41f0-b5e3-870c600ce0b6	01a2e279-ff4c-759e-98ef-259b74eb500d
acme	a7e8e033-d442-4922-aed8-5ccb5ff7ca94	01a2e279-ff4c-759e-98ef-259b74eb500d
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

