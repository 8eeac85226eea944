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
1	keyring	2027-01-02 15:17:30.581466+00	t	\\007\\246H\\001\\017\\342\\332\\360S\\245\\204Ed\\317\\215-y\\246d\\234\\301\\260\\303O\\227;\\022p\\273\\001iR\\377\\254\\273zVnu\\026MU\\366\\035\\304\\235\\251*	4150000
\.


--
-- Data for Name: destructions; Type: TABLE DATA; Schema: keyring; Owner: -
--

COPY keyring.destructions (org, erasure, generation) FROM stdin;
acme	01a2d6fa-31ff-77ef-a30c-2bd49bb0dce6	1
\.


--
-- Data for Name: keys; Type: TABLE DATA; Schema: keyring; Owner: -
--

COPY keyring.keys (org, id, master, wrapped, lookup, name, subject, case_name) FROM stdin;
	11b5491d-6c3d-42c8-8d01-ea71aed95740	8f3afb08-3300-4a24-df24-0aab1c2c983a	AY86+wgzAEok3yQKqxwsmDpT7owXtCEimw6W9nfdECp3I6Wx7nFwAkR5kYtp6/ctEG6ptiDJ5l37hq2JLCp3GNRe4pFE938mMwAvd94rKBCI	\N	\N	\N	\N
acme	e45bb46b-6020-40e4-bad2-31cfd0998e69	8f3afb08-3300-4a24-df24-0aab1c2c983a	AY86+wgzAEok3yQKqxwsmDrBObiFLIgJ7UxKf0ixLUBqVBDkPySYQ3x8iNIcAGH5W1udoLc3wFFsprhWmZGK/NU4Q4b1hbSoTo0VG3HK+jOd	\N	\N	\N	\N
acme	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	8f3afb08-3300-4a24-df24-0aab1c2c983a	AY86+wgzAEok3yQKqxwsmDqTlkA5DjmyjHskXvjCSfgsa8OaCRvk5gG5AG7yNFhuyfY9atWu/APlFYQFnLXUHF0UBKv9oUm2pT8ZzxGKoy/S	5\\303\\336g\\366\\013\\344\\023E\\305@y\\265\\240 \\252Tu\\325X_gs\\243p\\237\\363N\\232y\\025j	AZvklA5fTk+IhRX+O16fEmsRUphQ/ezVRtYsPIxvFCmrBbeCgiluNkOUbgiUJcgH1JfaGlpt	\N	\N
acme	134eb930-0308-4058-83c3-f2d212772f68	8f3afb08-3300-4a24-df24-0aab1c2c983a	AY86+wgzAEok3yQKqxwsmDoKljqBcvdrf15ocl4imlow0FEaggCdyLi7SYIk2HUwieazC04xbnuIqJFk5iQ2vSHnjN8/Br9OaVxAYeQMp9bX	\N	\N	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	ticket-9
acme	071342d2-bc92-4bc1-aff3-d7d9127d2cae	8f3afb08-3300-4a24-df24-0aab1c2c983a	AY86+wgzAEok3yQKqxwsmDoY0i1ye6ZbSfONOtDphDQ+2nTlALByaGzBAa+ZTld3cYDS0TSzXls5OIB0CUbddWvgY2KoOs8xsPyQ129a2O4U	\N	\N	9be4940e-5f4e-4f88-8515-fe3b5e9f126b	
\.


--
-- Data for Name: masters; Type: TABLE DATA; Schema: keyring; Owner: -
--

COPY keyring.masters (generation, id) FROM stdin;
1	8f3afb08-3300-4a24-df24-0aab1c2c983a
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

