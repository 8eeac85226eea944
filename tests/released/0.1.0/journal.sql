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
        WHERE org = o AND stamp = old_stamp RETURNING size - added INTO first;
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
1	journal	2027-01-02 15:00:51.825339+00	t	\\321\\275\\253\\342\\034\\337l\\013{v3.pK\\343\\306\\223\\337\\032\\177\\347w\\252\\272\\364\\334\\017~\\014\\353U\\215\\254Q\\337\\372FX\\226\\021\\012\\035\\237\\3613w$)	12713332
2	ledger	2027-01-02 15:00:51.825339+00	t	G.\\200\\346Uo\\222\\377sB~\\204\\034)\\023\\011d\\367@\\256\\342>D\\011\\020J\\303\\301\\373\\177\\230\\230\\301\\340\\337o\\210\\010\\303\\245N\\2702?\\2674\\255\\352	1818222
3	lookup	2027-01-02 15:00:51.825339+00	t	>'H\\012t\\313\\314\\001\\352\\353\\006\\2226\\246\\350@\\310\\261\\210\\300\\213P\\324A\\263\\355r\\3120.\\222\\002\\232\\005\\271\\23437\\\\\\355\\032\\0000\\227(\\260\\270\\250	977989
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
acme	\\005\\334\\275\\373+\\206\\226".Rc\\235\\355\\224u\\310\\317\\302\\255n\\336\\207ED\\004\\212\\232\\373\\225\\312\\3005	2999-01-01 00:00:00+00	AaFpyHgBKkYflVY76Kw0vp+P3hJeGtHvF9tgCaRtoyIer/IZwaXMUuqIYKG54yDiGXitBJbFD3Jpu1W01vxkGf6ysSoID+0epf+W3LAEXrPFdn1yjX/jftw/U50SEw54QE8+TZJ357xDq6nouWnpEk7q0H2YnzBjXwXWiTYzciDar1u7hISnV8QkdY85+624GxhVzxDD4emMGa4Ecx60p/IwAhmEluxqkP6RJO4Bi0h+arNwkp+sD7syok/qhZQIKY+vEnPmpWyKKAoLOXQvt2zhQeCWffioE5N0pK961ZssK7sMySKtP8OMW3C/5ru4l+L+Wu5bI7xTQNQM9D45tWsyfHGDb1zZNxg0/rSL
\.


--
-- Data for Name: calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.calls (org, id, run, case_name, subject, key, agent, step, phase, tool, effect, definition, fingerprint, twin, idempotency, token_hash, token, approvers, quorum, status, votes, attempt, reported, doubted, uncollected, deadline, started_at) FROM stdin;
acme	01a2d6ea-f482-773c-b45c-734ef2c9fcc2	done	ticket-9	3e2b86e7-361e-4530-9ed8-a0f2c0303471	c16a3690-ea47-4191-a302-b4dba8d2e88f	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	e56768a99b6f23508100ee2d1c4d0a302ac9773e44e0406589f497ae4a23b2e7	f20bc4b2c48a52805ea22da33cde70efeae5dcfc01de6aa476b718e4e2ff0c87	\N	3b91df6a27de235d5672a0db5b8096536a0d6377da204514e7febc2c28dd8a61	AcFqNpDqR0GRowK026jS6I9VKviq/OGy4emQ3X51iPxZVQ7AZCYQXwVFN0sfmzjOfh2ZxAsH9oj1p+t9H0bkEy8II0wMDnrTw37MAIrSyt6X	either	1	succeeded	[{"key": "01a2d6ea-f468-70d3-85be-3ebbe4328f2e", "voter": null, "capacity": "operator"}]	1	1	f	f	2027-01-02 15:01:31.981053+00	2027-01-02 15:00:51.981053+00
acme	01a2d6ea-f8d8-7394-9a5d-55a7f918af9e	01a2d6ea-f8d8-7394-9a5d-55a7f918af9e	\N	3e2b86e7-361e-4530-9ed8-a0f2c0303471	a169c878-012a-461f-9556-3be8ac34be9f	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	5a6e8ad5394488a78b8f8764ecc3fcd7cd77bee504b1b1090b41ced5c22d05a8	990b990db9d604bd9a3f4be7d5ab651c365f6bdf425c78283ac14eeb87d71d36	\N	348a00be20ce7bff0df744485abe6d8807d7a1695d8dfbec328c8fc0f182e095	AaFpyHgBKkYflVY76Kw0vp8TZOFzh33bpMdPJR/RHpI8ODmOddO98e+nBNV6F7Vjf0tWC8WVNs9vymx15X3z2g6IRCCU0JhLiNq9vNQ2Ewso	either	1	pending	[]	0	0	f	f	2999-01-01 00:00:00+00	\N
\.


--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.credentials (org, id, hash, name, roles, subject, agent, created_at) FROM stdin;
acme	01a2d6ea-f423-721c-90e9-cab5f5e5592e	0c45c527309ed46524e8f7ad8cc720431698fc4d505df7052e9373c521d38708	first	{admin}	\N	\N	2027-01-02 15:00:51.880542+00
acme	01a2d6ea-f468-70d3-85be-3ebbe4328f2e	e4a5b21dc29125961f153c862de478e190b3b3db03976ff651777bc697eaa921	key-0dba7e74c55642f284e0766861fb8627	{editor,orchestrator,operator,auditor,admin}	\N	\N	2027-01-02 15:00:51.949759+00
\.


