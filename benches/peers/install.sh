# shellcheck shell=bash
# Installs the peers from their registries, and the checkers of their scripts. Source .ci/lib.sh first.

python_env peers dbos==3.9.0 langgraph==1.3.6 langgraph-checkpoint-postgres==3.3.1 'psycopg[binary,pool]==3.3.11' urllib3==2.8.1 \
    mypy==2.5.0 ruff==0.17.8
node22
node_env peers @restatedev/restate-server@1.8.1 @restatedev/restate-sdk@1.17.2 \
    eslint@9.39.1 @eslint/js@9.39.1 typescript@5.9.3 @types/node@20.19.43
