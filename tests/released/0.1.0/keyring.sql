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
-- Name: keyring; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA keyring;


--
-- Name: newest_master(); Type: FUNCTION; Schema: keyring; Owner: -
--

CREATE FUNCTION keyring.newest_master() RETURNS uuid
    LANGUAGE plpgsql
    AS $$
BEGIN
    LOCK keyring.masters IN ROW SHARE MODE;
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    RETURN (SELECT id FROM keyring.masters ORDER BY generation DESC LIMIT 1);
END $$;


--
-- Name: obtain(uuid, text[], bytea[], text[], uuid[], text[], text[], uuid[], text[]); Type: FUNCTION; Schema: keyring; Owner: -
--

CREATE FUNCTION keyring.obtain(offered_master uuid, orgs text[], lookups bytea[], cases text[], user_ids uuid[], user_keys text[], names text[], data_ids uuid[], data_keys text[]) RETURNS TABLE(n bigint, user_id uuid, user_key text, data_id uuid, data_key text)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET lock_timeout TO '8s'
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


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: _sqlx_migrations; Type: TABLE; Schema: keyring; Owner: -
--

CREATE TABLE keyring._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: destructions; Type: TABLE; Schema: keyring; Owner: -
--

CREATE TABLE keyring.destructions (
    org text NOT NULL COLLATE pg_catalog."C",
    erasure uuid NOT NULL,
    generation integer NOT NULL
);


--
-- Name: keys; Type: TABLE; Schema: keyring; Owner: -
--

CREATE TABLE keyring.keys (
    org text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    master uuid NOT NULL,
    wrapped text NOT NULL,
    lookup bytea,
    name text,
    subject uuid,
    case_name text COLLATE pg_catalog."C"
);


--
-- Name: masters; Type: TABLE; Schema: keyring; Owner: -
--

CREATE TABLE keyring.masters (
    generation integer NOT NULL,
    id uuid NOT NULL
);


--
-- Name: masters_generation_seq; Type: SEQUENCE; Schema: keyring; Owner: -
--

ALTER TABLE keyring.masters ALTER COLUMN generation ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME keyring.masters_generation_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: keyring; Owner: -
--

COPY keyring._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) FROM stdin;
1	keyring	2027-01-04 20:52:55.627984+00	t	\\264>s\\373\\346 \\355;:5\\211\\245\\237e@\\030\\020\\254$\\012\\352\\356\\371\\026\\307\\345\\3278\\363\\006\\012 t\\025\\034F\\204E\\301\\033\\207\\361\\251J\\372UO\\216	3725407
\.


--
-- Data for Name: destructions; Type: TABLE DATA; Schema: keyring; Owner: -
--

COPY keyring.destructions (org, erasure, generation) FROM stdin;
acme	01a2e279-ff4c-759e-98ef-259b74eb500d	1
\.


--
-- Data for Name: keys; Type: TABLE DATA; Schema: keyring; Owner: -
--

COPY keyring.keys (org, id, master, wrapped, lookup, name, subject, case_name) FROM stdin;
	dff3fe0b-db0b-4b0d-bb21-fbbf8a8ce04e	fe83a966-ae8d-3610-a871-d7cd298b2be2	Af6DqWaujTYQqHHXzSmLK+JBv8691ZAiiYqcJ5SQpJ0QDdjIp9dTE2ZBpFdI5g+BM0+MJo9JmJqsxrgmSuh53kJz+/yqdC36+GCGC/DJ+Tqr	\N	\N	\N	\N
