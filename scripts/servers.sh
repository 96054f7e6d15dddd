#!/usr/bin/env bash
# Real servers for the tests, on loopback and without Docker.
# They need Linux, Java 21 or later, and Debian's maven redis-server unzip curl openssl procps python3. The makers'
# Maven artifacts are fetched into ~/.cache/matome-servers and checked by their hashes. Started by root, the servers
# run as nobody.
#
#   servers.sh start [NAME...]   fetch and start elasticsearch, opensearch and redis, or those named
#   servers.sh stop NAME...      stop these; the next start finds their ports and data again
#   servers.sh stop              stop all, and delete their data
#
# The addresses go to `env` in the folder MATOME_TEST_SERVERS (default: .servers in the checkout), which
# `make test-all` reads. To test against other servers, stop these and set the variables yourself:
#
#   MATOME_TEST_ELASTICSEARCH, MATOME_TEST_OPENSEARCH   an address as in MATOME_STORE, with a login for matome*
#   the same with _CA                                   the CA file
#   the same with _ADMIN, _VIEWER, _READER, _WRITER     with a superuser; one who only reads matome*; one who only reads
#                                                       source*; one who may write back there. Each defaults to the first
#   MATOME_TEST_REDIS                                   redis://...
#   MATOME_TEST_REQUIRE=1                               a missing server fails its tests, instead of skipping them
#
# The tests make and delete indices named matome-test-... and source-test-...
set -euo pipefail

ELASTICSEARCH=8.19.21
OPENSEARCH=3.6.0
KUROMOJI=3.8.0
LUCENE=10.4.0
ALL=(elasticsearch opensearch redis)
# A test run is too short for the optimizing compiler to repay its CPU time.
JVM="-Xms512m -Xmx512m -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=160m"

