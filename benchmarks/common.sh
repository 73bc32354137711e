# shellcheck shell=bash
# What the benchmarks share: their settings, a scratch folder, Sealgate, and the summary of rounds.
# A benchmark sets root and WORKLOADS, and leaves whatever it starts as a job of its own shell.

: "${root:?}" "${ROUNDS:=3}" "${SECONDS_EACH:=6}" "${WARM_SECONDS:=30}"
# Numbers are read and printed with a decimal point.
export LC_ALL=C.UTF-8

# shellcheck source=scripts/install.sh
source "$root/scripts/install.sh"
# shellcheck source=scripts/debian.sh
source "$root/scripts/debian.sh"
# shellcheck source=scripts/test.sh
source "$root/scripts/test.sh"

# begin WORKLOAD...: checks the arguments and the settings, and makes the folder $work.
begin() {
  local name
  for name; do
    if [[ $name == --help || $name == -h ]]; then
      sed -n '2,/^[^#]/s/^# \?//p' "$0"
      exit
    fi
    [[ -n $name && -n ${WORKLOADS[$name]:-} ]] || die "there is no workload named $name; see --help."
  done
  for name in ROUNDS SECONDS_EACH WARM_SECONDS; do
    [[ ${!name} =~ ^[1-9][0-9]{0,3}$ ]] || die "$name must be a whole number from 1 to 9999, not ${!name}."
  done
  work=$(mktemp -d)
  trap finish EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM
}

stop_job() {
  if [[ $1 == "${deaf_to_sigterm:-}" ]]; then kill -KILL "$1"; else kill "$1"; fi || true
  # Not "wait", which can hang on a job that ended just as a signal came.
  while kill -0 "$1"; do sleep 0.1; done
} 2>/dev/null

# The last to start is the first to stop, as it may be using the others.
stop_jobs() {
  local job
  for job in $(jobs -pr | tac); do stop_job "$job"; done
}

finish() {
  trap '' INT TERM
  stop_jobs
  rm -rf --one-file-system "$work"
}

# await NAME COMMAND...: waits for the command to succeed while the newest job, which logs to NAME.log, lives.
await() {
  local deadline=$((SECONDS + 600))
  until "${@:2}"; do
    if ! kill -0 $! 2>/dev/null || ((SECONDS > deadline)); then die "$1 did not start: $(tail -n 3 "$work/$1.log")"; fi
    sleep 0.2
  done
}

# The peers free overwritten data at once. A short grace period makes Sealgate pay for that too.
# shellcheck disable=SC2120 # Only some benchmarks add options.
start_sealgate() {
  "$root/sealgate" up --data "$work/sealgate" --s3-port 0 --iscsi-port 0 --console-port 0 --grace 1s "$@" >"$work/sealgate.log" 2>&1 &
  await sealgate test -f "$work/sealgate/client.env"
  cp "$work/sealgate/client.env" "$work/sealgate.env"
}

# build_go PROGRAM [OTHER_SOURCE]
build_go() {
  if ! have go; then
    installed go || conda_install go go-nocgo || die "the benchmark needs Go."
    PATH=$TOOLS/go/bin:$PATH
  fi
  (cd "$root/benchmarks" && CGO_ENABLED=0 go build -o "$work/$1" "${@/%/.go}")
}

# build_load_generator [PROGRAM]
# shellcheck disable=SC2120 # Most benchmarks want s3load.
build_load_generator() { build_go "${1:-s3load}" s3client; }

# start_relay PORT OPTION...
start_relay() {
  [[ -x $work/relay ]] || build_go relay
  rm -f "$work/relay.log"
  "$work/relay" -to "$1" "${@:2}" >"$work/relay.log" 2>&1 &
  await relay grep -qs '^port ' "$work/relay.log"
}

relay_port() { sed -n 's/^port //p' "$work/relay.log"; }

start_minio() {
  local secret
  secret=$(head -c 32 /dev/urandom | base64)
  MINIO_ROOT_USER=benchmark MINIO_ROOT_PASSWORD=$secret MINIO_KMS_SECRET_KEY=benchmark:$secret \
    MINIO_KMS_AUTO_ENCRYPTION=off MINIO_UPDATE=off MINIO_BROWSER=off \
    minio server --address "127.0.0.1:$1" --certs-dir "$work/certs" "$work/minio" >"$work/minio.log" 2>&1 &
  printf 'export AWS_ENDPOINT_URL=%q AWS_ACCESS_KEY_ID=benchmark AWS_SECRET_ACCESS_KEY=%q AWS_REGION=us-east-1\n' \
    "http://127.0.0.1:$1" "$secret" >"$work/minio.env"
  await minio grep -q '^API:' "$work/minio.log"
  against minio aws s3api create-bucket --bucket s3load >/dev/null
}

# s3_rate SERVER OPTION...: prints requests a second.
s3_rate() {
  sync
  against "$1" "$work/s3load" -warmup 2 "${@:2}" | sed -E 's/.*"opsPerSecond":([0-9.]+).*/\1/'
}

# against SERVER COMMAND...
against() (
  # shellcheck source=/dev/null
  source "$work/$1.env"
  AWS_EC2_METADATA_DISABLED=true "${@:2}"
)

# spread EXPRESSION: prints the median, the least and the greatest of an expression in "ours" and
# "theirs", which are the two rates on each line of $work/rounds.
spread() {
  awk "{ ours = \$1; theirs = \$2; print $1 }" "$work/rounds" | sort -g |
    awk '{ value[NR] = $1 } END { print (value[int((NR + 1) / 2)] + value[int(NR / 2) + 1]) / 2, value[1], value[NR] }'
}