acme	e6615792-88a8-4a4f-a0b8-3f23fea5f276	fe83a966-ae8d-3610-a871-d7cd298b2be2	Af6DqWaujTYQqHHXzSmLK+K9e5RQJUWQpMoKIoLyzToJfWAMCK/6Kttcswq/275YYL0Rxg1mcWffilOSfb9+Fkv+PWR4tdrdcV1Cjy6yMlNS	\N	\N	\N	\N
acme	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	fe83a966-ae8d-3610-a871-d7cd298b2be2	Af6DqWaujTYQqHHXzSmLK+LetUacnE/i5d1QAZXbyP2Qzhed8UgTJH5akq6x6IjNzj1ySbbh0FOTLqLgVW9HrdIkDxoD5kCGVx56kiM6lj/Y	\\364\\236\\241\\013\\256&Pq\\275j\\301-\\310H$\\316\\2372\\365'\\377\\325\\0132"ey\\251\\231\\024\\303\\235	AXLf6tzefUzBthZQsrLrNtcENtG7mEtV/aQRjvfjCZwXSIkUv2khypBuZpi+Z+zHEoR/x4ty	\N	\N
acme	e4b2bd3c-cc24-4192-9a6b-06750bb2b4e9	fe83a966-ae8d-3610-a871-d7cd298b2be2	Af6DqWaujTYQqHHXzSmLK+KLghvE5h/BHaX8noCMfMALic0x3UMWVeyme14mFg3iG15gMfgWxsbPX14SmxXu/ixv2Wo3kxolpTPJu5N/Y9n6	\N	\N	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	ticket-9
acme	28f665c9-2a58-43ae-94a8-d58e9ebc1c04	fe83a966-ae8d-3610-a871-d7cd298b2be2	Af6DqWaujTYQqHHXzSmLK+Llem/EX7Lgb+UrdmEWGbh3yRY2dzoMPYD/kb2tOH3vwc9DtnJ60UCj/enRuQd8xUhKwng4wLmViXxy4hSubDxb	\N	\N	72dfeadc-de7d-4cc1-b616-50b2b2eb36d7	
\.


--
-- Data for Name: masters; Type: TABLE DATA; Schema: keyring; Owner: -
--

COPY keyring.masters (generation, id) FROM stdin;
1	fe83a966-ae8d-3610-a871-d7cd298b2be2
\.


--
-- Name: masters_generation_seq; Type: SEQUENCE SET; Schema: keyring; Owner: -
--

SELECT pg_catalog.setval('keyring.masters_generation_seq', 1, true);


--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: keyring; Owner: -
--

ALTER TABLE ONLY keyring._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: destructions destructions_pkey; Type: CONSTRAINT; Schema: keyring; Owner: -
--

ALTER TABLE ONLY keyring.destructions
    ADD CONSTRAINT destructions_pkey PRIMARY KEY (org, erasure);


--
-- Name: keys keys_pkey; Type: CONSTRAINT; Schema: keyring; Owner: -
--

ALTER TABLE ONLY keyring.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (org, id);


--
-- Name: masters masters_id_key; Type: CONSTRAINT; Schema: keyring; Owner: -
--

ALTER TABLE ONLY keyring.masters
    ADD CONSTRAINT masters_id_key UNIQUE (id);


--
-- Name: masters masters_pkey; Type: CONSTRAINT; Schema: keyring; Owner: -
--

ALTER TABLE ONLY keyring.masters
    ADD CONSTRAINT masters_pkey PRIMARY KEY (generation);


--
-- Name: keys_case; Type: INDEX; Schema: keyring; Owner: -
--

CREATE INDEX keys_case ON keyring.keys USING btree (org, case_name) WHERE (case_name <> ''::text);


--
-- Name: keys_data; Type: INDEX; Schema: keyring; Owner: -
--

CREATE UNIQUE INDEX keys_data ON keyring.keys USING btree (subject, case_name) WHERE (subject IS NOT NULL);


--
-- Name: keys_org; Type: INDEX; Schema: keyring; Owner: -
--

CREATE UNIQUE INDEX keys_org ON keyring.keys USING btree (org) WHERE ((lookup IS NULL) AND (subject IS NULL));


--
-- Name: keys_user; Type: INDEX; Schema: keyring; Owner: -
--

CREATE UNIQUE INDEX keys_user ON keyring.keys USING btree (lookup) WHERE (lookup IS NOT NULL);


--
-- PostgreSQL database dump complete
--

