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
-- Name: call_records(text[], uuid[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.call_records(orgs text[], ids uuid[]) RETURNS TABLE(n bigint, index bigint, subject uuid, key uuid, event text, erased boolean, record bytea, state json, now timestamp with time zone)
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    AS $$
BEGIN
    RETURN QUERY SELECT t.n, r.index, r.subject, r.key, r.event, r.erased, r.record,
            CASE WHEN r.event = 'pending' THEN (SELECT to_json(c) FROM calls c WHERE c.org = o AND c.id = k) END,
            clock_timestamp()
        FROM unnest(orgs, ids) WITH ORDINALITY t(o, k, n),
            LATERAL (SELECT * FROM records WHERE records.call = k OFFSET 0) r
        WHERE r.org = o;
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
-- Name: ledger_lock(text, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_lock(o text, need jsonb) RETURNS SETOF json
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM FROM orgs WHERE org = o FOR UPDATE;
    RETURN QUERY SELECT * FROM ledger_load(o, need);
END $$;


--
-- Name: ledger_write(text, uuid, uuid, timestamp with time zone, timestamp with time zone, boolean, jsonb, bigint[], uuid[], uuid[], uuid[], integer[], smallint[], text[], text[], text[], text[], bytea[], bytea[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_write(o text, old_stamp uuid, new_stamp uuid, assumed timestamp with time zone, new_at timestamp with time zone, raise_version boolean, changed jsonb, seqs bigint[], call_ids uuid[], subjects uuid[], keys uuid[], counts integer[], attempts smallint[], run_names text[], cases text[], kinds text[], events text[], hashes bytea[], records bytea[]) RETURNS timestamp with time zone
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET lock_timeout TO '8s'
    AS $$
DECLARE
    added integer := cardinality(records);
    first bigint;
    base  jsonb;
BEGIN
    IF abs(date_part('epoch', clock_timestamp() - assumed)) > 1 THEN
        RETURN NULL;
    END IF;
    UPDATE orgs SET stamp = new_stamp, size = size + added, head = coalesce(hashes[added], head), at = new_at,
        version = version + raise_version::integer
        WHERE org = (SELECT org FROM orgs WHERE org = o AND stamp = old_stamp FOR UPDATE SKIP LOCKED)
        RETURNING size - added INTO first;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;

    INSERT INTO journal (org, index, seq, call, subject, key, calls, attempt, run, case_name, kind, event, hash, record)
        SELECT o, first + generate_series(0, added - 1), unnest(seqs), unnest(call_ids), unnest(subjects),
            unnest(keys), unnest(counts), unnest(attempts), unnest(run_names), unnest(cases), unnest(kinds),
            unnest(events), unnest(hashes), unnest(records);
    IF changed IS NULL THEN
        RETURN clock_timestamp();
    END IF;

    base := jsonb_build_object('org', o);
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
        RETURN clock_timestamp();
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
    RETURN clock_timestamp();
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
1	journal	2027-01-02 15:17:30.549406+00	t	\\321\\275\\253\\342\\034\\337l\\013{v3.pK\\343\\306\\223\\337\\032\\177\\347w\\252\\272\\364\\334\\017~\\014\\353U\\215\\254Q\\337\\372FX\\226\\021\\012\\035\\237\\3613w$)	12199365
2	ledger	2027-01-02 15:17:30.549406+00	t	f\\005\\206\\322\\211\\010\\243<\\200.\\326\\301\\337\\027\\021\\373\\250\\033Z\\005\\265h`\\220\\002\\323&4S|\\177(\\010284$\\313\\372\\327\\263\\011\\3712\\237\\032#M	1616070
3	lookup	2027-01-02 15:17:30.549406+00	t	>'H\\012t\\313\\314\\001\\352\\353\\006\\2226\\246\\350@\\310\\261\\210\\300\\213P\\324A\\263\\355r\\3120.\\222\\002\\232\\005\\271\\23437\\\\\\355\\032\\0000\\227(\\260\\270\\250	851250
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
acme	\\274\\265\\275\\226\\313\\237\\325G,\\270T\\026\\351\\2721\\226\\344\\205\\247\\367\\337*J\\354X\\364h\\311):k\\231	2999-01-01 00:00:00+00	AQcTQtK8kkvBr/PX2RJ9LK4Wl2EOOqzlC480ZtoDSjc6thpMWHCJ0sg/c8yND5NQNdgqCu+SfQLXcU54y5FR4Udww9rxKbLSxbqDx8TsJtBkZo4AMyOXvm4TbTpLmn0gZXI9z5C16vEHwV4gae3rklgDjntKTSWvJgNuJ0fa6mlW2lBLKW22E/SsUQE+SjD2z0+7XbDxZlRhSnFC3rsPa0C8uZ3XRXkoSJHK1ji1K+PVActT85MXSkmTNTS9dojHtqsxM7z6gBcT/N+hhtcz4fURfbWxXLjturWhWm/16ufip+LvObzO8z8eXlm4HgmovfubL+DmvjmVxroJmb/IFJ/3UOVi6CjspBHz+T33
\.


--
-- Data for Name: calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.calls (org, id, run, case_name, subject, key, agent, step, phase, tool, effect, definition, fingerprint, twin, idempotency, token_hash, token, approvers, quorum, status, votes, attempt, reported, doubted, uncollected, deadline, started_at) FROM stdin;
acme	01a2d6fa-31d9-73ba-b3eb-9e2f235ab049	done	ticket-9	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	134eb930-0308-4058-83c3-f2d212772f68	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	545db63a038da4f6879f4fc329bd03a2e0532cffa5369690693f18f5eb20b6b2	65ddf13e1220d31790d49fee723c96e043f627e39a17950f16dba219c006d2b7	\N	6d6584ea8efd3fa54e0f7350998d46d4b8259ba6b6fd92564209399c087056d8	ARNOuTADCEBYg8Py0hJ3L2j2YZ9hfOTskf3kerWucMGC3sx0HYJ8P7IG7H/9Utnz8DakNC4PHXklW4sA4NmqCLG3n7j5A3uTvPsMjR8MIhT2	either	1	succeeded	[{"key": "01a2d6fa-31c1-7119-a314-48518d1397c9", "voter": null, "capacity": "operator"}]	1	1	f	f	2027-01-02 15:18:10.723599+00	2027-01-02 15:17:30.723599+00
acme	01a2d6fa-363d-718e-b989-0857e7725836	01a2d6fa-363d-718e-b989-0857e7725836	\N	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	071342d2-bc92-4bc1-aff3-d7d9127d2cae	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	ca06d12811c83a5b73672881a7d2e47b3b9a7c1229beba38cf0bb00d0e07a1d2	20e12c5f51802a7806a712ea213f197949dbc34a469835543fcd8af5debac846	\N	ce0e5764b743dea18b121e0bcb43fb339957ee613f49bdcaaaba81000a7bdd5c	AQcTQtK8kkvBr/PX2RJ9LK5an3SRoMAaViKJlgOoFyR1OKtq8eECGfJ8MHcrWU3dzMiQAICmn5kG6pzz41SM7zDw6rjmiS++dQUY/t2ZcaHr	either	1	pending	[]	0	0	f	f	2999-01-01 00:00:00+00	\N
\.


--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.credentials (org, id, hash, name, roles, subject, agent, created_at) FROM stdin;
acme	01a2d6fa-3168-777a-aa85-a06b9b78f4df	93a0258626e968c16b4e9004bdd62bee9f8161c06a4baec512ac970168cec631	first	{admin}	\N	\N	2027-01-02 15:17:30.60907+00
acme	01a2d6fa-31c1-7119-a314-48518d1397c9	02cbe7ac78654306e7bf73e88aa925c2581abadc4d2e2d0fd3d3a2708bf1a47a	key-dd494194737b4dcdafb167a392b29c65	{editor,orchestrator,operator,auditor,admin}	\N	\N	2027-01-02 15:17:30.695068+00
\.


--
-- Data for Name: erasures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasures (org, id, keys_destroyed, calls_cancelled, actor, closing) FROM stdin;
acme	01a2d6fa-31ff-77ef-a30c-2bd49bb0dce6	2	0	01a2d6fa-31c1-7119-a314-48518d1397c9	\N
\.


--
-- Data for Name: halts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.halts (org, tool, since) FROM stdin;
acme	close_shop	2027-01-02 15:17:31.564754+00
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.holds (org, id, target, reason, created_at) FROM stdin;
acme	01a2d6fa-341a-758f-b67f-b316499af5e0	{"subject": "9be4940e-5f4e-4f88-8515-fe3b5e9f126b"}	AeRbtGtgIEDkutIxz9CZjmlGdq9Uk+tI0Bs/prCDkzK5toIf1oOtcU3sSEfsZME00orWJdbh8BB1yfZgLgNs	2027-01-02 15:17:31.291156+00
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.journal (index, seq, call, subject, key, calls, attempt, org, run, case_name, kind, event, hash, record) FROM stdin;
0	1	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	(\\201\\343\\011\\177k`\\376\\023\\226\\271~b\\247u\\002\\336\\244 \\177.\\311N\\324{\\321\\242h\\312\\251}+	{"v":1,"org":"acme","index":0,"id":"a8599012-9130-4298-a515-6264f2fe19be","at":"2027-01-02T15:17:30.609070Z","run":"_org","seq":1,"epoch":1,"actor":"system","kind":"KeyCreated","key":"01a2d6fa-3168-777a-aa85-a06b9b78f4df","roles":["admin"]}
1	2	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	uK-\\012\\374\\201\\212M\\002P\\371i\\325\\375\\001\\372Vy{/\\251\\003T\\323\\2578\\310\\034-\\253\\240\\347	{"v":1,"org":"acme","index":1,"prev":"2881e3097f6b60fe1396b97e62a77502dea4207f2ec94ed47bd1a268caa97d2b","id":"88914ddd-c7d2-494e-9928-07c7472c15e8","at":"2027-01-02T15:17:30.695068Z","run":"_org","seq":2,"runPrev":"2881e3097f6b60fe1396b97e62a77502dea4207f2ec94ed47bd1a268caa97d2b","epoch":1,"actor":"01a2d6fa-3168-777a-aa85-a06b9b78f4df","kind":"KeyCreated","key":"01a2d6fa-31c1-7119-a314-48518d1397c9","roles":["editor","orchestrator","operator","auditor","admin"]}
2	1	\N	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	134eb930-0308-4058-83c3-f2d212772f68	0	\N	acme	done	ticket-9	RunAdmitted	\N	\\331PA\\015\\303\\232|\\003+&\\2226\\250\\317\\360o\\237\\210}:\\222\\354\\030[\\204\\205\\340\\352\\265\\030n\\366	{"v":1,"org":"acme","index":2,"prev":"754b2d0afc818a4d0250f969d5fd01fa56797b2fa90354d3af38c81c2daba0e7","id":"43c5ff80-f002-46a9-b82a-282691059d1d","at":"2027-01-02T15:17:30.707204Z","run":"done","seq":1,"case":"ticket-9","epoch":1,"actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"RunAdmitted","input":{"$sealed":"ARNOuTADCEBYg8Py0hJ3L2g41j/5oM8DxMgBA1vjSR2Sq3c5zpu0vSjaleB7/ItLAVbrpKAE84uWxA=="}}
3	2	\N	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	134eb930-0308-4058-83c3-f2d212772f68	0	\N	acme	done	ticket-9	IdentityBound	\N	\\230s7\\2212\\301\\016\\271\\252\\004\\206\\326j$I4\\205<\\365\\315\\264\\0236\\230;J\\300\\007\\255T\\230\\031	{"v":1,"org":"acme","index":3,"prev":"d950410dc39a7c032b269236a8cff06f9f887d3a92ec185b8485e0eab5186ef6","id":"b9a1bcf8-578a-4715-ada0-22527dbeb56e","at":"2027-01-02T15:17:30.707204Z","run":"done","seq":2,"runPrev":"d950410dc39a7c032b269236a8cff06f9f887d3a92ec185b8485e0eab5186ef6","case":"ticket-9","epoch":1,"actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"IdentityBound","user":"$sealed:ARNOuTADCEBYg8Py0hJ3L2ihw08IjLpHE5JggLZKgk8/ma0yJJtZA/K5xHYIePWzLf/QZWis"}
4	3	\N	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	134eb930-0308-4058-83c3-f2d212772f68	0	\N	acme	done	ticket-9	CaseBound	\N	)5\\252\\371\\023\\313\\331V|\\337}\\355\\030\\032\\367\\226\\211&\\006\\350IB\\221\\024\\216\\365M\\307\\342p\\255`	{"v":1,"org":"acme","index":4,"prev":"9873379132c10eb9aa0486d66a244934853cf5cdb41336983b4ac007ad549819","id":"d0d070c5-a463-4751-b0a7-729115e3c02f","at":"2027-01-02T15:17:30.707204Z","run":"done","seq":3,"runPrev":"9873379132c10eb9aa0486d66a244934853cf5cdb41336983b4ac007ad549819","case":"ticket-9","epoch":1,"actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"CaseBound"}
5	4	01a2d6fa-31d6-764f-8189-ca2267734958	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	134eb930-0308-4058-83c3-f2d212772f68	1	\N	acme	done	ticket-9	EffectStarted	\N	\\212~\\034\\347\\3360"\\366\\330\\376\\250\\332/MY`\\222\\364;\\236\\212X\\277\\273\\312\\376'\\27012s\\310	{"v":1,"org":"acme","index":5,"prev":"2935aaf913cbd9567cdf7ded181af796892606e8494291148ef54dc7e270ad60","id":"3d0c8549-e453-4276-8d8e-6a3911e9a67d","at":"2027-01-02T15:17:30.711588Z","run":"done","seq":4,"runPrev":"2935aaf913cbd9567cdf7ded181af796892606e8494291148ef54dc7e270ad60","case":"ticket-9","epoch":1,"effectKey":"01a2d6fa-31d6-764f-8189-ca2267734958","actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"ARNOuTADCEBYg8Py0hJ3L2jp/BgptayRyXpRXhw/8jiDxd7/Hs7VOd8bZSj0kxU+tFmAwVMGOQq0bpo9ba8="}}
6	5	01a2d6fa-31d6-764f-8189-ca2267734958	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	134eb930-0308-4058-83c3-f2d212772f68	1	\N	acme	done	ticket-9	EffectDone	\N	\\321\\340\\370\\251\\356\\230\\321\\203\\224g\\234\\177"d\\241\\332\\013\\221<\\016YBH\\337<\\234\\303\\012\\332\\240\\200\\226	{"v":1,"org":"acme","index":6,"prev":"8a7e1ce7de3022f6d8fea8da2f4d596092f43b9e8a58bfbbcafe27b8313273c8","id":"a03fb0c6-f13d-49a6-a41a-358ea40dab0b","at":"2027-01-02T15:17:30.711588Z","run":"done","seq":5,"runPrev":"8a7e1ce7de3022f6d8fea8da2f4d596092f43b9e8a58bfbbcafe27b8313273c8","case":"ticket-9","epoch":1,"effectKey":"01a2d6fa-31d6-764f-8189-ca2267734958","actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"EffectDone","attempt":1,"output":{"$sealed":"ARNOuTADCEBYg8Py0hJ3L2jcds0OYvyDvre5t7uGQ7ln+wzWEQBdGHHCecAMyEIOA5Rtomk/sqNRw0wBaKWW2SpVihInvDpEcMtRvzVpf/ywvmvY"}}
7	6	01a2d6fa-31d9-73ba-b3eb-9e2f235ab049	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	134eb930-0308-4058-83c3-f2d212772f68	2	\N	acme	done	ticket-9	ConfirmationIssued	pending	00\\325\\036A\\000U\\025x!~U\\362\\216Z\\327w\\367ER\\340\\207\\301\\365 h\\316\\007/\\366\\225<	{"v":1,"org":"acme","index":7,"prev":"d1e0f8a9ee98d18394679c7f2264a1da0b913c0e594248df3c9cc30adaa08096","id":"f246fa1a-7c4d-4018-a108-f956ed7ff62d","at":"2027-01-02T15:17:30.714265Z","run":"done","seq":6,"runPrev":"d1e0f8a9ee98d18394679c7f2264a1da0b913c0e594248df3c9cc30adaa08096","case":"ticket-9","epoch":1,"effectKey":"01a2d6fa-31d9-73ba-b3eb-9e2f235ab049","actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-01T15:17:30.714265Z","repeat":false,"args":{"$sealed":"ARNOuTADCEBYg8Py0hJ3L2hx4V92jfr1b6UW1urg+NZVjnNPUrbhouT/TAwUGKMUWuz39qkLKHbZl+VGtSNNWcivcxL4iWuIDRQ="},"preview":{"$sealed":"ARNOuTADCEBYg8Py0hJ3L2hxldo0oUJpVTHsZtQi1/KI63RGlqpzh0Gc3kkRUlbr5XfveBitrmsqjYcASccxpjeI0Fxx+D6bA8DaMZU7g6f/AkYUTZDOcoy73jzlOB3i+VV6n0pQ2R5XwDnvk57qtFMmIJ8bo0YMwicK6A8qS6FVN3EA8mAMtQXwBm54FBUWTrjNdBF8VPr1Poo5WxzAtIfmR1aKOmYEkcfrFsx7p0VkuPxsFV1jk7eG5qPW"}}
8	7	01a2d6fa-31d9-73ba-b3eb-9e2f235ab049	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	134eb930-0308-4058-83c3-f2d212772f68	2	\N	acme	done	ticket-9	ConfirmationApproved	\N	\\375[\\226"\\227l\\014\\327|\\210\\313\\337]\\212\\002\\264\\2200|\\371\\337\\012\\305\\2631F\\337\\304\\302R\\2344	{"v":1,"org":"acme","index":8,"prev":"3030d51e4100551578217e55f28e5ad777f74552e087c1f52068ce072ff6953c","id":"66daf74e-76c6-48f9-9041-f926970790ef","at":"2027-01-02T15:17:30.723599Z","run":"done","seq":7,"runPrev":"3030d51e4100551578217e55f28e5ad777f74552e087c1f52068ce072ff6953c","case":"ticket-9","epoch":1,"effectKey":"01a2d6fa-31d9-73ba-b3eb-9e2f235ab049","actor":"key-dd494194737b4dcdafb167a392b29c65","kind":"ConfirmationApproved","approvers":"either","quorum":1,"capacity":"operator","key":"01a2d6fa-31c1-7119-a314-48518d1397c9"}
9	8	01a2d6fa-31d9-73ba-b3eb-9e2f235ab049	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	134eb930-0308-4058-83c3-f2d212772f68	2	1	acme	done	ticket-9	EffectStarted	running	\\036w\\027~\\245\\271\\254\\354\\304\\321\\001\\315`Sm/"/\\303J".\\237\\212If\\234\\377\\250\\205\\310\\354	{"v":1,"org":"acme","index":9,"prev":"fd5b9622976c0cd77c88cbdf5d8a02b490307cf9df0ac5b33146dfc4c2529c34","id":"ff2b1f35-7466-4ae4-bbf2-b80ab5d40f80","at":"2027-01-02T15:17:30.723599Z","run":"done","seq":8,"runPrev":"fd5b9622976c0cd77c88cbdf5d8a02b490307cf9df0ac5b33146dfc4c2529c34","case":"ticket-9","epoch":1,"effectKey":"01a2d6fa-31d9-73ba-b3eb-9e2f235ab049","actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"EffectStarted","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","attempt":1,"args":{"$sealed":"ARNOuTADCEBYg8Py0hJ3L2jQHcBR8uZCa80XPA5etRHC3l1vwJ2qll1E5f5xALJsGH1PhPGvvj+eNAlvO8zT6uJHYXhxOfILfqk="}}
10	9	01a2d6fa-31d9-73ba-b3eb-9e2f235ab049	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	134eb930-0308-4058-83c3-f2d212772f68	2	\N	acme	done	ticket-9	EffectDone	succeeded	B\\231\\255\\365\\007\\265m\\271\\235U\\331\\214\\360il\\253\\277V\\313E\\205\\325\\222\\212\\2020\\243\\037\\177\\332\\003\\374	{"v":1,"org":"acme","index":10,"prev":"1e77177ea5b9acecc4d101cd60536d2f222fc34a222e9f8a49669cffa885c8ec","id":"cb669648-548c-4608-97ac-6fddaa07e0ac","at":"2027-01-02T15:17:30.730837Z","run":"done","seq":9,"runPrev":"1e77177ea5b9acecc4d101cd60536d2f222fc34a222e9f8a49669cffa885c8ec","case":"ticket-9","epoch":1,"effectKey":"01a2d6fa-31d9-73ba-b3eb-9e2f235ab049","actor":"system","kind":"EffectDone","attempt":1,"output":{"$sealed":"ARNOuTADCEBYg8Py0hJ3L2hUFYo7uNMNV3W521G2ASuLYciivuKAWTRlxFxKTSI77q50CO9Wjs45KzJ9"}}
11	10	\N	\N	\N	2	\N	acme	done	ticket-9	RunSealed	\N	\\030\\035 \\3158\\244"&\\267\\277[lo\\363\\305A\\337\\202\\026\\017\\3756\\345\\312+Ml\\271\\270\\256\\204U	{"v":1,"org":"acme","index":11,"prev":"4299adf507b56db99d55d98cf0696cabbf56cb4585d5928a8230a31f7fda03fc","id":"c6560643-19d0-455a-affd-aff1af4597af","at":"2027-01-02T15:17:30.733635Z","run":"done","seq":10,"runPrev":"4299adf507b56db99d55d98cf0696cabbf56cb4585d5928a8230a31f7fda03fc","case":"ticket-9","epoch":1,"actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"RunSealed","outcome":"refunded"}
12	1	01a2d6fa-31f0-7085-81d9-939abc7a0d3e	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	071342d2-bc92-4bc1-aff3-d7d9127d2cae	1	\N	acme	01a2d6fa-31f0-7085-81d9-939abc7a0d3e	\N	EffectStarted	\N	e\\011,0G\\004\\333\\306\\263\\0079!\\301A\\275\\245\\214\\016?\\232\\\\\\250\\242\\216\\325yJy^\\310I\\273	{"v":1,"org":"acme","index":12,"prev":"181d20cd38a42226b7bf5b6c6ff3c541df82160ffd36e5ca2b4d6cb9b8ae8455","id":"4a26c664-3e57-465f-b67e-c2559cf93b37","at":"2027-01-02T15:17:30.739683Z","run":"01a2d6fa-31f0-7085-81d9-939abc7a0d3e","seq":1,"epoch":1,"effectKey":"01a2d6fa-31f0-7085-81d9-939abc7a0d3e","actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"EffectStarted","tool":"list_orders","effect":"read","definition":"6100d0edbfef3f5b26c968d20d949999255061b5a3b287232fc98757f10983df","attempt":1,"args":{"$sealed":"AQcTQtK8kkvBr/PX2RJ9LK44wJSn3i4Ql9vbOxfj8bk9H8WE4NX+ygYoYnFb0Mjxd/mm"}}
13	2	01a2d6fa-31f0-7085-81d9-939abc7a0d3e	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	071342d2-bc92-4bc1-aff3-d7d9127d2cae	1	\N	acme	01a2d6fa-31f0-7085-81d9-939abc7a0d3e	\N	EffectDone	\N	\\247nVP\\036:\\000]\\216\\237\\366\\264\\274s\\3673\\244\\326w!Zo\\\\e\\326\\247\\274\\231\\226K\\314\\324	{"v":1,"org":"acme","index":13,"prev":"65092c304704dbc6b3073921c141bda58c0e3f9a5ca8a28ed5794a795ec849bb","id":"ef81e14a-46b5-40dd-acf5-22f47eb25ac0","at":"2027-01-02T15:17:30.739683Z","run":"01a2d6fa-31f0-7085-81d9-939abc7a0d3e","seq":2,"runPrev":"65092c304704dbc6b3073921c141bda58c0e3f9a5ca8a28ed5794a795ec849bb","epoch":1,"effectKey":"01a2d6fa-31f0-7085-81d9-939abc7a0d3e","actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"EffectDone","attempt":1,"withheld":"bcb5bd96cb9fd5472cb85416e9ba3196e485a7f7df2a4aec58f468c9293a6b99","output":{"$sealed":"AQcTQtK8kkvBr/PX2RJ9LK4V5P2HSmP2YyGtpmJeWL4pFtvU+Ok4ca9Uqtmh96qO9s+Hg2TBKT4MPTU4lbCnAOgTnuqlsorDZ6LknmKseR4sw6Z0B/+DEwnOc+zWkVklsi0AZbIAb4YvldMXxc07yrJ2ZII6Ojffh2QwgLLxnv9wWJEq4j5eg+1QXeFFtpQDVqsy0rFfMmhUQbmD+xxvBQ8nRkWpM18fcgCuad1+bUlycOR0bk+o2RcGC/JPVF9b"}}
14	1	01a2d6fa-31f5-70bc-a5a4-3bf327c8cc21	47be2c46-c0af-424b-89e8-fbc9d68b83f4	b2003311-ec02-4160-8257-a7b5ba1bf0f2	1	\N	acme	01a2d6fa-31f5-70bc-a5a4-3bf327c8cc21	\N	EffectStarted	\N	\\336\\003)\\2318?"\\313\\215\\254\\203;\\376\\350=\\211\\336=\\277\\007\\016{\\272\\373\\225.0\\304\\213\\320\\305\\266	{"v":1,"org":"acme","index":14,"prev":"a76e56501e3a005d8e9ff6b4bc73f733a4d677215a6f5c65d6a7bc99964bccd4","id":"667203ef-2c0c-4e03-a6fe-e7d7dedab607","at":"2027-01-02T15:17:30.748343Z","run":"01a2d6fa-31f5-70bc-a5a4-3bf327c8cc21","seq":1,"epoch":1,"effectKey":"01a2d6fa-31f5-70bc-a5a4-3bf327c8cc21","actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"AbIAMxHsAkFgglentbob8PKlJaMly9GZo0vU/jl2ISAiImWnU6Y6u6ZA7GxHr7GT+Dp6h7sMsgPKV+U5fzA="}}
15	2	01a2d6fa-31f5-70bc-a5a4-3bf327c8cc21	47be2c46-c0af-424b-89e8-fbc9d68b83f4	b2003311-ec02-4160-8257-a7b5ba1bf0f2	1	\N	acme	01a2d6fa-31f5-70bc-a5a4-3bf327c8cc21	\N	EffectDone	\N	\\241\\025N/+!\\271\\005\\237a\\221\\240yk\\032\\3308P9\\251\\217f\\010\\344\\276~n\\010\\367\\015\\016>	{"v":1,"org":"acme","index":15,"prev":"de032999383f22cb8dac833bfee83d89de3dbf070e7bbafb952e30c48bd0c5b6","id":"2be6651a-69b8-4f9b-ba92-4b9789e81332","at":"2027-01-02T15:17:30.748343Z","run":"01a2d6fa-31f5-70bc-a5a4-3bf327c8cc21","seq":2,"runPrev":"de032999383f22cb8dac833bfee83d89de3dbf070e7bbafb952e30c48bd0c5b6","epoch":1,"effectKey":"01a2d6fa-31f5-70bc-a5a4-3bf327c8cc21","actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"EffectDone","attempt":1,"output":{"$sealed":"AbIAMxHsAkFgglentbob8PI6o/SUbnCb8n+OsKlkahgtodi0MrAobjtpJNj35PoIso8MSe6/OY33nJqSYuV9886NHGo9PYFAgosFpOihFmb339N0"}}
16	3	\N	\N	\N	0	\N	acme	_org	\N	ErasureRequested	\N	\\246\\262\\031\\312\\220=|\\210C\\241&\\236\\263\\015L\\335~\\023\\212kFD\\237\\316\\031f}\\230\\351\\202\\303\\266	{"v":1,"org":"acme","index":16,"prev":"a1154e2f2b21b9059f6191a0796b1ad8385039a98f6608e4be7e6e08f70d0e3e","id":"8c9fd751-80d1-4b56-8c0e-e36d5f4d7044","at":"2027-01-02T15:17:30.751959Z","run":"_org","seq":3,"runPrev":"754b2d0afc818a4d0250f969d5fd01fa56797b2fa90354d3af38c81c2daba0e7","epoch":1,"actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"ErasureRequested","erasure":"01a2d6fa-31ff-77ef-a30c-2bd49bb0dce6","target":{"subject":"47be2c46-c0af-424b-89e8-fbc9d68b83f4"}}
17	4	\N	\N	\N	0	\N	acme	_org	\N	Erased	\N	:S\\216'\\253c\\365\\004\\2127\\350mG\\316_\\324K\\361\\303<K=^g\\275\\036\\206\\324m\\375\\322\\360	{"v":1,"org":"acme","index":17,"prev":"a6b219ca903d7c8843a1269eb30d4cdd7e138a6b46449fce19667d98e982c3b6","id":"5c85e6f7-cf70-4889-b39a-47340f97864a","at":"2027-01-02T15:17:31.019855Z","run":"_org","seq":4,"runPrev":"a6b219ca903d7c8843a1269eb30d4cdd7e138a6b46449fce19667d98e982c3b6","epoch":1,"actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"Erased","erasure":"01a2d6fa-31ff-77ef-a30c-2bd49bb0dce6","keysDestroyed":2,"reason":"$sealed:AeRbtGtgIEDkutIxz9CZjmkKPZkNv3eV66TWanlve80INu2xpPyTM7YvrHlzqufWJ8rqudKgESm3gg=="}
18	5	\N	\N	\N	0	\N	acme	_org	\N	HoldPlaced	\N	\\034c6Q\\300VI\\233\\214P\\225\\356U\\242\\240\\247\\240\\234\\310\\020Ap\\302"\\213/\\210\\302p[\\240\\217	{"v":1,"org":"acme","index":18,"prev":"3a538e27ab63f5048a37e86d47ce5fd44bf1c33c4b3d5e67bd1e86d46dfdd2f0","id":"2d5c2f71-d028-4d1e-b708-55fa457a0d28","at":"2027-01-02T15:17:31.291156Z","run":"_org","seq":5,"runPrev":"3a538e27ab63f5048a37e86d47ce5fd44bf1c33c4b3d5e67bd1e86d46dfdd2f0","epoch":1,"actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"HoldPlaced","hold":"01a2d6fa-341a-758f-b67f-b316499af5e0","target":{"subject":"9be4940e-5f4e-4f88-8515-fe3b5e9f126b"},"reason":"$sealed:AeRbtGtgIEDkutIxz9CZjmmVwwqf2FCNuKpiGwSzZI2j2+jy+D0CFqddTG1zEDTEAfk0476wf28ZjR8fKKbr"}
19	6	\N	\N	\N	0	\N	acme	_org	\N	AgentPublished	\N	D\\332=\\301\\262\\276\\004\\233\\223\\344]z\\207\\340w7lc0\\024\\230\\023o~\\311\\256\\243+\\3230\\014l	{"v":1,"org":"acme","index":19,"prev":"1c633651c056499b8c5095ee55a2a0a7a09cc8104170c2228b2f88c2705ba08f","id":"0a192a0c-58b5-4e70-830f-e26674ea116d","at":"2027-01-02T15:17:31.293682Z","run":"_org","seq":6,"runPrev":"1c633651c056499b8c5095ee55a2a0a7a09cc8104170c2228b2f88c2705ba08f","epoch":1,"actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"AgentPublished","agent":"support","tools":["get_order","refund_order"]}
20	7	\N	\N	\N	0	\N	acme	_org	\N	HaltSet	\N	\\0373\\022\\217\\202\\370/\\266`\\262\\232\\336vBF\\017\\224\\244\\331\\230>\\330\\250!\\341\\025\\304mE\\261EF	{"v":1,"org":"acme","index":20,"prev":"44da3dc1b2be049b93e45d7a87e077376c63301498136f7ec9aea32bd3300c6c","id":"e92ba293-ef98-4625-bc56-ae80331a2166","at":"2027-01-02T15:17:31.564754Z","run":"_org","seq":7,"runPrev":"44da3dc1b2be049b93e45d7a87e077376c63301498136f7ec9aea32bd3300c6c","epoch":1,"actor":"key-dd494194737b4dcdafb167a392b29c65","kind":"HaltSet","tool":"close_shop","reason":"$sealed:AeRbtGtgIEDkutIxz9CZjmko6pijNCD55wygLEj8M7y6DmsBL/GY7qo+9UmQBxa7sT7SIOZrGSL9/3g="}
21	1	01a2d6fa-363d-718e-b989-0857e7725836	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	071342d2-bc92-4bc1-aff3-d7d9127d2cae	1	\N	acme	01a2d6fa-363d-718e-b989-0857e7725836	\N	ConfirmationIssued	pending	&\\26729\\377,\\353\\302\\230\\273F\\036\\237\\367\\030AE/\\252z\\1772e\\350D\\315<I@\\333Au	{"v":1,"org":"acme","index":21,"prev":"1f33128f82f82fb660b29ade7642460f94a4d9983ed8a821e115c46d45b14546","id":"5cbcafd7-94c1-48f1-8e33-d5cd039a739c","at":"2027-01-02T15:17:31.840851Z","run":"01a2d6fa-363d-718e-b989-0857e7725836","seq":1,"epoch":1,"effectKey":"01a2d6fa-363d-718e-b989-0857e7725836","actor":"01a2d6fa-31c1-7119-a314-48518d1397c9","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-01T15:17:31.840851Z","repeat":false,"args":{"$sealed":"AQcTQtK8kkvBr/PX2RJ9LK5EB2Dl5p4l5YaYHwt0Sob4aw5euiv8yKAvO+8j+b4OybQHOqAonY4/9sWhF7VxQnEVVXEibMmphSk="},"preview":{"$sealed":"AQcTQtK8kkvBr/PX2RJ9LK7oO+Bzjn+f6FBlf0IVB9EGYg4KZhoi7Q57cShT3B4kwCJN+05bIlY0AqmNLVZVdshH6uPhIuEoj/dFtZvUWx6d+KgCJiAsh/fVgmAI3CwwGLdsZ8So1Df1PdHryMwzKWOd9/rEMNbnQN+ozyAMBmklL6qeugUJPiAu3TGjwVhEUBqMZM9fy1y7eOAiGZQCGyjUiJFO1upmJtQyILD/62PX8LaWL+YI2LZbZrfc"}}
22	8	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\030\\365\\010;\\371\\021s\\353g\\216qF\\2550\\300\\2610H"\\021\\254r8\\265\\012\\330u\\341\\3238\\031\\006	{"v":1,"org":"acme","index":22,"prev":"26b73239ff2cebc298bb461e9ff71841452faa7a7f3265e844cd3c4940db4175","id":"2b65e02d-0b29-422d-96dc-3552d7592a01","at":"2027-01-02T15:17:31.923055Z","run":"_org","seq":8,"runPrev":"1f33128f82f82fb660b29ade7642460f94a4d9983ed8a821e115c46d45b14546","epoch":1,"actor":"key-dd494194737b4dcdafb167a392b29c65","kind":"BreakGlass","selection":{"$sealed":"AeRbtGtgIEDkutIxz9CZjmntj0CiO+kjZlArIyVRPfG5SzQmJAB8+KXg6sxZklSJehalao9oI1jqhJPZA2h+kC5wH47H/PSv3o0tYVMdUReVSN3Wt2HyL9IInQmqAgCiRBnxO3eTk9ruW58aLAhbev1CSgc3PxARDmCTFC4diWOjT6L0IV0="},"reason":"$sealed:AeRbtGtgIEDkutIxz9CZjmlQCKufnOT3LHeky91PrOtKzdVYZspZ4MBAkDYA+a+3Qxhodd9x1iu0"}
23	9	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\254G\\325c\\360\\276AX\\267\\365we\\024ud\\234E&]\\031\\310\\027}\\357LCVxR:\\025S	{"v":1,"org":"acme","index":23,"prev":"18f5083bf91173eb678e7146ad30c0b130482211ac7238b50ad875e1d3381906","id":"f3ca2c2c-32bb-411a-b875-4788d994ec16","at":"2027-01-02T15:17:31.930218Z","run":"_org","seq":9,"runPrev":"18f5083bf91173eb678e7146ad30c0b130482211ac7238b50ad875e1d3381906","epoch":1,"actor":"key-dd494194737b4dcdafb167a392b29c65","kind":"BreakGlass","selection":{"$sealed":"AeRbtGtgIEDkutIxz9CZjmlZI8jMjA19N2KUh1zL1wsOm+PAzH3FOjNAM9yO7kIEY0Qb9zzXQ/dwoJTtrCgTvPBWu2l1Wp0VcHTrgLhcqXF5j82ErQg7pWHIoJE3Nrlu8xYwtSNvF9dCfxkKc5H+I1YeZu/qQd9LC30jfhxsnRohTVP4QH0="},"reason":"$sealed:AeRbtGtgIEDkutIxz9CZjmn7ewyRZzwx3GSOJXHYgLonaNy901CaEZ7BDmFIBbMX+QePKNZZohKN"}
24	10	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\371`^\\364\\274O\\217hOV\\026\\277!T\\264j\\002\\235\\355\\307I\\321\\317\\217U~[s\\310{\\221F	{"v":1,"org":"acme","index":24,"prev":"ac47d563f0be4158b7f577651475649c45265d19c8177def4c435678523a1553","id":"b2760211-8007-4f56-a0d1-0fb31f200958","at":"2027-01-02T15:17:31.934635Z","run":"_org","seq":10,"runPrev":"ac47d563f0be4158b7f577651475649c45265d19c8177def4c435678523a1553","epoch":1,"actor":"key-dd494194737b4dcdafb167a392b29c65","kind":"BreakGlass","selection":{"$sealed":"AeRbtGtgIEDkutIxz9CZjmm9ZAKm5w1SlD44g9dn+6SMUOra9voG0xu90qv3zUFX1HkcLuNruqJhApev6iDp75rKE08Nrq+a5NvRJIY+w8143IVEmskrXZKQ5Yk/vRYpGzeBKNPjGGU6RkZxlKbDcO1xbGA+gTlNLmDhJYwt1hOMoAuVIYE="},"reason":"$sealed:AeRbtGtgIEDkutIxz9CZjmmOPl3M4ABkSxJhFTyddmKHoIj+c1JaRY/V81JHdyaYIVD5AM+YzFTi"}
25	11	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	|\\370 H4\\016\\232\\251x\\225\\353\\207\\264\\312\\035\\214TL\\3346\\252\\217\\371\\014m\\210\\354\\321\\031uM:	{"v":1,"org":"acme","index":25,"prev":"f9605ef4bc4f8f684f5616bf2154b46a029dedc749d1cf8f557e5b73c87b9146","id":"597132ec-4168-4a7a-988b-2253cca79c40","at":"2027-01-02T15:17:31.939230Z","run":"_org","seq":11,"runPrev":"f9605ef4bc4f8f684f5616bf2154b46a029dedc749d1cf8f557e5b73c87b9146","epoch":1,"actor":"key-dd494194737b4dcdafb167a392b29c65","kind":"BreakGlass","selection":{"$sealed":"AeRbtGtgIEDkutIxz9CZjmlvTEO6vVJgg8UFdVBG05oY6A2C0lItDoQ8wMuK6Y4l9X+lbLIU0vZl/iROYjsXecIB6I7XcdWpEpvfZhE8ndvHkvSOne6KZz8KguRZLDWEjC9dkGla"},"reason":"$sealed:AeRbtGtgIEDkutIxz9CZjmmuXi3IK7edqyZG93OjaoSRomtPVayL2Eq9XOHmvO4fI3yl0VYWUe0s"}
26	12	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	{`W\\364\\222\\303\\235\\346\\336,\\371\\340\\350;%\\3045\\0238\\350\\015\\237\\0301\\310?\\355\\233\\312\\234\\345F	{"v":1,"org":"acme","index":26,"prev":"7cf82048340e9aa97895eb87b4ca1d8c544cdc36aa8ff90c6d88ecd119754d3a","id":"b3339eeb-83a9-4941-9290-8a5d01f8a149","at":"2027-01-02T15:17:31.944644Z","run":"_org","seq":12,"runPrev":"7cf82048340e9aa97895eb87b4ca1d8c544cdc36aa8ff90c6d88ecd119754d3a","epoch":1,"actor":"key-dd494194737b4dcdafb167a392b29c65","kind":"BreakGlass","selection":{"$sealed":"AeRbtGtgIEDkutIxz9CZjmlBSrVRJsWkt60LJFAsk/fQPNEezWjmrqvQDKK74C7fRBY+7GmPsZC4ESZ/uQnunwIM+PSV2Pr2qwaLSmEFKBYRHxQ3I9gZ8E48P/sqxnEQKRFrZGrq"},"reason":"$sealed:AeRbtGtgIEDkutIxz9CZjmlFDOSv/PsP2wfvsE22FqXwYEGxpRNoA+HdCdRkLQghxjlsdONyHXh9"}
\.


--
-- Data for Name: orgs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.orgs (org, stamp, size, head, at, version) FROM stdin;
acme	fea81401-2a9e-4b36-abe4-8816ebfbdf82	27	{`W\\364\\222\\303\\235\\346\\336,\\371\\340\\350;%\\3045\\0238\\350\\015\\237\\0301\\310?\\355\\233\\312\\234\\345F	2027-01-02 15:17:31.944644+00	4
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (org, run, "position", created_at, subject, case_name, agent, epoch, budget, state, outcome) FROM stdin;
acme	_org	0	2027-01-02 15:17:30.60907+00	\N	\N	\N	1	\N	open	\N
acme	done	2	2027-01-02 15:17:30.707204+00	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	ticket-9	\N	1	\N	sealed	refunded
acme	01a2d6fa-31f0-7085-81d9-939abc7a0d3e	12	2027-01-02 15:17:30.739683+00	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	\N	\N	1	\N	open	\N
acme	01a2d6fa-31f5-70bc-a5a4-3bf327c8cc21	14	2027-01-02 15:17:30.748343+00	47be2c46-c0af-424b-89e8-fbc9d68b83f4	\N	\N	1	\N	open	\N
acme	01a2d6fa-363d-718e-b989-0857e7725836	21	2027-01-02 15:17:31.840851+00	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	\N	\N	1	\N	open	\N
\.


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tombstones (org, id, erasure) FROM stdin;
acme	b2003311-ec02-4160-8257-a7b5ba1bf0f2	01a2d6fa-31ff-77ef-a30c-2bd49bb0dce6
acme	47be2c46-c0af-424b-89e8-fbc9d68b83f4	01a2d6fa-31ff-77ef-a30c-2bd49bb0dce6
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
-- Name: journal_call; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX journal_call ON public.journal USING btree (call) WHERE (call IS NOT NULL);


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

CREATE UNIQUE INDEX journal_one_start ON public.journal USING btree (org, call, attempt) WHERE (attempt IS NOT NULL);


--
-- Name: journal_run; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX journal_run ON public.journal USING btree (run, org, seq);


--
-- Name: journal_subject; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX journal_subject ON public.journal USING btree (subject) WHERE (subject IS NOT NULL);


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

