#!/usr/bin/env bash
# Runs the fault tests again, with PgBouncer in transaction mode in front of PostgreSQL.
# shellcheck source=.ci/lib.sh
. .ci/lib.sh

apt_install pgbouncer shellcheck
shellcheck -x "$0"

COUNTERSIGN_TEST_PGBOUNCER=/usr/sbin/pgbouncer cargo test --locked --test it -- --test-threads 4 faults::
