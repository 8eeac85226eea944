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
1	journal	2027-01-02 17:10:28.593241+00	t	\\007\\262\\001\\303\\354\\003\\205\\214\\005\\312?\\316\\217\\241f\\323\\023\\236&u\\331\\364D\\000\\215\\320BJa\\334\\247\\233\\363m\\363]"7\\377\\251L\\261\\011\\231|\\307dk	27480903
2	ledger	2027-01-02 17:10:28.593241+00	t	\\315\\322P\\366\\240\\365h\\373<\\000=K@\\203(\\370v\\263\\361\\337\\214Nj6\\345/\\313\\257\\237\\316\\010\\347\\254\\276O#6\\026\\021\\312\\241\\220\\030s\\262\\273\\260\\343	1972402
3	lookup	2027-01-02 17:10:28.593241+00	t	>'H\\012t\\313\\314\\001\\352\\353\\006\\2226\\246\\350@\\310\\261\\210\\300\\213P\\324A\\263\\355r\\3120.\\222\\002\\232\\005\\271\\23437\\\\\\355\\032\\0000\\227(\\260\\270\\250	797669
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
acme	\\263\\250"\\324[Kn\\236v\\374QD$\\231\\246\\205\\205p\\230\\262T\\2321\\024\\014 \\2103\\344)\\326i	2999-01-01 00:00:00+00	AUn0Q0dB3k4ChORpdFBtD42YjghF+aGdqgJfnDNR95hX47IFA7EXreajb6pGlV4MSKvvF04P52KJ1rVG+6iH+WuGyULy64v5hksllsplX+WCd3136TVrA0z3J2s87pbSSBl6RQJC1LYCpPgfJeypfBFcEHJvcrvfBs9daXTv2vFzTHCEC8uxxb2LMlMPeWJ/U3eoIH6UE5J0FLVVNX3U9pQGZsknjXPgSgip1epGQVV/zCR+XR6lO7eyvEx3m/7i2XuYhD0Lg8fZOCgnfzAMB5sCSgBZQ2RYLHEfyF18vHn9YO+YE/3pDuWcUwUch3HSQ0itVzXS673G8iQXvuI129r1adrUI7EPsUvebSTo
\.


--
-- Data for Name: calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.calls (org, id, run, case_name, subject, key, agent, step, phase, tool, effect, definition, fingerprint, twin, idempotency, token_hash, token, approvers, quorum, status, votes, attempt, reported, doubted, uncollected, deadline, started_at) FROM stdin;
acme	01a2d761-9fa5-741f-ac8b-870ea3d7e597	done	ticket-9	ba5acfd0-2050-4808-a867-3e2bb5e51e92	7086825a-f4b4-4ef3-9dc9-49258839d41e	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	19a300fd61bbcbfe7993bed784f9f9a364a6e358548595e59f0240c8b759a064	24c971819c806314fa6ab942c55b9bac55c211c791f6b4064361d774ad0e03e7	\N	c7367bac55ebb05f09fc7a5601a92699722732cc2b22a473b4522652a62129ca	AXCGglr0tE7znclJJYg51B6cNXCzMjeSoXrxnMQg2BV9NJEfrpCA+geegzrmNkun5K1ShDWfZmffxgbIn9Y/CERRdGbnFtrHJC3d6p9mqKVt	either	1	succeeded	[{"key": "01a2d761-9f2d-71b6-b753-1094c1bde005", "voter": null, "capacity": "operator"}]	1	1	f	f	2027-01-02 17:11:09.055227+00	2027-01-02 17:10:29.055227+00
acme	01a2d761-a489-7047-b768-c9978c8feacc	01a2d761-a489-7047-b768-c9978c8feacc	\N	ba5acfd0-2050-4808-a867-3e2bb5e51e92	49f44347-41de-4e02-84e4-6974506d0f8d	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	69fb6bd5fa5c22bcdb39806a140d81dfc5d0b364911d1681ba599a6e8e961ef2	63688cb75e59ed1068b8b1b3864fa2aea3f3456483bdf9f9c1aaa7c2fae187d5	\N	2ad65de037bccfa24b815d00ac39059836e050cc5687e94ba752d2acfc8928d4	AUn0Q0dB3k4ChORpdFBtD43Dqj6pK81kdsuiuydKijEI5draYwP3F7XHwgWH0FnqgqV39R4+/O5DXaCoIyuH8N1SflOt3F7J4gH08rG29IJG	either	1	pending	[]	0	0	f	f	2999-01-01 00:00:00+00	\N
\.


--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.credentials (org, id, hash, name, roles, subject, agent, created_at) FROM stdin;
acme	01a2d761-9e68-77a4-a1ea-bc3004dd1145	9f27ca2e9e0f9595a42dfa95633f307a30ed38a04411ae97c12d67b130717ce6	first	{admin}	\N	\N	2027-01-02 17:10:28.730143+00
acme	01a2d761-9f2d-71b6-b753-1094c1bde005	a86e4691b9306fc72eef0d3f6bae1cf746b8d17195e2c62ca6981cf6c2572005	key-5b19c03cef80459683e6ded644d87b8a	{editor,orchestrator,operator,auditor,admin}	\N	\N	2027-01-02 17:10:28.934382+00
\.


--
-- Data for Name: erasures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasures (org, id, keys_destroyed, calls_cancelled, actor, closing) FROM stdin;
acme	01a2d761-a025-7214-a8e3-080021269342	2	0	01a2d761-9f2d-71b6-b753-1094c1bde005	\N
\.


--
-- Data for Name: halts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.halts (org, tool, since) FROM stdin;
acme	close_shop	2027-01-02 17:10:30.009943+00
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.holds (org, id, target, reason, created_at) FROM stdin;
acme	01a2d761-a25f-7417-a977-524c6462de31	{"subject": "ba5acfd0-2050-4808-a867-3e2bb5e51e92"}	AT0Krq6+mExvrkwTYjlnGcRE7jwetQ2ST6KHfxIKUfZBDsiCduqUfXSc4rS9XJWtovWp3n3TqhBUJZbYDh+H	2027-01-02 17:10:29.727407+00
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.journal (index, seq, call, subject, key, calls, attempt, org, run, case_name, kind, event, hash, record) FROM stdin;
0	1	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	\\231\\320\\311<\\251\\001G\\202\\357\\215\\242\\342\\270\\225\\345xt\\326u\\336o`\\236(%\\230\\030\\003fwY\\343	{"v":1,"org":"acme","index":0,"id":"5cd00444-93ba-4536-af97-c73b2929e3b1","at":"2027-01-02T17:10:28.730143Z","run":"_org","seq":1,"epoch":1,"actor":"system","kind":"KeyCreated","key":"01a2d761-9e68-77a4-a1ea-bc3004dd1145","roles":["admin"]}
1	2	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	\\270%%\\377_\\322\\022A\\330\\251\\2775\\016\\365\\317:]\\333%\\262\\004\\352\\227\\311\\035\\375\\260\\346\\022\\210\\203\\210	{"v":1,"org":"acme","index":1,"prev":"99d0c93ca9014782ef8da2e2b895e57874d675de6f609e2825981803667759e3","id":"80d71119-ab89-4515-8aa8-11b5cd75924f","at":"2027-01-02T17:10:28.934382Z","run":"_org","seq":2,"runPrev":"99d0c93ca9014782ef8da2e2b895e57874d675de6f609e2825981803667759e3","epoch":1,"actor":"01a2d761-9e68-77a4-a1ea-bc3004dd1145","kind":"KeyCreated","key":"01a2d761-9f2d-71b6-b753-1094c1bde005","roles":["editor","orchestrator","operator","auditor","admin"]}
2	1	\N	ba5acfd0-2050-4808-a867-3e2bb5e51e92	7086825a-f4b4-4ef3-9dc9-49258839d41e	0	\N	acme	done	ticket-9	RunAdmitted	\N	\\026\\256\\226\\321\\340\\300K!\\300\\343*2)\\355\\340\\264\\245t>\\325\\010\\215F\\251\\253\\216\\337\\356~\\242\\212\\236	{"v":1,"org":"acme","index":2,"prev":"b82525ff5fd21241d8a9bf350ef5cf3a5ddb25b204ea97c91dfdb0e612888388","id":"296e776c-07b2-414b-ab69-e1e4cf33d1d4","at":"2027-01-02T17:10:28.981985Z","run":"done","seq":1,"case":"ticket-9","epoch":1,"actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"RunAdmitted","input":{"$sealed":"AXCGglr0tE7znclJJYg51B7OkH+HD6beruTdxY50xksqt3Ob8hqOSEcaS14XbcwsLR/MojXIbi9yfw=="}}
3	2	\N	ba5acfd0-2050-4808-a867-3e2bb5e51e92	7086825a-f4b4-4ef3-9dc9-49258839d41e	0	\N	acme	done	ticket-9	IdentityBound	\N	TeVT8k\\017k\\036j\\031\\000e\\335\\223\\002\\305'\\023\\24670\\011VC\\354\\303\\334\\210\\271\\352\\025	{"v":1,"org":"acme","index":3,"prev":"16ae96d1e0c04b21c0e32a3229ede0b4a5743ed5088d46a9ab8edfee7ea28a9e","id":"8431191d-a99f-46a2-9305-d86f74893794","at":"2027-01-02T17:10:28.981985Z","run":"done","seq":2,"runPrev":"16ae96d1e0c04b21c0e32a3229ede0b4a5743ed5088d46a9ab8edfee7ea28a9e","case":"ticket-9","epoch":1,"actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"IdentityBound","user":"$sealed:AXCGglr0tE7znclJJYg51B6+k+DyOCGgxZZAu7P8ypHAqb2pwMX1jEdsXEq2A7G2Yf2wHH2b"}
4	3	\N	ba5acfd0-2050-4808-a867-3e2bb5e51e92	7086825a-f4b4-4ef3-9dc9-49258839d41e	0	\N	acme	done	ticket-9	CaseBound	\N	\\352@\\002\\352\\373\\230\\032\\363\\246\\246\\254\\204\\274\\030\\222\\030\\033\\226l\\300#\\204\\211\\003\\307$\\351P\\307\\024\\216\\326	{"v":1,"org":"acme","index":4,"prev":"54655654386b0f6b1e6a190065dd9302c52713a63730095643ecc3dc88b9ea15","id":"1a4d2b4c-582d-4960-a72c-5da1a355069a","at":"2027-01-02T17:10:28.981985Z","run":"done","seq":3,"runPrev":"54655654386b0f6b1e6a190065dd9302c52713a63730095643ecc3dc88b9ea15","case":"ticket-9","epoch":1,"actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"CaseBound"}
5	4	01a2d761-9f91-7006-9187-c699de3de317	ba5acfd0-2050-4808-a867-3e2bb5e51e92	7086825a-f4b4-4ef3-9dc9-49258839d41e	1	\N	acme	done	ticket-9	EffectStarted	\N	\\355\\345l\\202/\\000\\201\\202O\\351\\352\\023J\\341  \\000\\034\\256A\\314\\347\\304\\204l\\270\\0013\\272\\212\\212J	{"v":1,"org":"acme","index":5,"prev":"ea4002eafb981af3a6a6ac84bc1892181b966cc023848903c724e950c7148ed6","id":"be37d271-f0f8-4a68-a047-41430ecea49b","at":"2027-01-02T17:10:29.021844Z","run":"done","seq":4,"runPrev":"ea4002eafb981af3a6a6ac84bc1892181b966cc023848903c724e950c7148ed6","case":"ticket-9","epoch":1,"effectKey":"01a2d761-9f91-7006-9187-c699de3de317","actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"AXCGglr0tE7znclJJYg51B6N0oH7TyXDgH8YMJDickZRCEgkqPFOg107b4UqTh7ePLXLQjifoAVjNRapTAg="}}
6	5	01a2d761-9f91-7006-9187-c699de3de317	ba5acfd0-2050-4808-a867-3e2bb5e51e92	7086825a-f4b4-4ef3-9dc9-49258839d41e	1	\N	acme	done	ticket-9	EffectDone	\N	[\\027M\\346\\030\\347}Z5MD\\251\\332\\364l\\226\\335k\\366\\263;\\034J\\243\\364\\227\\0270\\020\\372\\335\\355	{"v":1,"org":"acme","index":6,"prev":"ede56c822f0081824fe9ea134ae12020001cae41cce7c4846cb80133ba8a8a4a","id":"bafe6f4a-afec-4d0b-bb67-485145e3d64f","at":"2027-01-02T17:10:29.021844Z","run":"done","seq":5,"runPrev":"ede56c822f0081824fe9ea134ae12020001cae41cce7c4846cb80133ba8a8a4a","case":"ticket-9","epoch":1,"effectKey":"01a2d761-9f91-7006-9187-c699de3de317","actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"EffectDone","attempt":1,"output":{"$sealed":"AXCGglr0tE7znclJJYg51B5yH2+yyoxN5O92UoQspYSCMMwIwdEhuBp6ZGeZQWo6PqEnA6YZcfjXCYyZtsNbVgba0YTusdaj6XG/N0z0zpCdZIlI"}}
7	6	01a2d761-9fa5-741f-ac8b-870ea3d7e597	ba5acfd0-2050-4808-a867-3e2bb5e51e92	7086825a-f4b4-4ef3-9dc9-49258839d41e	2	\N	acme	done	ticket-9	ConfirmationIssued	pending	\\231\\354\\023k%\\3115\\207\\177\\330\\234\\351\\334\\230\\324\\022&<\\353v}"\\332\\213>:\\326M\\316\\226n-	{"v":1,"org":"acme","index":7,"prev":"5b174de618e77d5a354d44a9daf46c96dd6bf6b33b1c4aa3f497173010fadded","id":"ea6cc0e9-9e4a-4a02-a901-df0329d01a09","at":"2027-01-02T17:10:29.038988Z","run":"done","seq":6,"runPrev":"5b174de618e77d5a354d44a9daf46c96dd6bf6b33b1c4aa3f497173010fadded","case":"ticket-9","epoch":1,"effectKey":"01a2d761-9fa5-741f-ac8b-870ea3d7e597","actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-01T17:10:29.038988Z","repeat":false,"args":{"$sealed":"AXCGglr0tE7znclJJYg51B4mQyBXxK56kCBwuYI1qRR7EN7e6EthlHpKUP8ATOExi8IQt0PBcM6KiHOd915uSPM57ZRwyHWVEs8="},"preview":{"$sealed":"AXCGglr0tE7znclJJYg51B7Xi/HOC8IdVV93Aibwwy986zHuDiIPtRHbkpMgd1t9xOB+Q6ZFxI3NCHwCQ7suCUpIyIIOTLdvDwE/hfcppCmtwBmfndx3EoKKUfEim4sNj82jCG7QcE5gqRTFp4RmiIHjfWIupsEfOwRUQywX9FFZQ+ZXkVmYUpTDsXRhu8/grl4QGQJls9RBrOh6VOTXXjDNq9dPZgO5Y/ow+o+Cbj7YZMEkkeivHLMP9Va4"}}
8	7	01a2d761-9fa5-741f-ac8b-870ea3d7e597	ba5acfd0-2050-4808-a867-3e2bb5e51e92	7086825a-f4b4-4ef3-9dc9-49258839d41e	2	\N	acme	done	ticket-9	ConfirmationApproved	\N	\\217\\354\\2543\\214\\037\\373\\3247\\251\\240\\264a\\242)\\211\\251\\335\\340\\240\\317\\240\\036~\\353\\261p\\336\\255\\246\\022n	{"v":1,"org":"acme","index":8,"prev":"99ec136b25c935877fd89ce9dc98d412263ceb767d22da8b3e3ad64dce966e2d","id":"e9452770-48ee-4b9b-8f86-d8550d50bcd0","at":"2027-01-02T17:10:29.055227Z","run":"done","seq":7,"runPrev":"99ec136b25c935877fd89ce9dc98d412263ceb767d22da8b3e3ad64dce966e2d","case":"ticket-9","epoch":1,"effectKey":"01a2d761-9fa5-741f-ac8b-870ea3d7e597","actor":"key-5b19c03cef80459683e6ded644d87b8a","kind":"ConfirmationApproved","approvers":"either","quorum":1,"capacity":"operator","key":"01a2d761-9f2d-71b6-b753-1094c1bde005"}
9	8	01a2d761-9fa5-741f-ac8b-870ea3d7e597	ba5acfd0-2050-4808-a867-3e2bb5e51e92	7086825a-f4b4-4ef3-9dc9-49258839d41e	2	1	acme	done	ticket-9	EffectStarted	running	_\\335\\203\\213\\034M*\\231\\005\\232\\254\\375>\\331\\224\\026\\325\\2152U\\213\\357\\013D\\003/8\\270\\007\\310\\007d	{"v":1,"org":"acme","index":9,"prev":"8fecac338c1ffbd437a9a0b461a22989a9dde0a0cfa01e7eebb170deada6126e","id":"60991c54-54f4-441c-a6e2-7e2f831fe9d3","at":"2027-01-02T17:10:29.055227Z","run":"done","seq":8,"runPrev":"8fecac338c1ffbd437a9a0b461a22989a9dde0a0cfa01e7eebb170deada6126e","case":"ticket-9","epoch":1,"effectKey":"01a2d761-9fa5-741f-ac8b-870ea3d7e597","actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"EffectStarted","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","attempt":1,"args":{"$sealed":"AXCGglr0tE7znclJJYg51B4kMBYI7d4GamHTHzn8wW16H2+dk5q4hUfTRyW74Xb+mHNwwmFj4ORRIHwSuRJ1WTSpfO5oohy7rIc="}}
10	9	01a2d761-9fa5-741f-ac8b-870ea3d7e597	ba5acfd0-2050-4808-a867-3e2bb5e51e92	7086825a-f4b4-4ef3-9dc9-49258839d41e	2	\N	acme	done	ticket-9	EffectDone	succeeded	\\350r\\340\\247Gz\\005\\357\\276\\271@\\315xK\\264\\012\\037m\\232\\370M\\000L\\252\\345\\320y\\002\\206\\221\\254\\252	{"v":1,"org":"acme","index":10,"prev":"5fdd838b1c4d2a99059aacfd3ed99416d58d32558bef0b44032f38b807c80764","id":"8f2d2712-748c-451b-bf2e-f909ee9a4a60","at":"2027-01-02T17:10:29.062098Z","run":"done","seq":9,"runPrev":"5fdd838b1c4d2a99059aacfd3ed99416d58d32558bef0b44032f38b807c80764","case":"ticket-9","epoch":1,"effectKey":"01a2d761-9fa5-741f-ac8b-870ea3d7e597","actor":"system","kind":"EffectDone","attempt":1,"output":{"$sealed":"AXCGglr0tE7znclJJYg51B4HUrhsJIsqVONwe+GWQvA9hB+AUOoXvpDfZlQmbgYg1z4g8F1YkmGYdSk2"}}
11	10	\N	\N	\N	2	\N	acme	done	ticket-9	RunSealed	\N	\\311\\257^1\\352\\201\\\\\\210P\\200/P\\250\\376d8\\030\\334z\\206\\221\\252\\026\\032\\261\\376h\\266 \\001\\003\\006	{"v":1,"org":"acme","index":11,"prev":"e872e0a7477a05efbeb940cd784bb40a1f6d9af84d004caae5d079028691acaa","id":"f8ba033f-63bd-43c9-b77e-267aa2677279","at":"2027-01-02T17:10:29.080628Z","run":"done","seq":10,"runPrev":"e872e0a7477a05efbeb940cd784bb40a1f6d9af84d004caae5d079028691acaa","case":"ticket-9","epoch":1,"actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"RunSealed","outcome":"refunded"}
12	1	01a2d761-9fe3-7362-a285-cd4f8418c562	ba5acfd0-2050-4808-a867-3e2bb5e51e92	49f44347-41de-4e02-84e4-6974506d0f8d	1	\N	acme	01a2d761-9fe3-7362-a285-cd4f8418c562	\N	EffectStarted	\N	\\220\\0126\\031\\347f{\\375H|\\274\\303\\220\\203l\\341\\375\\035 \\033\\016\\036h\\246\\203v@\\357\\006\\360\\341Q	{"v":1,"org":"acme","index":12,"prev":"c9af5e31ea815c8850802f50a8fe643818dc7a8691aa161ab1fe68b620010306","id":"455d9330-1a86-45e2-9041-8a8efc31e9fd","at":"2027-01-02T17:10:29.105747Z","run":"01a2d761-9fe3-7362-a285-cd4f8418c562","seq":1,"epoch":1,"effectKey":"01a2d761-9fe3-7362-a285-cd4f8418c562","actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"EffectStarted","tool":"list_orders","effect":"read","definition":"6100d0edbfef3f5b26c968d20d949999255061b5a3b287232fc98757f10983df","attempt":1,"args":{"$sealed":"AUn0Q0dB3k4ChORpdFBtD40nWa3L8kJnqeMw8l4avSYogfOQ4/zy9xNOI/urU48TcUqI"}}
13	2	01a2d761-9fe3-7362-a285-cd4f8418c562	ba5acfd0-2050-4808-a867-3e2bb5e51e92	49f44347-41de-4e02-84e4-6974506d0f8d	1	\N	acme	01a2d761-9fe3-7362-a285-cd4f8418c562	\N	EffectDone	\N	S\\016\\256_\\354R\\021\\320\\177=\\355]\\374-\\224\\025)j3\\034<\\014$P6\\003\\374}\\002e\\217\\225	{"v":1,"org":"acme","index":13,"prev":"900a3619e7667bfd487cbcc390836ce1fd1d201b0e1e68a6837640ef06f0e151","id":"c9f64781-3a99-481a-afe9-e827bc145c2a","at":"2027-01-02T17:10:29.105747Z","run":"01a2d761-9fe3-7362-a285-cd4f8418c562","seq":2,"runPrev":"900a3619e7667bfd487cbcc390836ce1fd1d201b0e1e68a6837640ef06f0e151","epoch":1,"effectKey":"01a2d761-9fe3-7362-a285-cd4f8418c562","actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"EffectDone","attempt":1,"withheld":"b3a822d45b4b6e9e76fc51442499a685857098b2549a31140c208833e429d669","output":{"$sealed":"AUn0Q0dB3k4ChORpdFBtD42gBeOJCth3114ObCPHJuRRmKUgVXK3oVDcm2ftWrzQ16LnMzLD+6JrkMQQ8LvwQ2BtmI46+fGP9MEiDypPHnvVMh9FyohFL/lFzpBmb/0F1NCHcNBqidR5HKwzyMkEHbWGgwl2sm3oZdVno0IaKkYrLhSbUNYRONXhXkd6dTIrHcQi67T8Id/ZK0wBdFFAuORto627i/XBDuD0zl+FJGGmSiFdR3IZcx3nS8+d43q/"}}
14	1	01a2d761-9ffd-75a1-9570-fd3954e301f7	ddaa6d08-81e4-4cb1-9165-101a030140f3	3a114f04-6fac-4d36-931b-2084e238079d	1	\N	acme	01a2d761-9ffd-75a1-9570-fd3954e301f7	\N	EffectStarted	\N	R\\336X6\\011\\012\\362\\231\\366_P\\201\\033\\366\\363zk\\313z\\222\\301\\277\\226L\\240\\212\\3524\\020jG\\315	{"v":1,"org":"acme","index":14,"prev":"530eae5fec5211d07f3ded5dfc2d9415296a331c3c0c24503603fc7d02658f95","id":"866e28dd-74ec-49ab-af4e-8eab8168adea","at":"2027-01-02T17:10:29.129410Z","run":"01a2d761-9ffd-75a1-9570-fd3954e301f7","seq":1,"epoch":1,"effectKey":"01a2d761-9ffd-75a1-9570-fd3954e301f7","actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"AToRTwRvrE02kxsghOI4B51Il8Deaq+g1C+51Ir4a59vWwQR02U1j5SgJJLC9uLeW04i5YPp5d4qJfFTIx0="}}
15	2	01a2d761-9ffd-75a1-9570-fd3954e301f7	ddaa6d08-81e4-4cb1-9165-101a030140f3	3a114f04-6fac-4d36-931b-2084e238079d	1	\N	acme	01a2d761-9ffd-75a1-9570-fd3954e301f7	\N	EffectDone	\N	\\323r\\323W-\\2704\\014!H\\203-X\\226\\355\\347\\033Y\\200\\361lxAF\\326Dc\\034"\\323\\364\\306	{"v":1,"org":"acme","index":15,"prev":"52de5836090af299f65f50811bf6f37a6bcb7a92c1bf964ca08aea34106a47cd","id":"3d00ff8e-205c-47c1-8695-06a3101dac0c","at":"2027-01-02T17:10:29.129410Z","run":"01a2d761-9ffd-75a1-9570-fd3954e301f7","seq":2,"runPrev":"52de5836090af299f65f50811bf6f37a6bcb7a92c1bf964ca08aea34106a47cd","epoch":1,"effectKey":"01a2d761-9ffd-75a1-9570-fd3954e301f7","actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"EffectDone","attempt":1,"output":{"$sealed":"AToRTwRvrE02kxsghOI4B52YkzEDkyL4IMY7sye3B0LdltpGJgE/imNvBARwNW7R0J5TEhQ69Lw6d7XVUwfd9aDuxkTEaw1chy8fJiRAgFGhCTXa"}}
16	3	\N	\N	\N	0	\N	acme	_org	\N	ErasureRequested	\N	\\2266\\030\\325\\255\\026\\370W?mU \\352\\321\\2164Ni-\\351\\337j\\365\\346\\265Jf\\265\\010\\270\\032w	{"v":1,"org":"acme","index":16,"prev":"d372d3572db8340c2148832d5896ede71b5980f16c784146d644631c22d3f4c6","id":"4098ab08-694a-456d-aa3f-c4fe39a2a6bf","at":"2027-01-02T17:10:29.167269Z","run":"_org","seq":3,"runPrev":"b82525ff5fd21241d8a9bf350ef5cf3a5ddb25b204ea97c91dfdb0e612888388","epoch":1,"actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"ErasureRequested","erasure":"01a2d761-a025-7214-a8e3-080021269342","target":{"subject":"ddaa6d08-81e4-4cb1-9165-101a030140f3"}}
17	4	\N	\N	\N	0	\N	acme	_org	\N	Erased	\N	\\000K B-\\210\\354\\231}%y9f"\\016\\346\\002\\354\\351k\\365\\014\\2624\\217M\\242\\002\\372\\303\\215\\026	{"v":1,"org":"acme","index":17,"prev":"963618d5ad16f8573f6d5520ead18e344e692de9df6af5e6b54a66b508b81a77","id":"c6b2f4df-2897-49dc-8e47-46eacf51e647","at":"2027-01-02T17:10:29.445567Z","run":"_org","seq":4,"runPrev":"963618d5ad16f8573f6d5520ead18e344e692de9df6af5e6b54a66b508b81a77","epoch":1,"actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"Erased","erasure":"01a2d761-a025-7214-a8e3-080021269342","keysDestroyed":2,"reason":"$sealed:AT0Krq6+mExvrkwTYjlnGcR+OnRYNVQFbXstdH3KEV+/gfSVC6Big4R5ygmPZTg4EIH+/JJZsP+jCg=="}
18	5	\N	\N	\N	0	\N	acme	_org	\N	HoldPlaced	\N	z\\303\\372)W\\327D[e\\310\\034z3\\337\\002\\324\\364\\332\\314Z\\202\\243\\266\\310\\214uo{3\\356\\004\\015	{"v":1,"org":"acme","index":18,"prev":"004b20422d88ec997d25793966220ee602ece96bf50cb2348f4da202fac38d16","id":"5352fa23-2bf6-4606-a949-d96a443284b7","at":"2027-01-02T17:10:29.727407Z","run":"_org","seq":5,"runPrev":"004b20422d88ec997d25793966220ee602ece96bf50cb2348f4da202fac38d16","epoch":1,"actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"HoldPlaced","hold":"01a2d761-a25f-7417-a977-524c6462de31","target":{"subject":"ba5acfd0-2050-4808-a867-3e2bb5e51e92"},"reason":"$sealed:AT0Krq6+mExvrkwTYjlnGcSmhSKnV9efrZpT0z+ordexd7gHfx4LCTFLR/ts6FKQoBlWV8aJcy8iHG2KttsK"}
19	6	\N	\N	\N	0	\N	acme	_org	\N	AgentPublished	\N	\\246\\003L\\222\\346\\337\\220\\334*$m\\310#|\\375\\256|\\343\\324l\\356L\\326\\370\\267\\036\\012\\220a\\337\\253Y	{"v":1,"org":"acme","index":19,"prev":"7ac3fa2957d7445b65c81c7a33df02d4f4dacc5a82a3b6c88c756f7b33ee040d","id":"e44ecab6-1f12-46de-9c2a-8453f18d059a","at":"2027-01-02T17:10:29.734281Z","run":"_org","seq":6,"runPrev":"7ac3fa2957d7445b65c81c7a33df02d4f4dacc5a82a3b6c88c756f7b33ee040d","epoch":1,"actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"AgentPublished","agent":"support","tools":["get_order","refund_order"]}
20	7	\N	\N	\N	0	\N	acme	_org	\N	HaltSet	\N	EF$\\221\\331zz8\\333 \\343aKI\\011"\\026\\006v\\222\\331\\206\\\\_e\\342\\321*\\356\\2410\\374	{"v":1,"org":"acme","index":20,"prev":"a6034c92e6df90dc2a246dc8237cfdae7ce3d46cee4cd6f8b71e0a9061dfab59","id":"d209f987-3ca8-4347-8bec-2d233ff5c04d","at":"2027-01-02T17:10:30.009943Z","run":"_org","seq":7,"runPrev":"a6034c92e6df90dc2a246dc8237cfdae7ce3d46cee4cd6f8b71e0a9061dfab59","epoch":1,"actor":"key-5b19c03cef80459683e6ded644d87b8a","kind":"HaltSet","tool":"close_shop","reason":"$sealed:AT0Krq6+mExvrkwTYjlnGcQEwbr23Ar8J5ptdIHGn6jPZyJ9c6Z9eWl0cd/Ot8qZ+d+HVaQEIGId7fY="}
21	1	01a2d761-a489-7047-b768-c9978c8feacc	ba5acfd0-2050-4808-a867-3e2bb5e51e92	49f44347-41de-4e02-84e4-6974506d0f8d	1	\N	acme	01a2d761-a489-7047-b768-c9978c8feacc	\N	ConfirmationIssued	pending	<\\200\\036\\200]\\210\\253E\\212\\314\\232@\\307d1>C&\\302"\\234\\334\\232\\007\\022b\\030\\301\\265\\200\\262\\276	{"v":1,"org":"acme","index":21,"prev":"45462491d97a7a38db20e3614b49092216067692d9865c5f65e2d12aeea130fc","id":"90b821b7-4f07-43da-9035-0087e628ad27","at":"2027-01-02T17:10:30.295201Z","run":"01a2d761-a489-7047-b768-c9978c8feacc","seq":1,"epoch":1,"effectKey":"01a2d761-a489-7047-b768-c9978c8feacc","actor":"01a2d761-9f2d-71b6-b753-1094c1bde005","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-01T17:10:30.295201Z","repeat":false,"args":{"$sealed":"AUn0Q0dB3k4ChORpdFBtD40+MBrMgZWrKeTxuOzBcinCfzKGMGMgPI5g7cButCwzr1QWRoRiAuGdeSYCDXWYAI4rjeVx/Tc8vfs="},"preview":{"$sealed":"AUn0Q0dB3k4ChORpdFBtD417NFTFbbx9LFvmctq0POcfAbRB15MzDabKmDwz/IFO5BihoAHfrRS39CnBIENSgd3UtlQ3THU27vLWO1RafwKM2w1W1qtzTTghVjlYIE6Inu+pdYq+eKHIBmnkw4CQNjEzAFcDCakYQLfkCeEnbxoFtTLqPvNzYWFV6zKHyzgAIaXHLIuNvfDqERpBFGKWEugQCzzPWiWwA5t3veQnccADHv8NX1zc4+QjKBIb"}}
22	8	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	fE\\003m\\266\\362-i\\365T\\376[\\302\\021\\354\\265s\\360)\\2116\\212V<\\255\\232\\3165\\342\\221\\273\\337	{"v":1,"org":"acme","index":22,"prev":"3c801e805d88ab458acc9a40c764313e4326c2229cdc9a07126218c1b580b2be","id":"ab92a68b-ed6d-4b04-b74c-01ebae1d9bf6","at":"2027-01-02T17:10:30.411758Z","run":"_org","seq":8,"runPrev":"45462491d97a7a38db20e3614b49092216067692d9865c5f65e2d12aeea130fc","epoch":1,"actor":"key-5b19c03cef80459683e6ded644d87b8a","kind":"BreakGlass","selection":{"$sealed":"AT0Krq6+mExvrkwTYjlnGcRxnVnmk8bQDb56yyYdvKSFb6eGN348717a6yZurhZYOjU3WNAhxzXCp6G2mzbSse+nvc1U9gnG7c5vV87Sw3nIOPOC4D1RTI1dWRtgiWiuno7cyWu1NJ+hBlxVQk673cp8kQYkmlz+oziTNtL7DVxQwO+puiw="},"reason":"$sealed:AT0Krq6+mExvrkwTYjlnGcSCcg+ueXlJWIURXYXYzONl/MKMu3iD69mvgbg0KqC6zTAYl+JCBuhH"}
23	9	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	k\\274dx\\030\\364\\242vPZ\\035\\237e\\272XS/_\\361 \\206\\2501\\364\\\\\\276\\220\\262\\267\\313\\222\\335	{"v":1,"org":"acme","index":23,"prev":"6645036db6f22d69f554fe5bc211ecb573f02989368a563cad9ace35e291bbdf","id":"dec033d6-f3ad-43cd-ae94-431d3459200f","at":"2027-01-02T17:10:30.436700Z","run":"_org","seq":9,"runPrev":"6645036db6f22d69f554fe5bc211ecb573f02989368a563cad9ace35e291bbdf","epoch":1,"actor":"key-5b19c03cef80459683e6ded644d87b8a","kind":"BreakGlass","selection":{"$sealed":"AT0Krq6+mExvrkwTYjlnGcR3DeYnzJfyKeSGaJehe0E/bSXE6aJnhcQ90jMea8Fug3mVToVh5FF5AJWbM/NDXJ+Tf6nvE9tm2cc0tjmnC7r1FwIhC0bvUYvJoYolYOne4bT/b99nu5S3oZs+DHpNGaF3rZS8vWMwMgMwZnvWKCiilDiGxOk="},"reason":"$sealed:AT0Krq6+mExvrkwTYjlnGcS8/CSay41Z16M7vGWN8kcqXzJyKnlY8DAMJjK3FaNc+3aDHvuprnH/"}
24	10	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\026\\313C\\245-\\303\\265N\\267,^\\3663\\315\\001{\\227\\003\\022kP\\237\\344\\354C\\002{+\\262\\326)\\245	{"v":1,"org":"acme","index":24,"prev":"6bbc647818f4a276505a1d9f65ba58532f5ff12086a831f45cbe90b2b7cb92dd","id":"c2864576-3167-4260-a600-c251a248aea1","at":"2027-01-02T17:10:30.447104Z","run":"_org","seq":10,"runPrev":"6bbc647818f4a276505a1d9f65ba58532f5ff12086a831f45cbe90b2b7cb92dd","epoch":1,"actor":"key-5b19c03cef80459683e6ded644d87b8a","kind":"BreakGlass","selection":{"$sealed":"AT0Krq6+mExvrkwTYjlnGcTh7LSaDwhH+zfxoBVQV8DY+bY1Qzmlail175X79S5tSCXfUF0fomS1y5vHcBJyRDdH5A1yA0CDo0uGMX5hHJ0v/k3lCs7iiF280xVkT1OJRbXLb6IO7wmGXIYerKBoNQO3FwbZjF3wDVnF6hAhY/6K88UDgHw="},"reason":"$sealed:AT0Krq6+mExvrkwTYjlnGcQwLbrg8yZXPRe0+JWniBp9Iteelig4OQX0KHAqqw9yv/edzHFSY6rj"}
25	11	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\234\\007\\371[\\305\\310\\022\\324\\342\\027\\014\\275\\215Ok\\330\\203\\272\\212-j\\011\\305\\247S\\234\\210\\233\\327\\036Iu	{"v":1,"org":"acme","index":25,"prev":"16cb43a52dc3b54eb72c5ef633cd017b9703126b509fe4ec43027b2bb2d629a5","id":"39083a05-abb9-4662-914c-f6cacf28a20b","at":"2027-01-02T17:10:30.464676Z","run":"_org","seq":11,"runPrev":"16cb43a52dc3b54eb72c5ef633cd017b9703126b509fe4ec43027b2bb2d629a5","epoch":1,"actor":"key-5b19c03cef80459683e6ded644d87b8a","kind":"BreakGlass","selection":{"$sealed":"AT0Krq6+mExvrkwTYjlnGcRKShs/TjirJhDOxLJbrCg44+2mOzWTE9LeeWX4/JNoZbvYrLd6yIvqerUo6Fh994+KUQOAkEDbVZkTfQ9er1ZS5lXVKRmfMJvoxevAfsCHbEzk71FJ"},"reason":"$sealed:AT0Krq6+mExvrkwTYjlnGcQ3+03+GDc3mzc2KriljT6fgr063xfIqQmFyQPwAMH4+ZwSpMEpQgz/"}
26	12	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	-\\210=\\015d]\\212{\\303\\025<\\322\\252Y.\\256\\277\\210\\364T\\035\\312u\\250\\252\\265=\\366i\\324\\236\\003	{"v":1,"org":"acme","index":26,"prev":"9c07f95bc5c812d4e2170cbd8d4f6bd883ba8a2d6a09c5a7539c889bd71e4975","id":"e016da7a-c945-4d5e-b13a-6a2aa618bf59","at":"2027-01-02T17:10:30.474316Z","run":"_org","seq":12,"runPrev":"9c07f95bc5c812d4e2170cbd8d4f6bd883ba8a2d6a09c5a7539c889bd71e4975","epoch":1,"actor":"key-5b19c03cef80459683e6ded644d87b8a","kind":"BreakGlass","selection":{"$sealed":"AT0Krq6+mExvrkwTYjlnGcRLkucfCPCrIYvp5vvDUSj3IRca9EB7JHgKCi+ce5kpHOLsPCn9Hy0wKmG6UEK5it2erJlMStqYEAMrwsNCWQwKDE17eOS/uBDFUwuY3RQBzDbWUyWS"},"reason":"$sealed:AT0Krq6+mExvrkwTYjlnGcSSQNy4Hly0t3JHxhIKUymRHB4hS9Zqab95Kr454EGuhEvFC2lfFjO5"}
\.


--
-- Data for Name: orgs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.orgs (org, stamp, size, head, at, version) FROM stdin;
acme	65c3a869-a7e9-40a3-ac54-d1e145fda094	27	-\\210=\\015d]\\212{\\303\\025<\\322\\252Y.\\256\\277\\210\\364T\\035\\312u\\250\\252\\265=\\366i\\324\\236\\003	2027-01-02 17:10:30.474316+00	4
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (org, run, "position", created_at, subject, case_name, agent, epoch, budget, state, outcome) FROM stdin;
acme	_org	0	2027-01-02 17:10:28.730143+00	\N	\N	\N	1	\N	open	\N
acme	done	2	2027-01-02 17:10:28.981985+00	ba5acfd0-2050-4808-a867-3e2bb5e51e92	ticket-9	\N	1	\N	sealed	refunded
acme	01a2d761-9fe3-7362-a285-cd4f8418c562	12	2027-01-02 17:10:29.105747+00	ba5acfd0-2050-4808-a867-3e2bb5e51e92	\N	\N	1	\N	open	\N
acme	01a2d761-9ffd-75a1-9570-fd3954e301f7	14	2027-01-02 17:10:29.12941+00	ddaa6d08-81e4-4cb1-9165-101a030140f3	\N	\N	1	\N	open	\N
acme	01a2d761-a489-7047-b768-c9978c8feacc	21	2027-01-02 17:10:30.295201+00	ba5acfd0-2050-4808-a867-3e2bb5e51e92	\N	\N	1	\N	open	\N
\.


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tombstones (org, id, erasure) FROM stdin;
acme	ddaa6d08-81e4-4cb1-9165-101a030140f3	01a2d761-a025-7214-a8e3-080021269342
acme	3a114f04-6fac-4d36-931b-2084e238079d	01a2d761-a025-7214-a8e3-080021269342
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

