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
-- Name: call_records(text, uuid[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.call_records(o text, ids uuid[]) RETURNS TABLE(index bigint, call uuid, subject uuid, key uuid, event text, erased boolean, record bytea, state json, now timestamp with time zone)
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    AS $$
BEGIN
    RETURN QUERY SELECT r.index, r.call, r.subject, r.key, r.event, r.erased, r.record,
            CASE WHEN r.event = 'pending' THEN (SELECT to_json(c) FROM calls c WHERE c.org = o AND c.id = k) END,
            clock_timestamp()
        FROM unnest(ids) k, LATERAL (SELECT * FROM records WHERE records.call = k OFFSET 0) r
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
        'stamp', stamp, 'size', size, 'hash', encode(head, 'hex'), 'at', at, 'now', clock_timestamp()))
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
    IF changed ? 'calls' THEN
        INSERT INTO calls SELECT * FROM jsonb_populate_recordset(jsonb_populate_record(NULL::calls, base), changed->'calls')
            ON CONFLICT (org, id) DO UPDATE SET (status, votes, attempt, reported, doubted, uncollected, deadline, started_at) =
                (excluded.status, excluded.votes, excluded.attempt, excluded.reported, excluded.doubted,
                 excluded.uncollected, excluded.deadline, excluded.started_at);
    END IF;
    IF changed - 'new_runs' - 'runs' - 'calls' = '{}' THEN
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
1	journal	2027-01-02 14:37:33.660964+00	t	\\353[=\\260P\\366\\355n\\237\\027\\014%_e\\015\\030\\013g\\270b\\000\\0373\\210\\355\\374\\376\\325\\025H\\027g\\266V\\251\\334i\\371\\0108j\\367\\311C\\354sb\\223	59315188
2	ledger	2027-01-02 14:37:33.660964+00	t	\\315\\224\\336\\251\\225\\200\\214\\271\\332\\257\\264U\\200;\\316\\020\\323mx\\0340\\013\\214'\\235\\247\\3357\\201\\02172\\277zVmi\\256_\\023g\\034.\\0155yjx	13163683
3	lookup	2027-01-02 14:37:33.660964+00	t	d2\\211\\343\\352N\\300\\320w\\330S\\366\\306X\\010\\031dooT\\245*\\032\\3521\\360\\313\\310\\225\\274o\\275\\264\\000p\\314U\\251\\254\\216+6\\253\\262\\236\\212GG	823388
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
acme	\\201\\236\\314\\000\\346\\373\\351\\350k]{_T\\344B\\236\\331\\372\\352/\\027\\273\\270N(\\207?>\\370\\211\\001 	2999-01-01 00:00:00+00	AdAXZgsaFExduMLem9hh1NFw27sOTPAUs+GtCHYQBCo2gIcitF+/kDpF8GY1KwXOb+X9s4/P1rkrkJ2+UsJ7VP14v05gcvCB3FaFNVBF8snZieL+xLUw6mY99NcONrhx4FnzltwpmG04nLSjzUO7ajFqPkFoZsj52MnWtYXFesCnHhFqmj8LvPdiCHvHVh2pgXQA0iQh7fPfh5g+bfvxFrWuqA+E1gR0G3Ptbzgrbt7eWcVyKEVadPpOEMzPbIwB7c+uz1kZdPvTBSI492WH8UCx9in7Y/AashDYs9aEk9Nr9GzNRc7QTLkz/xr3jmyork3rTAm1LXat+JDrQHhj2ojakr/DzBNya3zD32hw
\.


--
-- Data for Name: calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.calls (org, id, run, case_name, subject, key, agent, step, phase, tool, effect, definition, fingerprint, twin, idempotency, token_hash, token, approvers, quorum, status, votes, attempt, reported, doubted, uncollected, deadline, started_at) FROM stdin;
acme	01a2d6d5-a094-742b-87ca-473aa3d59b72	done	ticket-9	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	2ae7bb58-3079-4b80-a330-2912682960af	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	5e7ee1437b142c170fcae2b533fe6ed08748b85b8bd60bf7a196a52821017430	d59ca5e3cb615c4c0487d3333abbfc61943bb516ff9de99a5035276f5647e450	\N	2f887fbded2744b10eabab31f37582efc904871672d3c7ecd8532daf99cc3db0	ASrnu1gweUuAozApEmgpYK9lborNEkl8caxOfaFWESV1COdPhRsTMnNOZMbB0GgA+N58eJ3A+VA0S+vyrJ0j3bym0E1a9MrbvQ9XdhNKNXRW	either	1	succeeded	[{"key": "01a2d6d5-a04e-729b-b5a5-f04b4411b5d7", "voter": null, "capacity": "operator"}]	1	1	f	f	2027-01-02 14:38:14.250954+00	2027-01-02 14:37:34.250954+00
acme	01a2d6d5-a58c-758a-bfcf-9cd283c4e230	01a2d6d5-a58c-758a-bfcf-9cd283c4e230	\N	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	d017660b-1a14-4c5d-b8c2-de9bd861d4d1	\N	\N	\N	refund_order	write	209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78	cd2b4d13dee7ba43a6577fa9331d9eca5845923cef96adea5b83d886f6223469	ca3bcc8cf4bf2584323af035a87a9b6e06cb096a0f2a737eaf5ebc696751792f	\N	26b65168e44a56d40126dd2d595e25436f37779140ec54180ca8195da06e7dd8	AdAXZgsaFExduMLem9hh1NGXtQivsRcYtYUOBFHhgehqQv7mP67pr7hydD73hwXELoO6zRmI3yMOV7Ylc3bdlxCaLE6t8BTsOG9v++R38UUd	either	1	pending	[]	0	0	f	f	2999-01-01 00:00:00+00	\N
\.


--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.credentials (org, id, hash, name, roles, subject, agent, created_at) FROM stdin;
acme	01a2d6d5-9f6f-7105-8c1e-22397d56a46e	7e0101dbb255f7d0604954f2d8d7a38b26d007a696ff036c36491b3d65bc333d	first	{admin}	\N	\N	2027-01-02 14:37:33.936775+00
acme	01a2d6d5-a04e-729b-b5a5-f04b4411b5d7	87057f9683eb4e96fb7f21c4d23494a028f6da3e066118dbe7527fdd2dc98d7d	key-0baaa901bfee42128c061319f938e6ab	{editor,orchestrator,operator,auditor,admin}	\N	\N	2027-01-02 14:37:34.164618+00
\.


--
-- Data for Name: erasures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasures (org, id, keys_destroyed, calls_cancelled, actor, closing) FROM stdin;
acme	01a2d6d5-a0f7-75b3-b4ac-c4bde6328491	2	0	01a2d6d5-a04e-729b-b5a5-f04b4411b5d7	\N
\.


--
-- Data for Name: halts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.halts (org, tool, since) FROM stdin;
acme	close_shop	2027-01-02 14:37:35.218044+00
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.holds (org, id, target, reason, created_at) FROM stdin;
acme	01a2d6d5-a344-719c-8e11-0006c2ba98a6	{"subject": "e6965246-7bd5-46a9-80f8-d3df6d7ba7ca"}	AQ7tEFj4G0XvoHglX3tcA1dTGP/jgIvZLq/aSVD/FtBTgtdNwyfySHwb0JiKjyrmKSH7L+v/V/zPwrRUmhnq	2027-01-02 14:37:34.918213+00
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.journal (index, seq, call, subject, key, calls, attempt, org, run, case_name, kind, event, hash, record) FROM stdin;
0	1	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	\\364@\\2320\\237\\345\\2064\\327X\\321\\034\\215RJf\\254\\007\\322\\320\\364m{\\3060\\240:\\263\\351\\230\\257\\271	{"v":1,"org":"acme","index":0,"id":"dd147456-0050-43d9-a6c4-ffed960b5c08","at":"2027-01-02T14:37:33.936775Z","run":"_org","seq":1,"epoch":1,"actor":"system","kind":"KeyCreated","key":"01a2d6d5-9f6f-7105-8c1e-22397d56a46e","roles":["admin"]}
1	2	\N	\N	\N	0	\N	acme	_org	\N	KeyCreated	\N	\\216V\\0214g\\022\\016_(#j\\010-#\\022\\373\\000\\263\\217\\221\\2319d\\012\\030R\\275}q\\247\\2625	{"v":1,"org":"acme","index":1,"prev":"f4409a309fe58634d758d11c8d524a66ac07d2d0f46d7bc630a03ab3e998afb9","id":"b2a628fd-9730-4452-9238-6972c60d571d","at":"2027-01-02T14:37:34.164618Z","run":"_org","seq":2,"runPrev":"f4409a309fe58634d758d11c8d524a66ac07d2d0f46d7bc630a03ab3e998afb9","epoch":1,"actor":"01a2d6d5-9f6f-7105-8c1e-22397d56a46e","kind":"KeyCreated","key":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","roles":["editor","orchestrator","operator","auditor","admin"]}
2	1	\N	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	2ae7bb58-3079-4b80-a330-2912682960af	0	\N	acme	done	ticket-9	RunAdmitted	\N	\\031;\\374\\305\\374\\340'\\255|\\256\\023\\333g\\013,\\210\\204\\334\\257\\323\\356\\360\\357ln\\347B\\352; \\3176	{"v":1,"org":"acme","index":2,"prev":"8e56113467120e5f28236a082d2312fb00b38f919939640a1852bd7d71a7b235","id":"121e249f-be1e-4a9a-a037-45e1266fa8ca","at":"2027-01-02T14:37:34.210173Z","run":"done","seq":1,"case":"ticket-9","epoch":1,"actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"RunAdmitted","input":{"$sealed":"ASrnu1gweUuAozApEmgpYK80D3WTtgceRJf8GhGWU/CVP9ZMNU36xj7g9MAWCm+HGJy2vQAedb6twg=="}}
3	2	\N	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	2ae7bb58-3079-4b80-a330-2912682960af	0	\N	acme	done	ticket-9	IdentityBound	\N	\\205\\253\\256S\\374\\204\\330\\311x\\001\\220(\\263^\\327\\250\\030)pj\\307\\343t\\263\\275\\336\\236\\377\\011\\030w5	{"v":1,"org":"acme","index":3,"prev":"193bfcc5fce027ad7cae13db670b2c8884dcafd3eef0ef6c6ee742ea3b20cf36","id":"3b10bda8-490a-4e13-89f6-828a3d3ad940","at":"2027-01-02T14:37:34.210173Z","run":"done","seq":2,"runPrev":"193bfcc5fce027ad7cae13db670b2c8884dcafd3eef0ef6c6ee742ea3b20cf36","case":"ticket-9","epoch":1,"actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"IdentityBound","user":"$sealed:ASrnu1gweUuAozApEmgpYK9qio3hlebtwnb9+OEpQHul+Ja42QiZayWgQuEjTFR1DXStUJ3Z"}
4	3	\N	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	2ae7bb58-3079-4b80-a330-2912682960af	0	\N	acme	done	ticket-9	CaseBound	\N	\\267PPf\\355\\317\\031\\0347(\\346J0wr%NyD)\\323\\211\\025\\003\\321\\013H\\357\\007\\232\\004>	{"v":1,"org":"acme","index":4,"prev":"85abae53fc84d8c978019028b35ed7a81829706ac7e374b3bdde9eff09187735","id":"d1dc1140-a88b-4235-b88a-a1ca7b53c250","at":"2027-01-02T14:37:34.210173Z","run":"done","seq":3,"runPrev":"85abae53fc84d8c978019028b35ed7a81829706ac7e374b3bdde9eff09187735","case":"ticket-9","epoch":1,"actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"CaseBound"}
5	4	01a2d6d5-a08b-74d5-bf69-f38138d75cb4	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	2ae7bb58-3079-4b80-a330-2912682960af	1	\N	acme	done	ticket-9	EffectStarted	\N	\\036\\231\\225Fe?v*E\\326d2<\\211\\335\\245p>\\223\\344cx\\314s\\271N\\237\\025\\260\\346\\262\\375	{"v":1,"org":"acme","index":5,"prev":"b7505066edcf191c3728e64a307772254e794429d3891503d10b48ef079a043e","id":"7fcd931a-1e3a-482b-a5a4-c9997837dbeb","at":"2027-01-02T14:37:34.223093Z","run":"done","seq":4,"runPrev":"b7505066edcf191c3728e64a307772254e794429d3891503d10b48ef079a043e","case":"ticket-9","epoch":1,"effectKey":"01a2d6d5-a08b-74d5-bf69-f38138d75cb4","actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"ASrnu1gweUuAozApEmgpYK8X9/KgMK2WwfVO0raA6Q8wv5SWQ/endjT4blouItZud2XXK0ftryXvC6UQ2f8="}}
6	5	01a2d6d5-a08b-74d5-bf69-f38138d75cb4	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	2ae7bb58-3079-4b80-a330-2912682960af	1	\N	acme	done	ticket-9	EffectDone	\N	\\333\\333\\015\\302\\246\\270\\215\\247s\\017w\\240\\213\\352\\3604\\030\\375,C?p\\026\\314\\016\\004Bl\\251p~\\213	{"v":1,"org":"acme","index":6,"prev":"1e999546653f762a45d664323c89dda5703e93e46378cc73b94e9f15b0e6b2fd","id":"66f79f7a-2f88-4ed5-adcc-91308ea315d1","at":"2027-01-02T14:37:34.223093Z","run":"done","seq":5,"runPrev":"1e999546653f762a45d664323c89dda5703e93e46378cc73b94e9f15b0e6b2fd","case":"ticket-9","epoch":1,"effectKey":"01a2d6d5-a08b-74d5-bf69-f38138d75cb4","actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"EffectDone","attempt":1,"output":{"$sealed":"ASrnu1gweUuAozApEmgpYK+OmLxzi8PHrIOkpt/lgxrlAzuZSDC1ceVC+02lUxwPQt+LgNn2c6WNebHqsoOZDDuGedddFra6CkJt9QCGNHEisj2o"}}
7	6	01a2d6d5-a094-742b-87ca-473aa3d59b72	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	2ae7bb58-3079-4b80-a330-2912682960af	2	\N	acme	done	ticket-9	ConfirmationIssued	pending	\\351\\225\\257\\303d\\356\\036\\321D\\355\\232\\327\\214\\226e\\304\\301\\011pst\\264\\222\\000r\\203\\351\\335\\177\\366\\246\\304	{"v":1,"org":"acme","index":7,"prev":"dbdb0dc2a6b88da7730f77a08beaf03418fd2c433f7016cc0e04426ca9707e8b","id":"41914194-263f-43bf-9a9a-7cf4e4da144d","at":"2027-01-02T14:37:34.229016Z","run":"done","seq":6,"runPrev":"dbdb0dc2a6b88da7730f77a08beaf03418fd2c433f7016cc0e04426ca9707e8b","case":"ticket-9","epoch":1,"effectKey":"01a2d6d5-a094-742b-87ca-473aa3d59b72","actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-01T14:37:34.229016Z","repeat":false,"args":{"$sealed":"ASrnu1gweUuAozApEmgpYK/1n7/86wfNjYUUEOQuX9X+B4kaac0lNc1gsMfxG4PcM/v/HUQW1KTAGqafE4H9Ufu/rkGzOkyZRes="},"preview":{"$sealed":"ASrnu1gweUuAozApEmgpYK/b2/e/WCOWMMngkUa6J/xFOBQbpTIRnNl4Z3qlqCEa/hF57+L4K77UpjHmpTULx3/yyfwO+J0mhJKWiDlfMecW+jysDxzaalsvT3nDywghGm+rPxPeF0uuS+3ap5snNx1SPU+Zywujckka6ZC4dcL9EfGiTjVZJzD/KUcZTpHIj6mYVjrixR/gPFlAIsFl9/UqDVZuhBTyKxOR95eX6ZhfpmTiMtdjxlGJUZii"}}
8	7	01a2d6d5-a094-742b-87ca-473aa3d59b72	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	2ae7bb58-3079-4b80-a330-2912682960af	2	\N	acme	done	ticket-9	ConfirmationApproved	\N	X\\324\\177\\244\\000\\327\\017o\\350\\317\\223\\004\\235\\366ZQ\\015\\247\\222\\354\\376\\252\\357\\253\\260\\246\\266!CY\\316\\336	{"v":1,"org":"acme","index":8,"prev":"e995afc364ee1ed144ed9ad78c9665c4c109707374b492007283e9dd7ff6a6c4","id":"db02c483-973c-4c70-bb79-f95a19e834a2","at":"2027-01-02T14:37:34.250954Z","run":"done","seq":7,"runPrev":"e995afc364ee1ed144ed9ad78c9665c4c109707374b492007283e9dd7ff6a6c4","case":"ticket-9","epoch":1,"effectKey":"01a2d6d5-a094-742b-87ca-473aa3d59b72","actor":"key-0baaa901bfee42128c061319f938e6ab","kind":"ConfirmationApproved","approvers":"either","quorum":1,"capacity":"operator","key":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7"}
9	8	01a2d6d5-a094-742b-87ca-473aa3d59b72	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	2ae7bb58-3079-4b80-a330-2912682960af	2	1	acme	done	ticket-9	EffectStarted	running	\\212\\200fK\\363\\250\\231t}\\324\\362{\\370\\350\\326\\260h\\322\\321bAS\\235\\351\\237\\206\\377)tP\\335\\261	{"v":1,"org":"acme","index":9,"prev":"58d47fa400d70f6fe8cf93049df65a510da792ecfeaaefabb0a6b6214359cede","id":"f79e449d-09f2-4be7-af93-71cba77adb14","at":"2027-01-02T14:37:34.250954Z","run":"done","seq":8,"runPrev":"58d47fa400d70f6fe8cf93049df65a510da792ecfeaaefabb0a6b6214359cede","case":"ticket-9","epoch":1,"effectKey":"01a2d6d5-a094-742b-87ca-473aa3d59b72","actor":"system","kind":"EffectStarted","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","attempt":1,"args":{"$sealed":"ASrnu1gweUuAozApEmgpYK/BJEQDGYRb/qXwrlUxWYN69L5sJs7I2KIOqKsUgGzA2/xm3FSNL2ZCiCrMEKI12DzA9/Vx0+cyr9c="}}
10	9	01a2d6d5-a094-742b-87ca-473aa3d59b72	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	2ae7bb58-3079-4b80-a330-2912682960af	2	\N	acme	done	ticket-9	EffectDone	succeeded	\\273\\353A\\370\\277\\277\\241&JP&\\241\\367\\313\\304X\\220i_\\011\\216\\030\\335\\030,\\247(\\337\\015J.\\377	{"v":1,"org":"acme","index":10,"prev":"8a80664bf3a899747dd4f27bf8e8d6b068d2d16241539de99f86ff297450ddb1","id":"81bedea0-0dc7-4751-bf36-41ba9ad341be","at":"2027-01-02T14:37:34.260914Z","run":"done","seq":9,"runPrev":"8a80664bf3a899747dd4f27bf8e8d6b068d2d16241539de99f86ff297450ddb1","case":"ticket-9","epoch":1,"effectKey":"01a2d6d5-a094-742b-87ca-473aa3d59b72","actor":"system","kind":"EffectDone","attempt":1,"output":{"$sealed":"ASrnu1gweUuAozApEmgpYK9aYLef+rEnTmLJW0tFCe91vpKREjjBLEJ7t57iXLJYKwa2n1wPxCLAgKmw"}}
11	10	\N	\N	\N	2	\N	acme	done	ticket-9	RunSealed	\N	\\272\\274\\370\\222\\337\\000\\273K~\\277\\266\\267\\325+\\200\\326)\\236h\\037C!i\\024x+O\\016\\011"\\212\\252	{"v":1,"org":"acme","index":11,"prev":"bbeb41f8bfbfa1264a5026a1f7cbc45890695f098e18dd182ca728df0d4a2eff","id":"0bf32a81-8f0f-4580-aed8-eef70dae100f","at":"2027-01-02T14:37:34.268094Z","run":"done","seq":10,"runPrev":"bbeb41f8bfbfa1264a5026a1f7cbc45890695f098e18dd182ca728df0d4a2eff","case":"ticket-9","epoch":1,"actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"RunSealed","outcome":"refunded"}
12	1	01a2d6d5-a0c5-75d1-be32-c34376241b0d	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	d017660b-1a14-4c5d-b8c2-de9bd861d4d1	1	\N	acme	01a2d6d5-a0c5-75d1-be32-c34376241b0d	\N	EffectStarted	\N	f\\304h\\035\\2717VX\\030\\241\\343\\362\\247\\261\\025Y\\375\\351\\374\\356W\\212J\\332h\\270dk\\3574\\026"	{"v":1,"org":"acme","index":12,"prev":"babcf892df00bb4b7ebfb6b7d52b80d6299e681f43216914782b4f0e09228aaa","id":"7322500f-7217-49ee-80a5-73414664d5c1","at":"2027-01-02T14:37:34.290166Z","run":"01a2d6d5-a0c5-75d1-be32-c34376241b0d","seq":1,"epoch":1,"effectKey":"01a2d6d5-a0c5-75d1-be32-c34376241b0d","actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"EffectStarted","tool":"list_orders","effect":"read","definition":"6100d0edbfef3f5b26c968d20d949999255061b5a3b287232fc98757f10983df","attempt":1,"args":{"$sealed":"AdAXZgsaFExduMLem9hh1NFWrNjcpKLwJt9C2Ki6KP3KNOEFnYt5T5vU3gO8zK2cpw6u"}}
13	2	01a2d6d5-a0c5-75d1-be32-c34376241b0d	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	d017660b-1a14-4c5d-b8c2-de9bd861d4d1	1	\N	acme	01a2d6d5-a0c5-75d1-be32-c34376241b0d	\N	EffectDone	\N	\\220\\006\\002\\347\\304\\324\\307\\2625E|f\\215\\320\\320\\371\\374>Z\\350\\217\\242\\013"\\345\\373\\350Sk\\360\\362\\377	{"v":1,"org":"acme","index":13,"prev":"66c4681db937565818a1e3f2a7b11559fde9fcee578a4ada68b8646bef341622","id":"8aec3508-429a-4403-8491-f476a42fb852","at":"2027-01-02T14:37:34.290166Z","run":"01a2d6d5-a0c5-75d1-be32-c34376241b0d","seq":2,"runPrev":"66c4681db937565818a1e3f2a7b11559fde9fcee578a4ada68b8646bef341622","epoch":1,"effectKey":"01a2d6d5-a0c5-75d1-be32-c34376241b0d","actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"EffectDone","attempt":1,"withheld":"819ecc00e6fbe9e86b5d7b5f54e4429ed9faea2f17bbb84e28873f3ef8890120","output":{"$sealed":"AdAXZgsaFExduMLem9hh1NFVJ20tg1QyDsHMZ1EqM7EN2Ynb94rnz/VnuDf5h+nI4i2cdmzYVTqpKo5d6b6Fd2YSEMjGKcojSY2SesEj/MKjXGt5GRPRpJup5rONKMQTTaA2anERSukqfkFnqd5opuu1aghFXPy4OEDh+FlCslSPjWYDeT+4AkxFoE6fti1FuUeqvL7XPBRo2mz4rXKQViTs8wMJAE6y3aK7GEttaF6OFV+Ja2oJjFiAr7lmVYv+"}}
16	3	\N	\N	\N	0	\N	acme	_org	\N	ErasureRequested	\N	\\374\\036?\\217\\322C}\\264\\310k]6\\256~\\377\\230a\\365#\\025\\205\\366\\302x\\264=\\366\\344u\\010\\227\\351	{"v":1,"org":"acme","index":16,"prev":"79b049bbc7b4f92f243546ed5de995963432a0c03fac729414823473671380f8","id":"3190cb39-f27d-4cc8-bea0-3063ade4aebd","at":"2027-01-02T14:37:34.329114Z","run":"_org","seq":3,"runPrev":"8e56113467120e5f28236a082d2312fb00b38f919939640a1852bd7d71a7b235","epoch":1,"actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"ErasureRequested","erasure":"01a2d6d5-a0f7-75b3-b4ac-c4bde6328491","target":{"subject":"e1da9218-9485-4d87-8c47-b7ab9f077b18"}}
19	6	\N	\N	\N	0	\N	acme	_org	\N	AgentPublished	\N	\\252s\\363\\275RQc\\3445u\\255\\343R\\331\\212\\207\\372`\\213\\332\\202\\010\\\\\\001\\020\\3265\\244\\352nU@	{"v":1,"org":"acme","index":19,"prev":"3e326d93b8944b5299196d4efa1f549c75d305b0c558fc32c2f13559b3b9a0c7","id":"0f1f66d7-6d81-4edf-b0a6-056498fd231e","at":"2027-01-02T14:37:34.932265Z","run":"_org","seq":6,"runPrev":"3e326d93b8944b5299196d4efa1f549c75d305b0c558fc32c2f13559b3b9a0c7","epoch":1,"actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"AgentPublished","agent":"support","tools":["get_order","refund_order"]}
20	7	\N	\N	\N	0	\N	acme	_org	\N	HaltSet	\N	\\252\\245\\362C\\240\\340B\\000\\252\\327W\\324\\231\\032j\\021\\276U\\302\\275\\275\\235\\036\\010\\007\\206\\362>-D\\2261	{"v":1,"org":"acme","index":20,"prev":"aa73f3bd525163e43575ade352d98a87fa608bda82085c0110d635a4ea6e5540","id":"1051a1c8-c125-406d-887e-88e8a1230670","at":"2027-01-02T14:37:35.218044Z","run":"_org","seq":7,"runPrev":"aa73f3bd525163e43575ade352d98a87fa608bda82085c0110d635a4ea6e5540","epoch":1,"actor":"key-0baaa901bfee42128c061319f938e6ab","kind":"HaltSet","tool":"close_shop","reason":"$sealed:AQ7tEFj4G0XvoHglX3tcA1fISnlALMERlAirp38IaEB72qD+XjS8Wxn4N/xkTHuwk2UDXW5AjdSuqm0="}
14	1	01a2d6d5-a0dc-776d-81c6-7976cdebf193	e1da9218-9485-4d87-8c47-b7ab9f077b18	afd0bfc8-350a-4754-9b4a-c85f26e1338e	1	\N	acme	01a2d6d5-a0dc-776d-81c6-7976cdebf193	\N	EffectStarted	\N	\\242\\343(\\010'V\\224\\200\\3264'G\\307\\241%\\224A\\304\\331\\344\\001\\026\\321\\312\\364\\274\\022\\324\\023K\\034\\330	{"v":1,"org":"acme","index":14,"prev":"900602e7c4d4c7b235457c668dd0d0f9fc3e5ae88fa20b22e5fbe8536bf0f2ff","id":"77edf432-787d-4af2-a92d-c5c160776b15","at":"2027-01-02T14:37:34.308315Z","run":"01a2d6d5-a0dc-776d-81c6-7976cdebf193","seq":1,"epoch":1,"effectKey":"01a2d6d5-a0dc-776d-81c6-7976cdebf193","actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"EffectStarted","tool":"get_order","effect":"read","definition":"cabf6971ac32a137f6db73d3f3685aaf1b8f7a12f190267194eeb6256cf4ea94","attempt":1,"args":{"$sealed":"Aa/Qv8g1CkdUm0rIXybhM44YWr9ikzOK0Rb5pg0pgLwIioXX/8M9+seqhaw/LeTkh2aChQ4HwbQ++xviV2Q="}}
15	2	01a2d6d5-a0dc-776d-81c6-7976cdebf193	e1da9218-9485-4d87-8c47-b7ab9f077b18	afd0bfc8-350a-4754-9b4a-c85f26e1338e	1	\N	acme	01a2d6d5-a0dc-776d-81c6-7976cdebf193	\N	EffectDone	\N	y\\260I\\273\\307\\264\\371/$5F\\355]\\351\\225\\22642\\240\\300?\\254r\\224\\024\\2024sg\\023\\200\\370	{"v":1,"org":"acme","index":15,"prev":"a2e3280827569480d6342747c7a1259441c4d9e40116d1caf4bc12d4134b1cd8","id":"377b6a7c-72b1-4feb-9569-d0b7c7e268b3","at":"2027-01-02T14:37:34.308315Z","run":"01a2d6d5-a0dc-776d-81c6-7976cdebf193","seq":2,"runPrev":"a2e3280827569480d6342747c7a1259441c4d9e40116d1caf4bc12d4134b1cd8","epoch":1,"effectKey":"01a2d6d5-a0dc-776d-81c6-7976cdebf193","actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"EffectDone","attempt":1,"output":{"$sealed":"Aa/Qv8g1CkdUm0rIXybhM47pyfJjxl3nppOSUdvGf1AJyfWtZeJT00txzJKZvK7GLHkc4HnDJm2OypViDvzNYnJMrXuW8TEAS3emYmD9jvfcj+S0"}}
17	4	\N	\N	\N	0	\N	acme	_org	\N	Erased	\N	\\037\\351\\376\\311\\254\\016G\\250\\346I!B\\344\\333 \\006oDl\\353\\240,\\015@\\203\\355N\\204=\\306\\340s	{"v":1,"org":"acme","index":17,"prev":"fc1e3f8fd2437db4c86b5d36ae7eff9861f5231585f6c278b43df6e4750897e9","id":"62ec0bbe-fde9-40a5-8c0f-a45cb8300ba5","at":"2027-01-02T14:37:34.622939Z","run":"_org","seq":4,"runPrev":"fc1e3f8fd2437db4c86b5d36ae7eff9861f5231585f6c278b43df6e4750897e9","epoch":1,"actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"Erased","erasure":"01a2d6d5-a0f7-75b3-b4ac-c4bde6328491","keysDestroyed":2,"reason":"$sealed:AQ7tEFj4G0XvoHglX3tcA1cLG4Wv0cq+yHFLzhOpIc9mmqQQaS44XO8d9m5DXeHcrwsCXUihj8YESg=="}
18	5	\N	\N	\N	0	\N	acme	_org	\N	HoldPlaced	\N	>2m\\223\\270\\224KR\\231\\031mN\\372\\037T\\234u\\323\\005\\260\\305X\\3742\\302\\3615Y\\263\\271\\240\\307	{"v":1,"org":"acme","index":18,"prev":"1fe9fec9ac0e47a8e6492142e4db20066f446ceba02c0d4083ed4e843dc6e073","id":"e7cec6bf-a6b4-4654-be2f-6f614b01ac57","at":"2027-01-02T14:37:34.918213Z","run":"_org","seq":5,"runPrev":"1fe9fec9ac0e47a8e6492142e4db20066f446ceba02c0d4083ed4e843dc6e073","epoch":1,"actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"HoldPlaced","hold":"01a2d6d5-a344-719c-8e11-0006c2ba98a6","target":{"subject":"e6965246-7bd5-46a9-80f8-d3df6d7ba7ca"},"reason":"$sealed:AQ7tEFj4G0XvoHglX3tcA1eVtE2rMZsdjhfjcZvRWPnJSThWxdDWbB74TYE5PyN/8Sz/wCASaFVceHP5g6Ga"}
21	1	01a2d6d5-a58c-758a-bfcf-9cd283c4e230	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	d017660b-1a14-4c5d-b8c2-de9bd861d4d1	1	\N	acme	01a2d6d5-a58c-758a-bfcf-9cd283c4e230	\N	ConfirmationIssued	pending	Y\\312\\367\\217\\014$\\266\\334\\375\\036\\346\\235\\323X\\242Mrs\\032b\\305\\242e{\\246\\227\\236\\330\\365\\313\\347P	{"v":1,"org":"acme","index":21,"prev":"aaa5f243a0e04200aad757d4991a6a11be55c2bdbd9d1e080786f23e2d449631","id":"ca3501e0-c04e-40c3-a9b1-1971fba0f123","at":"2027-01-02T14:37:35.513736Z","run":"01a2d6d5-a58c-758a-bfcf-9cd283c4e230","seq":1,"epoch":1,"effectKey":"01a2d6d5-a58c-758a-bfcf-9cd283c4e230","actor":"01a2d6d5-a04e-729b-b5a5-f04b4411b5d7","kind":"ConfirmationIssued","tool":"refund_order","effect":"write","definition":"209f857f76514c77456e31ff974950627efd826ebdf4ef6b0e334f26774bff78","approvers":"either","quorum":1,"expiresAt":"2027-02-01T14:37:35.513736Z","repeat":false,"args":{"$sealed":"AdAXZgsaFExduMLem9hh1NG6RNWCbc57grQhEJHrSajjvg2D8EPRsoZKpOFTL6wS9jb8nwPhRbbCOonKkoB5JQEpSL0AYc3oXJg="},"preview":{"$sealed":"AdAXZgsaFExduMLem9hh1NFtLr8BNxa3Ab455Q0to0ETF9TS/XvrjsGOZqJzT5H8gPYkeFi5JigaFDMxrPXIwv72cfvsirqAj41mrX3mkycRp1pjo6y+8cU27syvH/uMyVosbfkhf6xrvBg8fShHonk8Qc6EgrOvEHnSbi6zZAiNl21/hAI2mjsUHaboB3lG2nPIOVaNuvakRvVq1cK3PLxVYq2EuzEw8DAYl+/aF2PVz1ErTCwFAS/mMtkA"}}
22	8	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	\\363\\024_\\3329Xk\\315$$\\355\\253=x\\266\\260]!c\\241@\\330\\360\\020^\\335\\301Q\\004P\\366\\366	{"v":1,"org":"acme","index":22,"prev":"59caf78f0c24b6dcfd1ee69dd358a24d72731a62c5a2657ba6979ed8f5cbe750","id":"9208578f-98da-438a-96ce-5e184cd4972e","at":"2027-01-02T14:37:35.668357Z","run":"_org","seq":8,"runPrev":"aaa5f243a0e04200aad757d4991a6a11be55c2bdbd9d1e080786f23e2d449631","epoch":1,"actor":"key-0baaa901bfee42128c061319f938e6ab","kind":"BreakGlass","selection":{"$sealed":"AQ7tEFj4G0XvoHglX3tcA1d1mbhuxGv8M/1VOv2P6BQhsMJQhW+upRPHDfpo/Tg3F+kM8I5PNhpF1j6CBsHc40MCNddeiq4sQAwHOioe1k7V9m7FVVUsye20xjNaTJn8ohvQ8DRIIE34d+ibmmN0jFQd6zn8yA2gBAz9n/Dw7GQ+7+q/2gc="},"reason":"$sealed:AQ7tEFj4G0XvoHglX3tcA1d2HhpMPBmZzJY0+srvAmEzyNplX87Wt2mwrIeTSek6NnDeVzFebEWG"}
23	9	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	"c\\012\\002\\355U\\266\\001U\\376Q\\244\\003\\252&\\212\\021y\\343~\\343c\\273\\022\\005wa\\364\\016e\\221\\321	{"v":1,"org":"acme","index":23,"prev":"f3145fda39586bcd2424edab3d78b6b05d2163a140d8f0105eddc1510450f6f6","id":"dd94a92e-f36e-43d6-8c04-04415fba9bb1","at":"2027-01-02T14:37:35.690138Z","run":"_org","seq":9,"runPrev":"f3145fda39586bcd2424edab3d78b6b05d2163a140d8f0105eddc1510450f6f6","epoch":1,"actor":"key-0baaa901bfee42128c061319f938e6ab","kind":"BreakGlass","selection":{"$sealed":"AQ7tEFj4G0XvoHglX3tcA1f5mlCsO65FY3eRAWqKKf1IfHDYK6izNTX+XKtB1M8xWCMeIpCDVnG61yBk6O3S/OtPY1rIO9Yt+AM9yOJDvU99tpjoYqb+G1EheihRtXWQEzfkazjQ5ezwbnImj9urakglKeYDyaNjbGRgLKnPHZJTzBF7ZHE="},"reason":"$sealed:AQ7tEFj4G0XvoHglX3tcA1c3CEo8ixrqKxtCrxP0JKsJvev5BShq6hy9Ai2Rmq4va+ldBaVchjmq"}
24	10	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	g\\000\\261\\013[\\266=\\340\\246\\235u\\237\\2554\\356;\\256\\370\\272\\246\\011\\257\\005\\2240==\\3263\\274\\253\\363	{"v":1,"org":"acme","index":24,"prev":"22630a02ed55b60155fe51a403aa268a1179e37ee363bb12057761f40e6591d1","id":"c6af6e69-6dee-4db6-be57-c36fa894f7df","at":"2027-01-02T14:37:35.702837Z","run":"_org","seq":10,"runPrev":"22630a02ed55b60155fe51a403aa268a1179e37ee363bb12057761f40e6591d1","epoch":1,"actor":"key-0baaa901bfee42128c061319f938e6ab","kind":"BreakGlass","selection":{"$sealed":"AQ7tEFj4G0XvoHglX3tcA1fGolKsBQVefxhBKT7VtwsR843SFXCownEuCvqmmGUxaQUcE1mvOG25nLEU6yBJc8IY6d8R9/wKZ08hWnD9aFaohNL1PRaOc7WU60+/v8Mu04Cion1Iz3PcjhRaxYvuafx/ID6FCGPznMmtLJnL5Z31R47gRls="},"reason":"$sealed:AQ7tEFj4G0XvoHglX3tcA1cUY53N+Sz1R/XkZF3zeXRRnb6X0HvOpj2dE54Jyr9023AvhwcqM+wT"}
25	11	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	t\\245\\334'\\225W\\217\\246\\301\\367\\002\\332\\353\\026\\307\\3701\\013\\210\\003\\313\\341\\236]!\\030'\\353\\215\\213c\\366	{"v":1,"org":"acme","index":25,"prev":"6700b10b5bb63de0a69d759fad34ee3baef8baa609af0594303d3dd633bcabf3","id":"af531070-7238-4587-b1e9-5bdc4dd97203","at":"2027-01-02T14:37:35.709044Z","run":"_org","seq":11,"runPrev":"6700b10b5bb63de0a69d759fad34ee3baef8baa609af0594303d3dd633bcabf3","epoch":1,"actor":"key-0baaa901bfee42128c061319f938e6ab","kind":"BreakGlass","selection":{"$sealed":"AQ7tEFj4G0XvoHglX3tcA1dtmuzzWMwmerGeYMoVdb7OQWXJkd9w9VJG1rCG+PIw+4XnFFZllR9NluwLghXCbh+wWNu0NgVIoyehT/6lHsbpTTKuYrfjZZj7IQD/JYoN8csIvZs+"},"reason":"$sealed:AQ7tEFj4G0XvoHglX3tcA1fdXJvHVscFjxkCliwJRtzgMrSunrrXfEfk9Kq9iiHCxozqMagC6LPs"}
26	12	\N	\N	\N	0	\N	acme	_org	\N	BreakGlass	\N	{\\251\\254'i])\\014\\355\\304\\362\\021\\212\\2632<\\211\\011 \\202\\263\\336\\375Z\\243L\\233Mi\\223p\\323	{"v":1,"org":"acme","index":26,"prev":"74a5dc2795578fa6c1f702daeb16c7f8310b8803cbe19e5d211827eb8d8b63f6","id":"b1ecbc16-281d-4e98-82bc-51db3105328b","at":"2027-01-02T14:37:35.733451Z","run":"_org","seq":12,"runPrev":"74a5dc2795578fa6c1f702daeb16c7f8310b8803cbe19e5d211827eb8d8b63f6","epoch":1,"actor":"key-0baaa901bfee42128c061319f938e6ab","kind":"BreakGlass","selection":{"$sealed":"AQ7tEFj4G0XvoHglX3tcA1emUJx493KKhtxksGxXdCxFtRuBMIw9MGq2SnUuPWive55LgWx/RoTBelSDQ7XVhGaiIPIT8oXZXE5RvSmj/4Y3a1tM0NeD1C2iZ2YXqn+9wCbBoptW"},"reason":"$sealed:AQ7tEFj4G0XvoHglX3tcA1cfHRK9zxLpe3bLepec7WIlxlx+zxlYmaSWTduGS/wZ95rizWbPw1aM"}
\.


--
-- Data for Name: orgs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.orgs (org, stamp, size, head, at, version) FROM stdin;
acme	70450f7f-77a8-4ef2-8c55-a0ddff8a38f6	27	{\\251\\254'i])\\014\\355\\304\\362\\021\\212\\2632<\\211\\011 \\202\\263\\336\\375Z\\243L\\233Mi\\223p\\323	2027-01-02 14:37:35.733451+00	4
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (org, run, "position", created_at, subject, case_name, agent, epoch, budget, state, outcome) FROM stdin;
acme	_org	0	2027-01-02 14:37:33.936775+00	\N	\N	\N	1	\N	open	\N
acme	done	2	2027-01-02 14:37:34.210173+00	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	ticket-9	\N	1	\N	sealed	refunded
acme	01a2d6d5-a0c5-75d1-be32-c34376241b0d	12	2027-01-02 14:37:34.290166+00	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	\N	\N	1	\N	open	\N
acme	01a2d6d5-a0dc-776d-81c6-7976cdebf193	14	2027-01-02 14:37:34.308315+00	e1da9218-9485-4d87-8c47-b7ab9f077b18	\N	\N	1	\N	open	\N
acme	01a2d6d5-a58c-758a-bfcf-9cd283c4e230	21	2027-01-02 14:37:35.513736+00	e6965246-7bd5-46a9-80f8-d3df6d7ba7ca	\N	\N	1	\N	open	\N
\.


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tombstones (org, id, erasure) FROM stdin;
acme	afd0bfc8-350a-4754-9b4a-c85f26e1338e	01a2d6d5-a0f7-75b3-b4ac-c4bde6328491
acme	e1da9218-9485-4d87-8c47-b7ab9f077b18	01a2d6d5-a0f7-75b3-b4ac-c4bde6328491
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

CREATE INDEX calls_deadline ON public.calls USING btree (deadline) WHERE (status = ANY (ARRAY['pending'::text, 'running'::text]));


--
-- Name: calls_idempotency; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX calls_idempotency ON public.calls USING btree (idempotency) WHERE (idempotency IS NOT NULL);


--
-- Name: calls_ran; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_ran ON public.calls USING btree (fingerprint, started_at) WHERE (status = ANY (ARRAY['running'::text, 'succeeded'::text, 'in_doubt'::text]));


--
-- Name: calls_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_run ON public.calls USING btree (run, org, id);


--
-- Name: calls_status; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_status ON public.calls USING btree (status, org, id);


--
-- Name: calls_subject; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_subject ON public.calls USING btree (subject, status, id);


--
-- Name: calls_token; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_token ON public.calls USING btree (token_hash) WHERE (status = 'pending'::text);


--
-- Name: calls_tool; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_tool ON public.calls USING btree (tool, org, id);


--
-- Name: calls_twin; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_twin ON public.calls USING btree (twin, id) WHERE ((status = ANY (ARRAY['pending'::text, 'running'::text, 'in_doubt'::text])) OR uncollected);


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

CREATE INDEX runs_order ON public.runs USING btree ("position", org);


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

