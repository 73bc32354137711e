# shellcheck shell=bash
# How benchmarks/speed takes turns between Sealgate and a peer, and what it notes of each run.
#
# A "load" is a function of a server, a workload and seconds, which sets result to the requests a second, the
# median and 99th percentile of their times in ms, and the processor's microseconds for each.

: "${root:?}" "${ROUNDS:?}"
# shellcheck disable=SC2034 # Read by the groups.
FIRST_SECONDS=5
result=''
# By server: the processes that are its own, with all their descendants.
declare -A server_pids

is_chosen() { [[ -z ${ONLY:-} || " $ONLY " == *" $1 "* ]]; }

# cpu_micros SERVER: includes the descendants that have ended.
cpu_micros() {
  cat /proc/[0-9]*/stat 2>/dev/null | awk -v pids="${server_pids[$1]}" -v hertz="$(getconf CLK_TCK)" '
    { pid = $1; sub(/.*\) /, ""); parent[pid] = $2; ticks[pid] = $12 + $13 + $14 + $15 }
    END {
      split(pids, tops); for (i in tops) own[tops[i]]
      for (pid in ticks) for (up = pid; up in parent; up = parent[up]) if (up in own) { sum += ticks[pid]; break }
      printf "%.0f\n", sum * 1e6 / hertz
    }' || true
}

# peak_mebibytes PID...: the sum of their resident peaks.
peak_mebibytes() {
  local pid
  for pid; do cat "/proc/$pid/status"; done | awk '/^VmHWM:/ { sum += $2 } END { printf "%d", sum / 1024 }'
}

sealgate_pid() { cat "${work:?}/sealgate/run/$1.pid"; }

# note_fact LABEL VALUE
note_fact() { printf '%s\t%s\n' "$@" >>"$work/facts.tsv"; }

# note_run LABEL TARGET KIND SERVER
note_run() {
  local pids
  if [[ $4 == sealgate ]]; then pids=("$(sealgate_pid gateway)"); else read -ra pids <<<"${server_pids[$4]}"; fi
  printf '%s\t%s\t%s\t%s\t%s\n' "$1" "$2" "$3" "${result// /$'\t'}" "$(peak_mebibytes "${pids[@]}")" >>"$work/rounds.tsv"
}

# Sets ready_seconds.
# shellcheck disable=SC2120 # Only one group adds options.
start_timed() {
  local began=$EPOCHREALTIME
  rm -f "$work/sealgate/client.env"
  start_sealgate "$@"
  server_pids[sealgate]=$!
  ready_seconds=$(awk "BEGIN { printf \"%.1f\", $EPOCHREALTIME - $began }")
}

restart_sealgate() {
  stop_job "${server_pids[sealgate]}"
  start_timed
}

note_start() { note_fact "\`up\` is ready, $1" "$ready_seconds s"; }

note_peaks() {
  note_fact "Resident peak of the gateway" "$(peak_mebibytes "$(sealgate_pid gateway)") MiB"
  note_fact "Resident peak of the metadata service" "$(peak_mebibytes "$(sealgate_pid metadata)") MiB"
}

# take_turns LOAD WORKLOAD PEER LABEL TARGET
take_turns() {
  local round
  for ((round = 0; round < ROUNDS; round++)); do
    "$1" sealgate "$2" "$SECONDS_EACH"
    note_run "$4" "$5" ours sealgate
    "$1" "$3" "$2" "$SECONDS_EACH"
    note_run "$4" "$5" theirs "$3"
  done
}
