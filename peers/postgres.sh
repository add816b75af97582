#!/usr/bin/env bash
# Runs a command with TEST_DATABASE_URL set to a throw-away PostgreSQL, which is removed afterwards:
#
#     peers/postgres.sh cargo test
#
# The server also speaks TLS, as `localhost`, with the root certificate in TEST_DATABASE_ROOT_CERT.
set -euo pipefail
[ $# -gt 0 ] || { echo "usage: $0 COMMAND [ARGUMENT]..." >&2; exit 2; }

find_programs() {
    local initdb
    initdb=$(compgen -G '/usr/lib/postgresql/*/bin/initdb' | sort -V | tail -n 1) || initdb=$(command -v initdb) || return
    dirname "$initdb"
}

if ! programs=$(find_programs); then
    [ "$(id -u)" = 0 ] || { echo "PostgreSQL's initdb is not on the PATH: install PostgreSQL first." >&2; exit 1; }
    (apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y postgresql openssl) >&2
    programs=$(find_programs)
fi

folder=$(mktemp -d)
# PostgreSQL refuses to run as root.
as_owner() (
    cd "$folder"
    if [ "$(id -u)" = 0 ]; then runuser -u nobody -- "$@"; else "$@"; fi
)
clean_up() {
    as_owner "$programs/pg_ctl" stop --pgdata data --mode immediate >/dev/null 2>&1 || true
    rm -rf "$folder"
}
trap clean_up EXIT
[ "$(id -u)" != 0 ] || chown nobody "$folder"

password=$(openssl rand -hex 16)
echo "$password" >"$folder/password"
as_owner "$programs/initdb" --pgdata data --username aif --pwfile password --auth scram-sha-256 \
    --encoding UTF8 --no-locale --no-sync >/dev/null

certify() { as_owner openssl req -x509 -newkey rsa:2048 -nodes -days 2 "$@" 2>/dev/null; }
certify -subj /CN=root -keyout root.key -out root.crt
certify -subj /CN=localhost -keyout data/server.key -out data/server.crt -CA root.crt -CAkey root.key \
    -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:false

# PostgreSQL cannot pick a free port by itself.
for attempt in 1 2 3 4 5; do
    port=$((20000 + RANDOM % 10000))
    options="-h 127.0.0.1 -p $port -c unix_socket_directories= -c ssl=on -c fsync=off -c max_connections=300"
    as_owner "$programs/pg_ctl" start --pgdata data --log log --options "$options" >/dev/null && break
    [ "$attempt" != 5 ] || { cat "$folder/log" >&2; exit 1; }
done

TEST_DATABASE_URL="postgres://aif:$password@127.0.0.1:$port/postgres" TEST_DATABASE_ROOT_CERT="$folder/root.crt" "$@"