--
-- Data for Name: erasures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasures (org, id, keys_destroyed, calls_cancelled, actor, closing) FROM stdin;
acme	01a2d6ea-f4a4-7238-9302-51516490144e	2	0	01a2d6ea-f468-70d3-85be-3ebbe4328f2e	\N
\.


--
-- Data for Name: halts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.halts (org, tool, since) FROM stdin;
acme	close_shop	2027-01-02 15:00:52.81324+00
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.holds (org, id, target, reason, created_at) FROM stdin;
acme	01a2d6ea-f6bd-74b5-bd2c-49bff5e0441c	{"subject": "3e2b86e7-361e-4530-9ed8-a0f2c0303471"}	AVHRQZWyu0x/sHGwDDNBLKG4Ets86eKyEn11d2uTkXOmVPv2PPSqr/y2pY5wzqfItvitat3jQEFzjdfR2eug	2027-01-02 15:00:52.541784+00
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.journal (index, seq, call, subject, key, calls, attempt, org, run, case_name, kind, event, hash, record) FROM stdin;
0	1	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	\\254\\251Qf\\205\\304\\231u\\257\\345s\\331/\\267G!\\343\\306e\\211\\322{G\\312F~\\351\\374Dcn\\321	{"v":1,"org":"acme","index":0,"id":"ef937741-c96f-4694-96cd-04e13dae86c5","at":"2027-01-02T15:00:51.880542Z","run":"_org","seq":1,"epoch":1,"actor":"system","kind":"KeyCreated","key":"01a2d6ea-f423-721c-90e9-cab5f5e5592e","roles":["admin"]}
1	2	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	\\366\\234\\030\\334\\224\\307\\2718\\007I\\036\\0073O\\377\\177^\\013_\\234?cW\\304$X#\\325\\216^ny	{"v":1,"org":"acme","index":1,"prev":"aca9516685c49975afe573d92fb74721e3c66589d27b47ca467ee9fc44636ed1","id":"a8cb6337-a243-4a9e-a1c2-bf6854caf86a","at":"2027-01-02T15:00:51.949759Z","run":"_org","seq":2,"runPrev":"aca9516685c49975afe573d92fb74721e3c66589d27b47ca467ee9fc44636ed1","epoch":1,"actor":"01a2d6ea-f423-721c-90e9-cab5f5e5592e","kind":"KeyCreated","key":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","roles":["editor","orchestrator","operator","auditor","admin"]}
2	1	\N	3e2b86e7-361e-4530-9ed8-a0f2c0303471	c16a3690-ea47-4191-a302-b4dba8d2e88f	0	\N	acme	done	ticket-9	RunAdmitted	\N	\\001\\200{\\034\\237\\021\\312\\211\\005\\350\\217\\231o\\006\\247\\365UY\\351#\\012\\314\\347x\\033\\011\\370o\\000\\327\\221\\377	{"v":1,"org":"acme","index":2,"prev":"f69c18dc94c7b93807491e07334fff7f5e0b5f9c3f6357c4245823d58e5e6e79","id":"c9c9b886-53b1-4484-8294-5a146288578d","at":"2027-01-02T15:00:51.963068Z","run":"done","seq":1,"case":"ticket-9","epoch":1,"actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"RunAdmitted","input":{"$sealed":"AcFqNpDqR0GRowK026jS6I8HYcAwVLqd8klqEVdCPUIxXQ8Z4t+6TvDFh6bVTYtqvh8WmhxLUmR9RA=="}}
3	2	\N	3e2b86e7-361e-4530-9ed8-a0f2c0303471	c16a3690-ea47-4191-a302-b4dba8d2e88f	0	\N	acme	done	ticket-9	IdentityBound	\N	\\263\\200\\270\\017\\017\\020q\\244\\302\\024\\256)O\\027hfn\\336\\360U?^\\355\\244\\277\\240{\\345\\032= #	{"v":1,"org":"acme","index":3,"prev":"01807b1c9f11ca8905e88f996f06a7f55559e9230acce7781b09f86f00d791ff","id":"7e8ff3e6-0c51-404d-88e7-61c28e9ea37f","at":"2027-01-02T15:00:51.963068Z","run":"done","seq":2,"runPrev":"01807b1c9f11ca8905e88f996f06a7f55559e9230acce7781b09f86f00d791ff","case":"ticket-9","epoch":1,"actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"IdentityBound","user":"$sealed:AcFqNpDqR0GRowK026jS6I9nyXAjPA6pjSx+UVJxEYe0QLPH50VYGVJkhkzWocJ0Pt9qAP3s"}
4	3	\N	3e2b86e7-361e-4530-9ed8-a0f2c0303471	c16a3690-ea47-4191-a302-b4dba8d2e88f	0	\N	acme	done	ticket-9	CaseBound	\N	w\\005\\355rH\\327\\020\\035@\\225\\005\\304\\304\\034&N\\346\\210\\257\\025\\320\\370\\263\\203\\354\\204\\371C\\213\\323\\212\\344	{"v":1,"org":"acme","index":4,"prev":"b380b80f0f1071a4c214ae294f1768666edef0553f5eeda4bfa07be51a3d2023","id":"2fc22874-1a88-46b7-9f50-9ad2180ed5b4","at":"2027-01-02T15:00:51.963068Z","run":"done","seq":3,"runPrev":"b380b80f0f1071a4c214ae294f1768666edef0553f5eeda4bfa07be51a3d2023","case":"ticket-9","epoch":1,"actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"CaseBound"}
5	4	01a2d6ea-f47e-747b-a1f9-1bbd01b5f05e	3e2b86e7-361e-4530-9ed8-a0f2c0303471	c16a3690-ea47-4191-a302-b4dba8d2e88f	1	\N	acme	done	ticket-9	EffectStarted	\N	\\221D\\034\\330'\\366\\246\\356\\340\\373d\\247\\217\\332\\205\\335\\310\\342\\370\\2161\\013~h\\211\\213QT\\222;\\345\\216	{"v":1,"org":"acme","index":5,"prev":"7705ed7248d7101d409505c4c41c264ee688af15d0f8b383ec84f9438bd38ae4","id":"1e0468e1-cbe7-416e-b24a-a516a43273b1","at":"2027-01-02T15:00:51.968176Z","run":"done","seq":4,"runPrev":"7705ed7248d7101d409505c4c41c264ee688af15d0f8b383ec84f9438bd38ae4","case":"ticket-9","epoch":1,"effectKey":"01a2d6ea-f47e-747b-a1f9-1bbd01b5f05e","actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"AcFqNpDqR0GRowK026jS6I/lG28Yihp+1bCsTPQx+YZ5CE+89lkgGed80UbHQ3soZMX/BVW2dGaovhcxIaA="}}
6	5	01a2d6ea-f47e-747b-a1f9-1bbd01b5f05e	3e2b86e7-361e-4530-9ed8-a0f2c0303471	c16a3690-ea47-4191-a302-b4dba8d2e88f	1	\N	acme	done	ticket-9	EffectDone	\N	s\\337\\371\\247\\354\\\\\\014]\\312\\336\\350\\373l\\207g\\027(\\177\\222\\331\\365\\265\\257U\\315@\\024\\252\\213\\276\\026]	{"v":1,"org":"acme","index":6,"prev":"91441cd827f6a6eee0fb64a78fda85ddc8e2f88e310b7e68898b5154923be58e","id":"e1b279b5-1f1c-4083-b74c-6ccf6ce5a823","at":"2027-01-02T15:00:51.968176Z","run":"done","seq":5,"runPrev":"91441cd827f6a6eee0fb64a78fda85ddc8e2f88e310b7e68898b5154923be58e","case":"ticket-9","epoch":1,"effectKey":"01a2d6ea-f47e-747b-a1f9-1bbd01b5f05e","actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"EffectDone","attempt":1,"output":{"$sealed":"AcFqNpDqR0GRowK026jS6I+Fk1OnG0NJ7U8tUhdAi2DE3QH4qEg6p8ItWbBZFDc6dEQsYMRvJ+3srphp3/qb8pUjcNN5WukLJIP6CaZc7jylqEoo"}}
7	6	01a2d6ea-f482-773c-b45c-734ef2c9fcc2	3e2b86e7-361e-4530-9ed8-a0f2c0303471	c16a3690-ea47-4191-a302-b4dba8d2e88f	2	\N	acme	done	ticket-9	ConfirmationIssued	pending	Pc\\231\\21104\\177Zd\\026\\366\\332\\200\\224\\254E\\037\\236"i\\013\\373\\2165^-\\326\\266\\010\\013\\251\\002	{"v":1,"org":"acme","index":7,"prev":"73dff9a7ec5c0c5dcadee8fb6c876717287f92d9f5b5af55cd4014aa8bbe165d","id":"2e0d9361-3587-4362-853e-426fabc30cdb","at":"2027-01-02T15:00:51.971593Z","run":"done","seq":6,"runPrev":"73dff9a7ec5c0c5dcadee8fb6c876717287f92d9f5b5af55cd4014aa8bbe165d","case":"ticket-9","epoch":1,"effectKey":"01a2d6ea-f482-773c-b45c-734ef2c9fcc2","actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-01T15:00:51.971593Z","repeat":false,"args":{"$sealed":"AcFqNpDqR0GRowK026jS6I+PnDUXmrhmOvitSDINeeDN1nGrIDXHcC0/W+S6z7Y9NfVngvLaM6tQBzaWlMVCn6SgQjLJ4yqD89s="},"preview":{"$sealed":"AcFqNpDqR0GRowK026jS6I86K8KUcZqdjpL+FtTewcQQfdMOcsMgKKT9ERKWVwTvOx5fjNnt4qWaUOTqOSFDC2wKL8ra5/0X5USFzjkF6noaRiqiXpNo/Zu4RonKyl7Sz3WubLEIzdJb9kJGviFji/vn2n98AHL0z1d+mw40yYVFTJasK5bBDO5srU3+io5IZlWjtnVg8fDwUXgUKbmJTT8thiXKasS/vMVHGS/nYrV4UgQl87qkEbQTDgZe"}}
8	7	01a2d6ea-f482-773c-b45c-734ef2c9fcc2	3e2b86e7-361e-4530-9ed8-a0f2c0303471	c16a3690-ea47-4191-a302-b4dba8d2e88f	2	\N	acme	done	ticket-9	ConfirmationApproved	\N	\\312\\213\\000\\350\\226\\253)\\342'y\\254m\\364\\302\\330Xk\\354\\340h\\227J\\223\\357\\2749\\235\\351\\001\\272NU	{"v":1,"org":"acme","index":8,"prev":"5063998930347f5a6416f6da8094ac451f9e22690bfb8e355e2dd6b6080ba902","id":"02dac75b-e859-4d41-ba21-4153ced8e763","at":"2027-01-02T15:00:51.981053Z","run":"done","seq":7,"runPrev":"5063998930347f5a6416f6da8094ac451f9e22690bfb8e355e2dd6b6080ba902","case":"ticket-9","epoch":1,"effectKey":"01a2d6ea-f482-773c-b45c-734ef2c9fcc2","actor":"key-0dba7e74c55642f284e0766861fb8627","kind":"ConfirmationApproved","approvers":"either","quorum":1,"capacity":"operator","key":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e"}
9	8	01a2d6ea-f482-773c-b45c-734ef2c9fcc2	3e2b86e7-361e-4530-9ed8-a0f2c0303471	c16a3690-ea47-4191-a302-b4dba8d2e88f	2	1	acme	done	ticket-9	EffectStarted	running	\\021iH`\\023\\327\\323\\013Aj\\014\\215\\335\\372\\247\\373\\311\\323Cy\\257:\\327\\316\\177sk\\352\\300aQp	{"v":1,"org":"acme","index":9,"prev":"ca8b00e896ab29e22779ac6df4c2d8586bece068974a93efbc399de901ba4e55","id":"03d1bce3-7a38-4ce9-b852-8c1aee31b6c7","at":"2027-01-02T15:00:51.981053Z","run":"done","seq":8,"runPrev":"ca8b00e896ab29e22779ac6df4c2d8586bece068974a93efbc399de901ba4e55","case":"ticket-9","epoch":1,"effectKey":"01a2d6ea-f482-773c-b45c-734ef2c9fcc2","actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"EffectStarted","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","attempt":1,"args":{"$sealed":"AcFqNpDqR0GRowK026jS6I/8DUrv7m66paAnu9xJxg/Fi9j/mxSov5At/MGvjZVgFsLsozbgOwAw44oWVUcCGdEHnPqOxMhfrBc="}}
10	9	01a2d6ea-f482-773c-b45c-734ef2c9fcc2	3e2b86e7-361e-4530-9ed8-a0f2c0303471	c16a3690-ea47-4191-a302-b4dba8d2e88f	2	\N	acme	done	ticket-9	EffectDone	succeeded	@\\247\\266a\\027\\031\\311\\254\\243z\\222Z\\234\\345AL\\032\\000\\204\\202\\0369\\233\\004\\214I\\243WK\\313\\276E	{"v":1,"org":"acme","index":10,"prev":"1169486013d7d30b416a0c8dddfaa7fbc9d34379af3ad7ce7f736beac0615170","id":"88803bbd-b56f-4ff0-969c-3e649853d5ab","at":"2027-01-02T15:00:51.984540Z","run":"done","seq":9,"runPrev":"1169486013d7d30b416a0c8dddfaa7fbc9d34379af3ad7ce7f736beac0615170","case":"ticket-9","epoch":1,"effectKey":"01a2d6ea-f482-773c-b45c-734ef2c9fcc2","actor":"system","kind":"EffectDone","attempt":1,"output":{"$sealed":"AcFqNpDqR0GRowK026jS6I/Xff1ztnVq4az6zzIigoArof9rm8wAcJkoHkBdVaT2Nc+N3s/w4xaeboNN"}}
11	10	\N	\N	\N	2	\N	acme	done	ticket-9	RunSealed	\N	\\031\\301#K\\367@\\347O#&\\001F\\275\\2439.AQ\\332\\374\\207\\377\\3122Q\\255\\366\\261f\\213\\311\\214	{"v":1,"org":"acme","index":11,"prev":"40a7b6611719c9aca37a925a9ce5414c1a0084821e399b048c49a3574bcbbe45","id":"aebd9923-98c5-4e4e-adf3-69f5ff7081b0","at":"2027-01-02T15:00:51.987067Z","run":"done","seq":10,"runPrev":"40a7b6611719c9aca37a925a9ce5414c1a0084821e399b048c49a3574bcbbe45","case":"ticket-9","epoch":1,"actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"RunSealed","outcome":"refunded"}
12	1	01a2d6ea-f495-7231-8ea8-55a95f8f8805	3e2b86e7-361e-4530-9ed8-a0f2c0303471	a169c878-012a-461f-9556-3be8ac34be9f	1	\N	acme	01a2d6ea-f495-7231-8ea8-55a95f8f8805	\N	EffectStarted	\N	9r\\252\\201L\\336\\3761\\227\\370\\020d~!T\\266\\327W\\013\\265M\\027c\\267E\\214\\363\\356E\\376\\312\\026	{"v":1,"org":"acme","index":12,"prev":"19c1234bf740e74f23260146bda3392e4151dafc87ffca3251adf6b1668bc98c","id":"b252b49b-8d99-47f9-bc90-1d86756a76fe","at":"2027-01-02T15:00:51.993132Z","run":"01a2d6ea-f495-7231-8ea8-55a95f8f8805","seq":1,"epoch":1,"effectKey":"01a2d6ea-f495-7231-8ea8-55a95f8f8805","actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"EffectStarted","tool":"list_orders","effect":"read","definition":"6100d0edbfef3f5b26c968d20d949999255061b5a3b287232fc98757f10983df","attempt":1,"args":{"$sealed":"AaFpyHgBKkYflVY76Kw0vp9IcHl/ViTNPEVP7GOWKDP3kBvrRVH+ZuR6QYEfBG74x3t5"}}
13	2	01a2d6ea-f495-7231-8ea8-55a95f8f8805	3e2b86e7-361e-4530-9ed8-a0f2c0303471	a169c878-012a-461f-9556-3be8ac34be9f	1	\N	acme	01a2d6ea-f495-7231-8ea8-55a95f8f8805	\N	EffectDone	\N	\\373\\312U\\330\\347\\375\\3737\\263\\360\\316\\0259x\\221BL(I\\331td\\313\\312g\\312\\205\\230'\\247#\\322	{"v":1,"org":"acme","index":13,"prev":"3972aa814cdefe3197f810647e2154b6d7570bb54d1763b7458cf3ee45feca16","id":"186c2ca5-9505-439b-a706-ae23b280a1f7","at":"2027-01-02T15:00:51.993132Z","run":"01a2d6ea-f495-7231-8ea8-55a95f8f8805","seq":2,"runPrev":"3972aa814cdefe3197f810647e2154b6d7570bb54d1763b7458cf3ee45feca16","epoch":1,"effectKey":"01a2d6ea-f495-7231-8ea8-55a95f8f8805","actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"EffectDone","attempt":1,"withheld":"05dcbdfb2b8696222e52639ded9475c8cfc2ad6ede874544048a9afb95cac035","output":{"$sealed":"AaFpyHgBKkYflVY76Kw0vp9W+v6SqHBkNv9KdO3qM3Mvg67xWuTycjFpr8jkit8HgOpCH+q+3QG07ymwd/J1IYj95IXEPRo+9eJ7WDuBJBI+phJmTWMhR5RXE1p1iSSZUvGKQKgyfTx1DT8IZB9tmkq9dig91McpFWPZysmsAMwQbGsq64LWOLQgPVDGDIilND8DCxVGN+rCEs/RD7X9xawyi/eSFe78XqSklicw3yViW9fAWb6Kqw+cWyGp7ktc"}}
14	1	01a2d6ea-f49b-757e-ab13-39cb7930c17f	05edb864-b13c-42c3-972a-7e9c16bdd1c2	c2c2c151-515d-415b-8ba6-4082fc739ae6	1	\N	acme	01a2d6ea-f49b-757e-ab13-39cb7930c17f	\N	EffectStarted	\N	\\204\\234e\\321\\215\\221\\0207\\021\\342\\347wN\\375=yJ\\273&\\201N\\266\\257\\257}\\246\\374\\331\\016%uI	{"v":1,"org":"acme","index":14,"prev":"fbca55d8e7fdfb37b3f0ce15397891424c2849d97464cbca67ca859827a723d2","id":"810767bf-7760-431e-a184-4dc2226f1269","at":"2027-01-02T15:00:52.001106Z","run":"01a2d6ea-f49b-757e-ab13-39cb7930c17f","seq":1,"epoch":1,"effectKey":"01a2d6ea-f49b-757e-ab13-39cb7930c17f","actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"AcLCwVFRXUFbi6ZAgvxzmuZKfVWi7kpemdJJNNogCXzW952JbmNjYeX/W5kKscFBNyV0LGIOxLMqxUJ0gWw="}}
15	2	01a2d6ea-f49b-757e-ab13-39cb7930c17f	05edb864-b13c-42c3-972a-7e9c16bdd1c2	c2c2c151-515d-415b-8ba6-4082fc739ae6	1	\N	acme	01a2d6ea-f49b-757e-ab13-39cb7930c17f	\N	EffectDone	\N	\\236\\215H\\032\\314\\205\\235\\251\\310\\371\\332\\302\\231^\\023\\322/pR\\376\\375J\\340\\002\\262b<\\273-Iy\\204	{"v":1,"org":"acme","index":15,"prev":"849c65d18d91103711e2e7774efd3d794abb26814eb6afaf7da6fcd90e257549","id":"daff357a-c9c3-45d5-8984-df507435ddb7","at":"2027-01-02T15:00:52.001106Z","run":"01a2d6ea-f49b-757e-ab13-39cb7930c17f","seq":2,"runPrev":"849c65d18d91103711e2e7774efd3d794abb26814eb6afaf7da6fcd90e257549","epoch":1,"effectKey":"01a2d6ea-f49b-757e-ab13-39cb7930c17f","actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"EffectDone","attempt":1,"output":{"$sealed":"AcLCwVFRXUFbi6ZAgvxzmuYTNzazAxFBO2wa7yD6VpfGYwGGm+yrOTYQ6Cl6ZDLU3eJnDn8c+6wbioGAOjQhXOcOc78Hc2iQn+3wlqsJODZIOjA2"}}
16	3	\N	\N	\N	0	\N	acme	_org	\N	ErasureRequested	\N	\\237\\274\\327<i\\324\\247\\254nb\\272\\254-\\247\\210\\001sh\\253@\\347\\2416\\230{\\340\\222\\234\\354u\\307M	{"v":1,"org":"acme","index":16,"prev":"9e8d481acc859da9c8f9dac2995e13d22f7052fefd4ae002b2623cbb2d497984","id":"fa4afdec-b919-4eca-9039-8987c82f0151","at":"2027-01-02T15:00:52.005416Z","run":"_org","seq":3,"runPrev":"f69c18dc94c7b93807491e07334fff7f5e0b5f9c3f6357c4245823d58e5e6e79","epoch":1,"actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"ErasureRequested","erasure":"01a2d6ea-f4a4-7238-9302-51516490144e","target":{"subject":"05edb864-b13c-42c3-972a-7e9c16bdd1c2"}}
17	4	\N	\N	\N	0	\N	acme	_org	\N	Erased	\N	\\227\\232L\\352\\301\\225\\362\\255\\256vJ\\033\\215\\361\\020dE\\2449lWc\\304\\231\\025v\\241}\\241'\\301(	{"v":1,"org":"acme","index":17,"prev":"9fbcd73c69d4a7ac6e62baac2da788017368ab40e7a136987be0929cec75c74d","id":"32b9873e-1cad-4f06-9cbe-3b2905dfc830","at":"2027-01-02T15:00:52.272727Z","run":"_org","seq":4,"runPrev":"9fbcd73c69d4a7ac6e62baac2da788017368ab40e7a136987be0929cec75c74d","epoch":1,"actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"Erased","erasure":"01a2d6ea-f4a4-7238-9302-51516490144e","keysDestroyed":2,"reason":"$sealed:AVHRQZWyu0x/sHGwDDNBLKHSoLiP86moe7NwI7CfGL9xYJ2HIjfg+8m1aJsnLetkSL8UJnAhC540zw=="}
18	5	\N	\N	\N	0	\N	acme	_org	\N	HoldPlaced	\N	\\251\\237t\\206M\\351D\\005'MX\\242n\\3005\\263\\317\\241\\2741\\260l\\363S3\\024=v\\276\\215\\247\\375	{"v":1,"org":"acme","index":18,"prev":"979a4ceac195f2adae764a1b8df1106445a4396c5763c4991576a17da127c128","id":"84d11d85-2e26-4861-8f5e-d410eed600a3","at":"2027-01-02T15:00:52.541784Z","run":"_org","seq":5,"runPrev":"979a4ceac195f2adae764a1b8df1106445a4396c5763c4991576a17da127c128","epoch":1,"actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"HoldPlaced","hold":"01a2d6ea-f6bd-74b5-bd2c-49bff5e0441c","target":{"subject":"3e2b86e7-361e-4530-9ed8-a0f2c0303471"},"reason":"$sealed:AVHRQZWyu0x/sHGwDDNBLKGgQy5qSFRs8yZfs5a10d4YsEe7bvHPugOJnb8q6WOezzTRAifkhnf6pu9aRO4s"}
19	6	\N	\N	\N	0	\N	acme	_org	\N	AgentPublished	\N	\\234\\335\\030\\303h\\270y\\024\\365\\245\\250]\\256\\031\\300\\330\\032r&\\351\\363\\376|\\321\\203\\332\\277:\\253\\21043	{"v":1,"org":"acme","index":19,"prev":"a99f74864de94405274d58a26ec035b3cfa1bc31b06cf35333143d76be8da7fd","id":"4faa1354-e62b-4b90-95e7-41a754401e8c","at":"2027-01-02T15:00:52.544430Z","run":"_org","seq":6,"runPrev":"a99f74864de94405274d58a26ec035b3cfa1bc31b06cf35333143d76be8da7fd","epoch":1,"actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"AgentPublished","agent":"support","tools":["get_order","refund_order"]}
20	7	\N	\N	\N	0	\N	acme	_org	\N	HaltSet	\N	\\212+@\\214\\024\\307(s\\203\\374\\271\\\\\\241\\222x\\231\\276V6I\\010\\011l\\207\\032\\233\\333\\244c=\\365\\223	{"v":1,"org":"acme","index":20,"prev":"9cdd18c368b87914f5a5a85dae19c0d81a7226e9f3fe7cd183dabf3aab883433","id":"ea545182-84d4-4a88-a5c7-b4857ea9e6d2","at":"2027-01-02T15:00:52.813240Z","run":"_org","seq":7,"runPrev":"9cdd18c368b87914f5a5a85dae19c0d81a7226e9f3fe7cd183dabf3aab883433","epoch":1,"actor":"key-0dba7e74c55642f284e0766861fb8627","kind":"HaltSet","tool":"close_shop","reason":"$sealed:AVHRQZWyu0x/sHGwDDNBLKGrXFhrgA1sZyr5zEw/qVwfin3VV8Ge2IE+SyF+RJ4B90k7fgL/5hupIwI="}
21	1	01a2d6ea-f8d8-7394-9a5d-55a7f918af9e	3e2b86e7-361e-4530-9ed8-a0f2c0303471	a169c878-012a-461f-9556-3be8ac34be9f	1	\N	acme	01a2d6ea-f8d8-7394-9a5d-55a7f918af9e	\N	ConfirmationIssued	pending	\\177\\352fox\\365\\001ea{\\305`\\260\\253\\303Gh\\012\\201\\373=,U\\256D\\023_\\306J\\356\\013\\342	{"v":1,"org":"acme","index":21,"prev":"8a2b408c14c7287383fcb95ca1927899be56364908096c871a9bdba4633df593","id":"59f3725b-ba6b-41d1-9c9d-47ae9562c322","at":"2027-01-02T15:00:53.083669Z","run":"01a2d6ea-f8d8-7394-9a5d-55a7f918af9e","seq":1,"epoch":1,"effectKey":"01a2d6ea-f8d8-7394-9a5d-55a7f918af9e","actor":"01a2d6ea-f468-70d3-85be-3ebbe4328f2e","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-01T15:00:53.083669Z","repeat":false,"args":{"$sealed":"AaFpyHgBKkYflVY76Kw0vp/O+8Z2A7QYduZM6SurjHsmR3cvm1o5dQQMUJCWUmTrvSojMMZKcaMWZQ+GRMLkU9UABfrNJZsVrF0="},"preview":{"$sealed":"AaFpyHgBKkYflVY76Kw0vp8UL2Wm7JEKA6xDXCV0JaXOQ/2zERoW05Bv3EgtM0Cd0f9v6BPQGeaIgxEfH/5RGELp+J9YGERydBjeS5oTe3Kiv08x8OCtzyc7YprZFsNid2C3ysoOcv6eRBPgByVQAXMtfprqHC7ZpMqGpQKb8qg+zvYwx4GAQctBbjfcMgGG8afFqoWFxOWx2WWiLCbIw94LvyT7bCZlhBLdoQ6SBPAlSESd4RWK0jv7VtTJ"}}
22	8	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	n{\\003\\012\\247\\360\\267l?\\300LV\\342\\3367\\005A$Z9\\214\\375^\\205f\\021k\\325\\235\\214\\202\\236	{"v":1,"org":"acme","index":22,"prev":"7fea666f78f50165617bc560b0abc347680a81fb3d2c55ae44135fc64aee0be2","id":"fee398ad-9189-448c-84e8-0f21b060a3c9","at":"2027-01-02T15:00:53.133340Z","run":"_org","seq":8,"runPrev":"8a2b408c14c7287383fcb95ca1927899be56364908096c871a9bdba4633df593","epoch":1,"actor":"key-0dba7e74c55642f284e0766861fb8627","kind":"BreakGlass","selection":{"$sealed":"AVHRQZWyu0x/sHGwDDNBLKGACrZ4XznaR9Y59FxMBSPJp1lnu4EeySpnSzde4+mFVFba169sS6ovNXMZIEkuBZhVDZTtPWj7RY6in2pTDODGrSr536PnVkAZCahIxoFmq0Z73iX4Kh9u/rTR+y1BycpC48AG+F5c6uFwUvEh7zPRQlCrA1U="},"reason":"$sealed:AVHRQZWyu0x/sHGwDDNBLKGk3zgdfl7m7QaE1X4R4UiB+zt1nrF1we50jsghW2vF4W9Vxv2W3UVi"}
23	9	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\374\\\\\\371}\\027\\017|\\320*\\366\\241g\\235\\202\\234C\\001\\250\\263\\217\\303\\205>\\012d\\302\\207 \\336\\351\\034\\013	{"v":1,"org":"acme","index":23,"prev":"6e7b030aa7f0b76c3fc04c56e2de370541245a398cfd5e8566116bd59d8c829e","id":"fcb9cf29-cec7-43bc-8447-29903c41f158","at":"2027-01-02T15:00:53.139835Z","run":"_org","seq":9,"runPrev":"6e7b030aa7f0b76c3fc04c56e2de370541245a398cfd5e8566116bd59d8c829e","epoch":1,"actor":"key-0dba7e74c55642f284e0766861fb8627","kind":"BreakGlass","selection":{"$sealed":"AVHRQZWyu0x/sHGwDDNBLKHFDXq0fgV95nu1gdMGSgk8gcVebmAbnqBnA9Y76hsup9yaWlWMT44wfQo2/BOsXEgsixKG5NCCpCqbnmOVA6ytru1AM/1ezUB4wbsU+/T/tu0vs79H9HTOfRDjolh54bZUFRS3xMZbJWkrjAijcI1AHigegn0="},"reason":"$sealed:AVHRQZWyu0x/sHGwDDNBLKGrxFUVNaBMzhsH1L1cv4qabGLUFoWvADPou0UoXb4WgwPX5sJcNHgd"}
24	10	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	-K\\243\\223\\177Rk\\244\\311a\\350\\304\\364\\270\\015\\033\\345\\254\\353~i\\000\\362\\000\\316X\\026\\265\\315\\352\\305f	{"v":1,"org":"acme","index":24,"prev":"fc5cf97d170f7cd02af6a1679d829c4301a8b38fc3853e0a64c28720dee91c0b","id":"40c884d6-7224-4698-8249-2172e53336de","at":"2027-01-02T15:00:53.143084Z","run":"_org","seq":10,"runPrev":"fc5cf97d170f7cd02af6a1679d829c4301a8b38fc3853e0a64c28720dee91c0b","epoch":1,"actor":"key-0dba7e74c55642f284e0766861fb8627","kind":"BreakGlass","selection":{"$sealed":"AVHRQZWyu0x/sHGwDDNBLKEFu4AvJWNAiz3wiN1faOwJpRSjo8jU7JqY+ki763iI92S/+0kngabGwgKh/tIPz4HJLawMgYiXB3Voi7aOLdPLxlRuw/N7NH4i6qu/c/xhoWK0X6ZrGLoIK+UJNMFVeqsT/6tYK/1SdYJIe0DVCFy68j83WWE="},"reason":"$sealed:AVHRQZWyu0x/sHGwDDNBLKF/jfA01508lp+x6SvGaF6W0P069j5R/WYkXXtF9KPsTyG5v9TL8Ymb"}
25	11	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	u}\\377\\212\\231}]i\\302\\313\\256Q\\311\\300j2XP(\\031\\300\\013{\\324\\350\\340\\250\\334\\221\\372\\311\\303	{"v":1,"org":"acme","index":25,"prev":"2d4ba3937f526ba4c961e8c4f4b80d1be5aceb7e6900f200ce5816b5cdeac566","id":"c19f229f-9f69-4e1e-a592-abb21b963d02","at":"2027-01-02T15:00:53.146337Z","run":"_org","seq":11,"runPrev":"2d4ba3937f526ba4c961e8c4f4b80d1be5aceb7e6900f200ce5816b5cdeac566","epoch":1,"actor":"key-0dba7e74c55642f284e0766861fb8627","kind":"BreakGlass","selection":{"$sealed":"AVHRQZWyu0x/sHGwDDNBLKHAF0QDkDf5TNAsPS8kB8LcK8DJlM7bF2F2x9S9cv3ZB2ivXCj1fqGNiA+hOXT3aXWPkzBDXmRNmx6LdiWUjByirTzDEHsbVVMsVlmICpeXXKBNs1QW"},"reason":"$sealed:AVHRQZWyu0x/sHGwDDNBLKE6ZAxdGszy1HwjscLVz9CL9zODK9fgsPmobuIreeN+f6m49Ew4E64T"}
26	12	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	@},\\243\\217X\\206\\350\\274\\223@\\301}\\361\\255<.?U\\255u\\2163\\327\\003\\260\\362\\211~\\347\\003\\365	{"v":1,"org":"acme","index":26,"prev":"757dff8a997d5d69c2cbae51c9c06a3258502819c00b7bd4e8e0a8dc91fac9c3","id":"ab879f5b-af42-4592-882c-27d82bb28a29","at":"2027-01-02T15:00:53.151945Z","run":"_org","seq":12,"runPrev":"757dff8a997d5d69c2cbae51c9c06a3258502819c00b7bd4e8e0a8dc91fac9c3","epoch":1,"actor":"key-0dba7e74c55642f284e0766861fb8627","kind":"BreakGlass","selection":{"$sealed":"AVHRQZWyu0x/sHGwDDNBLKFdTYTjWINvbQoK9/R2qy892q6U0ssBfXEcUkvnKmhBaQ/IHbB+1Prm/Cqfo6qHReXXN42I15JrMfNlsRwtElENh7Utg4rNYOe9Mnr7/X7swFDDV70U"},"reason":"$sealed:AVHRQZWyu0x/sHGwDDNBLKH8sw8TT+e8HJ4alOAHnIbyirZzHSPqTfzPDzuXRPVQ2j+9gsCCZmJF"}
\.