state=${MATOME_TEST_SERVERS:-$(cd "$(dirname "$0")/.." && pwd)/.servers}
[[ $state == /* ]] || state=$PWD/$state
cache=${XDG_CACHE_HOME:-$HOME/.cache}/matome-servers
run=$(readlink "$state/run" || true)

fail() {
    echo "servers.sh: $*" >&2
    exit 1
}

need() {
    for program; do command -v "$program" >/dev/null || fail "$program is not installed."; done
}

# The search servers refuse to run as root.
unprivileged() {
    if ((EUID == 0)); then
        setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@"
    else
        "$@"
    fi
}

hand_over() {
    if ((EUID == 0)); then chown -R nobody "$1"; fi
}

java_home() {
    local home major
    for home in "${JAVA_HOME:-}" "$(dirname "$(dirname "$(readlink -f "$(command -v java)")")")" /usr/lib/jvm/*; do
        major=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$home/release" 2>/dev/null || true)
        if ((${major:-0} >= 21)); then
            echo "$home"
            return
        fi
    done
    fail "The search servers need Java 21 or later. Install it, or name its folder in JAVA_HOME."
}

# fetch COORDINATES FILE SHA256
fetch() {
    [[ -f $cache/$2 ]] && return
    need mvn
    mkdir -p "$cache"
    local partial
    partial=$(mktemp -d "$cache/partial.XXXXXX")
    echo "Fetching $2"
    (cd "$partial" && mvn -q -B dependency:copy -Dartifact="$1" -DoutputDirectory=. >log 2>&1) ||
        fail "Maven could not fetch $1: $(cat "$partial/log")"
    [[ $(openssl dgst -sha256 -r "$partial/$2") == "$3 "* ]] || fail "$partial/$2 has the wrong checksum."
    mv "$partial/$2" "$cache/$2"
    rm -r "$partial"
}

fetch_elasticsearch() {
    fetch "org.elasticsearch.distribution.integ-test-zip:elasticsearch:$ELASTICSEARCH:zip" \
        "elasticsearch-$ELASTICSEARCH.zip" 215d5f3dbf0609a149f6218a9e47b6ae2df34ebbff3c5754e35f15a5e5393c8a
}

fetch_opensearch() {
    fetch "org.opensearch.distribution.integ-test-zip:opensearch:$OPENSEARCH:zip" \
        "opensearch-$OPENSEARCH.zip" a91faa1dc1cadc78cb278b4f63847e19e1627a4e9de698e14e7efc14ee37b286
    fetch "org.opensearch.plugin:analysis-kuromoji:$KUROMOJI" \
        "analysis-kuromoji-$KUROMOJI.jar" 53d9b85d90390967d7abaef87183ce8f323c9af838b4d251162094af0b0725d7
    fetch "org.apache.lucene:lucene-analysis-kuromoji:$LUCENE" \
        "lucene-analysis-kuromoji-$LUCENE.jar" 8421d95800c264a048e6a526e21f36e5eee4268f407f3c58fb7a682e96a2c118
}

# Below the range of outgoing connections, so that the port is still free after a stop.
free_port() {
    python3 - <<'PYTHON'
import contextlib, random, socket
for port in random.sample(range(20000, 32000), 100):
    with contextlib.suppress(OSError), socket.socket() as probe:
        probe.bind(("127.0.0.1", port))
        print(port)
        break
PYTHON
}

# unpack NAME VERSION, into $home
unpack() {
    unzip -q "$cache/$1-$2.zip" -d "$run"
    mv "$run/$1-$2" "$home"
    mkdir "$home/tmp"
    cat >"$home/config/$1.yml" <<YAML
discovery.type: single-node
network.host: 127.0.0.1
http.port: $port
transport.port: 0
cluster.routing.allocation.disk.threshold_enabled: false
YAML
}

install_elasticsearch() {
    unpack elasticsearch $ELASTICSEARCH
    local config=$home/config new_key=(-x509 -newkey rsa:2048 -nodes -days 365) user role password suffix
    openssl req "${new_key[@]}" -subj "/CN=matome test CA" -addext keyUsage=keyCertSign \
        -keyout "$config/ca.key" -out "$config/ca.pem"
    openssl req "${new_key[@]}" -subj /CN=127.0.0.1 -CA "$config/ca.pem" -CAkey "$config/ca.key" \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE \
        -keyout "$config/http.key" -out "$config/http.pem"
    rm "$config/ca.key"
    cat >>"$config/elasticsearch.yml" <<YAML
xpack.security.enabled: true
xpack.security.http.ssl.enabled: true
xpack.security.http.ssl.key: http.key
xpack.security.http.ssl.certificate: http.pem
YAML
    cat >"$config/roles.yml" <<YAML
matome: {indices: [{names: ["matome*"], privileges: [read, write, manage]}]}
viewer_of_matome: {indices: [{names: ["matome*"], privileges: [read, view_index_metadata]}]}
reader: {indices: [{names: ["source*"], privileges: [read]}]}
writer: {indices: [{names: ["source*"], privileges: [read, write, view_index_metadata]}]}
YAML
    echo "MATOME_TEST_ELASTICSEARCH_CA='$config/ca.pem'" >"$home/env.partial"
    while read -r user role suffix; do
        password=$(openssl rand -hex 12)
        ES_JAVA_HOME=$java "$home/bin/elasticsearch-users" useradd "$user" -p "$password" -r "$role" </dev/null
        echo "MATOME_TEST_ELASTICSEARCH$suffix=https://$user:$password@127.0.0.1:$port" >>"$home/env.partial"
    done <<USERS
matome matome
admin superuser _ADMIN
viewer viewer_of_matome _VIEWER
reader reader _READER
writer writer _WRITER
USERS
}

install_opensearch() {
    unpack opensearch $OPENSEARCH
    local plugin=$home/plugins/analysis-kuromoji
    mkdir "$plugin"
    cp "$cache/analysis-kuromoji-$KUROMOJI.jar" "$cache/lucene-analysis-kuromoji-$LUCENE.jar" "$plugin"
    cat >"$plugin/plugin-descriptor.properties" <<PROPERTIES
name=analysis-kuromoji
description=Japanese analysis
version=$KUROMOJI
java.version=21
opensearch.version=$OPENSEARCH
classname=org.opensearch.plugin.analysis.kuromoji.AnalysisKuromojiPlugin
PROPERTIES
    echo "MATOME_TEST_OPENSEARCH=opensearch+http://127.0.0.1:$port" >"$home/env.partial"
}

install_redis() {
    mkdir "$home"
    echo "MATOME_TEST_REDIS=redis://127.0.0.1:$port/0" >"$home/env.partial"
}

launch_elasticsearch() {
    ES_JAVA_HOME=$java ES_JAVA_OPTS=$JVM ES_TMPDIR=$home/tmp unprivileged bin/elasticsearch -d -p "$home/pid"
}

launch_opensearch() {
    OPENSEARCH_JAVA_HOME=$java OPENSEARCH_JAVA_OPTS=$JVM OPENSEARCH_TMPDIR=$home/tmp \
        unprivileged bin/opensearch -d -p "$home/pid"
}

launch_redis() {
    unprivileged redis-server --bind 127.0.0.1 --port "$port" --dir "$home" --pidfile "$home/pid" \
        --logfile "$home/log" --save "" --set-proc-title no --daemonize yes
}

healthy() {
    curl --silent --fail --noproxy '*' --max-time 10 "${@:2}" "$1/_cluster/health?wait_for_status=yellow&timeout=5s"
}

ready_elasticsearch() {
    healthy "$(sed -n 's/^.*_ADMIN=//p' "$home/env")" --cacert "$home/config/ca.pem"
}

ready_opensearch() {
    healthy "http://127.0.0.1:$port"
}

ready_redis() {
    [[ $(redis-cli -p "$port" ping) == PONG ]]
}

# A recorded pid counts only while its process is still this server. Sets $pid.
running() {
    pid=$(cat "$run/$1/pid" 2>/dev/null) && [[ $pid && $(ps -ww -o args= -p "$pid") == *"$run/$1"* ]]
}

start_one() {
    local name=$1 home=$run/$1 port deadline=$((SECONDS + 600))
    if [[ ! -f $home/env ]]; then
        rm -rf "$home" "$home"-*
        port=$(free_port)
        "install_$name"
        echo "$port" >"$home/port"
        mv "$home/env.partial" "$home/env"
        hand_over "$home"
    fi
    port=$(cat "$home/port")
    cd "$home"
    if ! running "$name"; then
        rm -f pid
        "launch_$name"
    fi
    until running "$name" && "ready_$name"; do
        ((SECONDS < deadline)) || fail "$name did not come up in time."
        [[ ! -s pid ]] || running "$name" || fail "$name has exited."
        sleep 0.5
    done
}

start() {
    local name job jobs=() failed=0
    need python3 ps
    for name; do
        if [[ $name == redis ]]; then
            need redis-server redis-cli
        else
            need curl openssl unzip
            java=$(java_home)
            "fetch_$name"
        fi
    done
    mkdir -p "$state"
    if [[ ! -d $run ]]; then
        # Not in the checkout, which the servers' user may be unable to reach.
        run=$(mktemp -d /tmp/matome-servers.XXXXXX)
        chmod 711 "$run"
        ln -sfn "$run" "$state/run"
    fi
    # With job control each server has a process group of its own, and outlives a Ctrl-C meant for its caller.
    set -m
    for name; do
        start_one "$name" >"$state/$name.log" 2>&1 </dev/null &
        jobs+=("$!:$name")
    done
    set +m
    for job in "${jobs[@]}"; do
        name=${job#*:}
        if wait "${job%:*}"; then
            chmod 700 "$run/$name"
            echo "$name is up on 127.0.0.1:$(cat "$run/$name/port")"
        else
            tail -n 30 "$state/$name.log" >&2
            echo "servers.sh: $name did not start. Its logs are in $run/$name." >&2
            failed=1
        fi
    done
    ((failed == 0)) || exit 1
    (umask 077 && cat "$run"/*/env >"$state/env")
}

stop() {
    local name deadline=$((SECONDS + 60))
    for name; do
        if running "$name"; then kill "$pid" || true; fi
    done
    for name; do
        while running "$name"; do
            ((SECONDS < deadline)) || kill -9 "$pid" || true
            sleep 0.2
        done
    done
}

for name in "${@:2}"; do
    [[ " ${ALL[*]} " == *" $name "* ]] || fail "There is no server $name. Choose from: ${ALL[*]}."
done
case ${1:-}:$# in
start:1) start "${ALL[@]}" ;;
start:*) start "${@:2}" ;;
stop:1)
    if [[ $run == /tmp/matome-servers.* ]]; then
        stop "${ALL[@]}"
        rm -rf "$run"
    fi
    rm -f "$state/run" "$state/env"
    ;;
stop:*) stop "${@:2}" ;;
*) fail "Usage: servers.sh start|stop [${ALL[*]}]" ;;
esac
