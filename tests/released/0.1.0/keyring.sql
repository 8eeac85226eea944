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
1	keyring	2027-01-02 15:00:51.855929+00	t	\\007\\246H\\001\\017\\342\\332\\360S\\245\\204Ed\\317\\215-y\\246d\\234\\301\\260\\303O\\227;\\022p\\273\\001iR\\377\\254\\273zVnu\\026MU\\366\\035\\304\\235\\251*	4453833
\.


--
-- Data for Name: destructions; Type: TABLE DATA; Schema: keyring; Owner: -
--

COPY keyring.destructions (org, erasure, generation) FROM stdin;
acme	01a2d6ea-f4a4-7238-9302-51516490144e	1
\.


--
-- Data for Name: keys; Type: TABLE DATA; Schema: keyring; Owner: -
--

COPY keyring.keys (org, id, master, wrapped, lookup, name, subject, case_name) FROM stdin;
	14cad210-a9c3-4b49-b351-befc2dfddbfd	4ba5dde1-4832-5bba-ab7a-b1a9a14be1c4	AUul3eFIMlu6q3qxqaFL4cReuxnG3lfmoYUsqE7OtZRRUBny5irvmeO6ge9FPSBbXxXfLFCatpR9HJTw2Y8GEo6WXO+QQPsIW5a8DuZouaaG	\N	\N	\N	\N
acme	51d14195-b2bb-4c7f-b071-b00c33412ca1	4ba5dde1-4832-5bba-ab7a-b1a9a14be1c4	AUul3eFIMlu6q3qxqaFL4cQWQyeKxg88Q6X9BY+Wwa+1cS70JykFCNeNlfeIT5gKdTEtRs0+UbYdb7/+D36EGsVQcLCNvWWOExSwf+2qlb+5	\N	\N	\N	\N
acme	3e2b86e7-361e-4530-9ed8-a0f2c0303471	4ba5dde1-4832-5bba-ab7a-b1a9a14be1c4	AUul3eFIMlu6q3qxqaFL4cRB85R66PUWGB+M8LdA2cdtV1N3ktJ/zIPFrYffXlD/HRxkyOyDqJ/hQpX/so0nLhV5GEiItHnM3e2TTTpDdhq8	1H8\\3033\\352\\252\\316\\266&s#\\316 ]]:\\215\\361\\262\\203\\247\\370Ae34d\\016g\\017\\214	AT4rhuc2HkUwntig8sAwNHG7QIGPTwMva1dfzRXn+y916kezf1BM9ffbd/3e5n9TeUUTV4Ra	\N	\N
acme	c16a3690-ea47-4191-a302-b4dba8d2e88f	4ba5dde1-4832-5bba-ab7a-b1a9a14be1c4	AUul3eFIMlu6q3qxqaFL4cQAaEKvdBKWfhf/YWBLyqZPAS68zti3AqEIoOWHofe5tYaH8v3kyaTJIYnkjhwUGuLnVL0f2lVWbGsARblG+bg2	\N	\N	3e2b86e7-361e-4530-9ed8-a0f2c0303471	ticket-9
acme	a169c878-012a-461f-9556-3be8ac34be9f	4ba5dde1-4832-5bba-ab7a-b1a9a14be1c4	AUul3eFIMlu6q3qxqaFL4cQ4TTgfa5kP4aCxd3IcttPgNn1M+5dj7p6X6u4af1icrckjvyWEgXfUpIBow6dAVe1XnsxVi8a2cMsaWnrucAkc	\N	\N	3e2b86e7-361e-4530-9ed8-a0f2c0303471	
\.


--
-- Data for Name: masters; Type: TABLE DATA; Schema: keyring; Owner: -
--

COPY keyring.masters (generation, id) FROM stdin;
1	4ba5dde1-4832-5bba-ab7a-b1a9a14be1c4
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