--
-- Data for Name: orgs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.orgs (org, stamp, size, head, at, version) FROM stdin;
acme	63f69c79-84b4-49df-a2ee-b29bc5bf3dbf	27	@},\\243\\217X\\206\\350\\274\\223@\\301}\\361\\255<.?U\\255u\\2163\\327\\003\\260\\362\\211~\\347\\003\\365	2027-01-02 15:00:53.151945+00	4
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (org, run, "position", created_at, subject, case_name, agent, epoch, budget, state, outcome) FROM stdin;
acme	_org	0	2027-01-02 15:00:51.880542+00	\N	\N	\N	1	\N	open	\N
acme	done	2	2027-01-02 15:00:51.963068+00	3e2b86e7-361e-4530-9ed8-a0f2c0303471	ticket-9	\N	1	\N	sealed	refunded
acme	01a2d6ea-f495-7231-8ea8-55a95f8f8805	12	2027-01-02 15:00:51.993132+00	3e2b86e7-361e-4530-9ed8-a0f2c0303471	\N	\N	1	\N	open	\N
acme	01a2d6ea-f49b-757e-ab13-39cb7930c17f	14	2027-01-02 15:00:52.001106+00	05edb864-b13c-42c3-972a-7e9c16bdd1c2	\N	\N	1	\N	open	\N
acme	01a2d6ea-f8d8-7394-9a5d-55a7f918af9e	21	2027-01-02 15:00:53.083669+00	3e2b86e7-361e-4530-9ed8-a0f2c0303471	\N	\N	1	\N	open	\N
\.


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tombstones (org, id, erasure) FROM stdin;
acme	c2c2c151-515d-415b-8ba6-4082fc739ae6	01a2d6ea-f4a4-7238-9302-51516490144e
acme	05edb864-b13c-42c3-972a-7e9c16bdd1c2	01a2d6ea-f4a4-7238-9302-51516490144e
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

