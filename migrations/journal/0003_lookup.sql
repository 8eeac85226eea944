-- Each record with whether its key has been erased, by itself or with its user.
CREATE VIEW records AS
    SELECT j.*, EXISTS (SELECT FROM tombstones t WHERE t.org = j.org AND t.id IN (j.key, j.subject)) AS erased
    FROM journal j;

-- Every record of the calls `ids`, numbered as they were asked for; a confirmed call's first comes
-- with its row. A record with more than `longest` bytes comes empty. Each approval runs this, so it
-- is a function for the same reasons as the ledger's.
CREATE FUNCTION call_records(orgs text[], ids uuid[], longest bigint) RETURNS TABLE (
    n bigint, index bigint, subject uuid, key uuid, event text, erased boolean, record bytea,
    state json, now timestamptz
) LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan SET jit = off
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
