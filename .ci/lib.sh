# shellcheck shell=bash
# Helpers for the steps in .ci/steps. Source this file from the repository's root.
#
# It turns on strict mode and sets:
#   ROOT         the repository
#   CACHE        kept between runs
#   SCRATCH      removed when the step ends
#   COUNTERSIGN  the binary under test

set -euo pipefail

ROOT=$PWD
CACHE=$ROOT/target/ci
SCRATCH=$(mktemp -d)
COUNTERSIGN=${COUNTERSIGN:-$ROOT/target/debug/countersign}
NODE_VERSION=22.20.0
export ROOT CACHE SCRATCH COUNTERSIGN
mkdir -p "$CACHE"

_started=()

# Ends what `background` started, newest first.
_finish() {
    local status=$? i
    for ((i = ${#_started[@]} - 1; i >= 0; i--)); do
        stop "${_started[i]}"
    done
    if ((status != 0)) && [[ -s $SCRATCH/service.log ]]; then
        echo "--- the end of the service's log" >&2
        tail -n 30 "$SCRATCH/service.log" >&2
    fi
    rm -rf "$SCRATCH"
    exit "$status"
}
trap _finish EXIT
trap 'exit 130' INT
trap 'exit 143' TERM

fail() {
    echo "error: $*" >&2
    exit 1
}

# background COMMAND...: runs it until the step ends, and sets BACKGROUND_PID.
background() {
    "$@" &
    BACKGROUND_PID=$!
    _started+=("$BACKGROUND_PID")
}

# stop PID: ends a process that `background` started, by force after 20 seconds.
stop() {
    local i
    for i in "${!_started[@]}"; do
        [[ ${_started[i]} == "$1" ]] || continue
        _started[i]=
        kill "$1" 2>/dev/null || return 0
        timeout 20 tail --pid="$1" --sleep-interval=0.05 -f /dev/null || kill -9 "$1"
        wait "$1" 2>/dev/null || true
    done
}

# wait_for COMMAND...: repeats it until it succeeds, for at most a minute.
wait_for() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.1
    done
}

# free_port: prints a loopback port that nothing listens on.
free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# apt_install PACKAGE...: installs the Debian packages that are missing.
apt_install() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# _cached DIR INSTALLER ARG...: runs `INSTALLER DIR ARG...` unless DIR was built from the same arguments.
_cached() {
    local dir=$1 installer=$2
    shift 2
    [[ -f $dir/.installed && $(<"$dir/.installed") == "$*" ]] && return
    rm -rf "$dir"
    mkdir -p "$dir"
    "$installer" "$dir" "$@"
    echo "$*" >"$dir/.installed"
}

_pip_install() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

_npm_install() {
    npm install --prefix "$1" --no-package-lock --no-audit --no-fund --loglevel=error "${@:2}"
}

_conda_install() {
    rmdir "$1"
    micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# conda_env NAME PACKAGE=VERSION...: puts programs from conda-forge on PATH. Needs micromamba.
conda_env() {
    _cached "$CACHE/conda-$1" _conda_install "${@:2}"
    PATH=$CACHE/conda-$1/bin:$PATH
}

# python_env NAME PACKAGE==VERSION...: puts a virtual environment on PATH, and sets PYTHON_DIR.
python_env() {
    export PYTHON_DIR=$CACHE/python-$1
    _cached "$PYTHON_DIR" _pip_install "${@:2}"
    PATH=$PYTHON_DIR/bin:$PATH
}

# node_env NAME PACKAGE@VERSION...: puts the packages' commands on PATH, and sets NODE_DIR, which holds node_modules.
# `require` finds them from anywhere; `import` only from a script copied into NODE_DIR.
node_env() {
    export NODE_DIR=$CACHE/node-$1
    export NODE_PATH=$NODE_DIR/node_modules
    _cached "$NODE_DIR" _npm_install "${@:2}"
    PATH=$NODE_PATH/.bin:$PATH
}

# node22: puts Node 22 first on PATH. Call it before node_env.
node22() {
    local package
    package=node-linux-$(node -p process.arch)
    _cached "$CACHE/node22" _npm_install "$package@$NODE_VERSION"
    PATH=$CACHE/node22/node_modules/$package/bin:$PATH
}

# start_service CONFIG [ARG...]: serves CONFIG on a private PostgreSQL, at LISTEN or else any loopback port.
# Sets COUNTERSIGN_URL, SERVICE_PID, SERVICE_CONFIG and DATA_DIR. The log is $SCRATCH/service.log.
start_service() {
    export SERVICE_CONFIG=$1 DATA_DIR=$SCRATCH/data
    local out=$SCRATCH/service.out deadline=$((SECONDS + 60))
    : >"$out"
    background "$COUNTERSIGN" serve --config "$1" --data-dir "$DATA_DIR" --listen "${LISTEN:-127.0.0.1:0}" "${@:2}" \
        >"$out" 2>>"$SCRATCH/service.log"
    export SERVICE_PID=$BACKGROUND_PID COUNTERSIGN_URL=
    until [[ $COUNTERSIGN_URL ]]; do
        kill -0 "$SERVICE_PID" 2>/dev/null || fail "the service did not start"
        ((SECONDS < deadline)) || fail "the service took over a minute to start"
        sleep 0.1
        COUNTERSIGN_URL=$(sed -n 's/^countersign listening on //p' "$out")
    done
}

# new_key ROLE[,ROLE...] [ARG...]: prints a key of the org ORG (default acme), as in `new_key approver --user alice`.
new_key() {
    local role roles=()
    for role in ${1//,/ }; do
        roles+=(--role "$role")
    done
    "$COUNTERSIGN" keys create --data-dir "$DATA_DIR" --org "${ORG:-acme}" --name "${1//,/-}-$RANDOM" "${roles[@]}" "${@:2}"
}
