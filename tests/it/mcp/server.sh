#!/bin/sh
# An MCP server on stdio that speaks the revision $1. It lists tools.json, answers a call with
# result.json unless the tool's name says otherwise, and notes all it does in its directory.
revision=$1

# A grandchild that holds the pipes and ignores SIGTERM.
(trap '' TERM && exec sleep 300) &
printf '%s\n%s\n' $$ $! >>pids
echo "A banner that is not JSON"

answer() { printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$1"; }
text() { answer '"result":{"isError":'"$1"',"content":[{"type":"text","text":"'"$2"'"}]}'; }

while read -r line; do
    printf '%s\n' "$line" >>received
    printf '%s\n' "$line" >&2
    id=${line#*'"id":'}
    id=${id%%,*}
    case $revision$line in
    2026*'"server/discover"'*)
        answer '"result":{"resultType":"complete","supportedVersions":["2026-07-28"],"capabilities":{"tools":{}},"ttlMs":0,"cacheScope":"public"}' ;;
    2025-06*'"server/discover"'*) exit 1 ;;
    2025*'"initialize"'*)
        answer '"result":{"protocolVersion":"'"$revision"'","capabilities":{"tools":{}},"serverInfo":{"name":"mock","version":"1"}}' ;;
    *'"notifications/'*) ;;
    *'"tools/list"'*) answer '"result":{"ttlMs":60000,"cacheScope":"public","tools":'"$(cat tools.json)"'}' ;;
    *'"name":"crash"'*) kill -9 $$ ;;
    *'"name":"hang"'*) ;;
    *'"name":"flood"'*) yes | tr -d '\n' ;;
    *'"name":"environment"'*) text false "$(env | tr '\n' ' ')" ;;
    *'"name":"refuse"'*) text true "No access with $API_TOKEN" ;;
    *'"tools/call"'*) answer '"result":'"$(cat result.json)" ;;
    *) answer '"error":{"code":-32601,"message":"No such method"}' ;;
    esac
done
