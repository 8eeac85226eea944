#!/usr/bin/env bash
# Drives the inbox in headless Chromium, and signs in through a real OpenID provider.
# With SCREENSHOTS=DIR it keeps a picture of every page there.
# shellcheck source=.ci/lib.sh
. .ci/lib.sh

command -v chromium >/dev/null || apt_install chromium fonts-liberation
node22
node_env inbox playwright-core@1.64.1 axe-core@4.14.1 oidc-provider@9.16.1 \
    eslint@10.17.0 @eslint/js@10.0.1 globals@17.15.1 typescript@7.1.2

here=tests/outside/inbox
eslint --config "$here/eslint.config.cjs" "$here" src/ui/assets
tsc --noEmit --strict --allowJs --checkJs --target es2022 --lib es2022,dom --types '' src/ui/assets/live.js

# The provider has another host name than the service, so the way back is cross-site, as in production.
LISTEN=127.0.0.1:$(free_port)
ISSUER=http://localhost:$(free_port)
SHOP=http://127.0.0.1:$(free_port)
CHROMIUM=$(command -v chromium)
export LISTEN ISSUER SHOP CHROMIUM

start_service "$here/countersign.yaml"
AGENT_KEY=$(new_key orchestrator)
ADMIN_KEY=$(new_key admin)
OPERATOR_KEY=$(new_key operator,auditor --user omar)
export AGENT_KEY ADMIN_KEY OPERATOR_KEY

node --test-reporter=spec "$here/inbox.test.cjs"
