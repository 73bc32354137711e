# shellcheck shell=bash
# The groups s3 and remote of benchmarks/speed.

# The label, the ratio to reach, and s3load's options. A target with "ms" is for the median time, not the rate.
declare -A S3_WORKLOADS=(
  [put-large]='PUT 16 MiB, 4 workers|1|-op put -size 16777216 -workers 4 -objects 16'
  [get-large]='GET 16 MiB, 4 workers|1.1|-op get -size 16777216 -workers 4 -objects 16'
  [put-small]='PUT 4 KiB, 16 workers|2.5|-op put -size 4096 -workers 16 -objects 0'
  [get-small]='GET 4 KiB, 16 workers|4|-op get -size 4096 -workers 16 -objects 1000'
  [range]='4 KiB ranges, 16 workers|5|-op range -size 67108864 -workers 16 -objects 4'
  [put-one]='PUT 4 KiB, 1 worker|1ms|-op put -size 4096 -workers 1 -objects 0'
  [get-one]='GET 4 KiB, 1 worker|1ms|-op get -size 4096 -workers 1 -objects 1000'
  [put-remote]='PUT 256 MiB|0.8|-op put -size 268435456 -workers 1 -objects 2'
  [get-remote]='GET 256 MiB|0.8|-op get -size 268435456 -workers 1 -objects 1'
)
s3_warm_up=2

# s3_load SERVER WORKLOAD SECONDS
s3_load() {
  local options
  read -ra options <<<"${S3_WORKLOADS[$2]##*|}"
  sync
  # shellcheck disable=SC2034 # Read by note_run.
  result=$(against "$1" "${work:?}/s3load" "${options[@]}" -warmup "$s3_warm_up" -seconds "$3" -announce | {
    read -r _ && before=$(cpu_micros "$1") && read -r figures &&
      awk -v micros=$(($(cpu_micros "$1") - before)) -v seconds="$3" '
        function field(name) { match($0, "\"" name "\":[^,}]*"); return substr($0, RSTART + length(name) + 3) + 0 }
        { print field("opsPerSecond"), field("p50Ms"), field("p99Ms"), micros / seconds / field("opsPerSecond") }' <<<"$figures"
  })
}

start_minio_as_peer() {
  use_test_programs
  build_load_generator
  start_minio "${MINIO_PORT:-19000}"
  # shellcheck disable=SC2034,SC2154 # The array belongs to speed-rounds.sh.
  server_pids["minio"]=$!
}

measure_s3() {
  local workload label target seconds
  start_minio_as_peer
  against minio aws s3api put-bucket-encryption --bucket s3load --server-side-encryption-configuration \
    '{"Rules": [{"ApplyServerSideEncryptionByDefault": {"SSEAlgorithm": "AES256"}}]}'
  start_timed
  note_start 'on an empty folder'
  for workload in put-large get-large put-small get-small range put-one get-one; do
    is_chosen "$workload" || continue
    IFS='|' read -r label target _ <<<"${S3_WORKLOADS[$workload]}"
    # One worker runs the code that sixteen have just warmed.
    if [[ $workload == *-one && -z ${ONLY:-} ]]; then seconds=1; else seconds=${WARM_SECONDS:?}; fi
    s3_load sealgate "$workload" "$seconds"
    take_turns s3_load "$workload" minio "$label" "$target"
  done
  note_peaks
  for workload in put-large get-large put-small get-small range; do
    is_chosen "$workload" || continue
    IFS='|' read -r label target _ <<<"${S3_WORKLOADS[$workload]}"
    restart_sealgate
    s3_warm_up=0 s3_load sealgate "$workload" "$FIRST_SECONDS"
    note_run "$label" "$target" first sealgate
  done
  note_start 'after a stop'
}

# The peer is the same MinIO, reached through the same delay, with no gateway between.
measure_remote() {
  local workload label target endpoint
  start_minio_as_peer
  against minio aws s3api create-bucket --bucket backend >/dev/null
  start_relay "${MINIO_PORT:-19000}" -delay 10ms
  endpoint=http://127.0.0.1:$(relay_port)
  echo "export AWS_ENDPOINT_URL=$endpoint" >>"$work/minio.env"
  SEALGATE_BACKEND_ACCESS_KEY=benchmark SEALGATE_BACKEND_SECRET_KEY=$(against minio printenv AWS_SECRET_ACCESS_KEY) \
    start_timed --backend "s3://backend?endpoint=$endpoint"
  for workload in put-remote get-remote; do
    is_chosen "$workload" || continue
    IFS='|' read -r label target _ <<<"${S3_WORKLOADS[$workload]}"
    s3_load sealgate "$workload" "$WARM_SECONDS"
    take_turns s3_transfers "$workload" minio "$label" "$target"
  done
  note_peaks
}

# So few transfers end in a run that their count says less than the time of one.
s3_transfers() {
  s3_load "$@"
  result=$(awk '{ print 1000 / $2, $2, $3, $4 * $1 * $2 / 1000 }' <<<"$result")
}
