# shellcheck shell=bash
# The group iscsi of benchmarks/speed: qemu-img bench on a filled write-through volume of 1 GiB.

LUN_BYTES=$((1 << 30))
# A prime number of blocks, so that the steps visit every block before they repeat one.
SCATTER=$((7919 * 4096))
# The label, the ratio to reach, the peer, bytes in a request, bytes from one to the next, and the depth.
declare -A ISCSI_WORKLOADS=(
  [read-large]='Read 1 MiB in order, depth 8|0.5|tgt|1048576|1048576|8'
  [read-small]="Read 4 KiB scattered, depth 32|0.5|tgt|4096|$SCATTER|32"
  [write-large]='Write 1 MiB in order, depth 8|1|tgt+gocryptfs|1048576|1048576|8'
  [write-small]="Write 4 KiB scattered, depth 32|1.5|tgt+gocryptfs|4096|$SCATTER|32"
)

# By server: its LUN, the requests a second of its last run, and where its next run starts.
declare -A url rate offset server_pids

# run_qemu_img SECONDS ARGUMENT...: writes to $work/output. The limit is there because qemu-img waits
# for ever for a target that has gone.
run_qemu_img() {
  timeout --foreground "$1" qemu-img "${@:2}" >"${work:?}/output" 2>&1 &
  wait $! || die "qemu-img $2 failed, or took over $1 s: $(tail -n 3 "$work/output")"
}

find_volume() {
  url[sealgate]=$(against sealgate "${root:?}/sealgate" volume show benchmark --json | grep -o 'iscsi://[^"]*')
}

fill_volume() {
  against sealgate "$root/sealgate" volume create benchmark --kind block --size 1GiB >/dev/null
  find_volume
  run_qemu_img 600 convert -n -t none -f raw -O raw "$work/tgt.img" "${url[sealgate]}"
  run_qemu_img 600 compare -f raw -F raw "$work/tgt.img" "${url[sealgate]}"
  # Blobs may be collected meanwhile, which du takes for an error.
  note_fact 'Bytes stored for each byte of the fill' "$({ du --summarize --bytes "$work/sealgate/backend" 2>/dev/null || true; } |
    awk -v written="$LUN_BYTES" '{ printf "%.3f", $1 / written }')"
}

start_gocryptfs() {
  have fusermount ||
    die "gocryptfs cannot mount without fusermount (Debian's fuse3): install it, or set ONLY to the read workloads."
  mkdir "$work/cipher" "$work/clear"
  head -c 32 /dev/urandom | base64 >"$work/password"
  quietly gocryptfs -init -passfile "$work/password" "$work/cipher" || die "gocryptfs could not make its folder."
  gocryptfs -fg -passfile "$work/password" "$work/cipher" "$work/clear" >"$work/gocryptfs.log" 2>&1 &
  server_pids["tgt+gocryptfs"]=$!
  await gocryptfs mountpoint -q "$work/clear"
  cp "$work/tgt.img" "$work/clear/tgt.img"
}

tgt() { tgtadm --lld iscsi "$@"; }

tgt_portal() { tgt --mode portal --op show 2>/dev/null | grep -o '127\.0\.0\.1:[0-9]*'; }

start_tgt() {
  export TGT_IPC_SOCKET=$work/tgt.socket
  tgtd --foreground --iscsi portal=127.0.0.1:0 >"$work/tgtd.log" 2>&1 &
  # shellcheck disable=SC2034 # Read by stop_job.
  deaf_to_sigterm=$!
  server_pids["tgt"]=$!
  server_pids["tgt+gocryptfs"]+=" $!"
  await tgtd tgt_portal >/dev/null
}

# add_peer NAME NUMBER FILE
add_peer() {
  local target=iqn.2026-01.io.sealgate.peer:$2
  tgt --mode target --op new --tid "$2" --targetname "$target"
  tgt --mode logicalunit --op new --tid "$2" --lun 1 --backing-store "$3"
  tgt --mode target --op bind --tid "$2" --initiator-address 127.0.0.1
  url[$1]=iscsi://$(tgt_portal)/$target/1
}

start_peers() {
  { have tgtd && have gocryptfs; } || use_debian_programs iscsi-peers 'tgtd tgtadm gocryptfs' tgt gocryptfs ||
    die "the peers are tgt and gocryptfs: put them on PATH."
  if is_chosen write-large || is_chosen write-small; then start_gocryptfs; fi
  start_tgt
  add_peer tgt 1 "$work/tgt.img"
  if [[ -f $work/clear/tgt.img ]]; then add_peer tgt+gocryptfs 2 "$work/clear/tgt.img"; fi
}

# run_bench SERVER WORKLOAD SECONDS [URL]: sets rate[SERVER] and requests. qemu-img takes a count, not a time, so
# the last rate gives one.
run_bench() {
  local size step depth options=(-t none)
  IFS='|' read -r _ _ _ size step depth <<<"${ISCSI_WORKLOADS[$2]}"
  requests=$((${rate[$1]%.*} * $3 + depth))
  # With directsync each write carries FUA, and is durable before it is answered.
  if [[ $2 == write-* ]]; then options=(-t directsync -w --pattern 165); fi
  run_qemu_img $((120 + 10 * $3)) bench -f raw "${options[@]}" -s "$size" -S "$step" -d "$depth" -c "$requests" \
    -o "${offset[$1]}" "${4:-${url[$1]}}"
  # Starting each run at zero would revisit the blocks that the last one left in a cache.
  offset[$1]=$(((${offset[$1]} + requests * step) % LUN_BYTES))
  rate[$1]=$(awk -v count="$requests" '/^Run completed in/ { printf "%.1f", count / ($4 > 0 ? $4 : 0.001) }' "$work/output")
}

# warm_up SERVER WORKLOAD SECONDS: sets mean_rate.
warm_up() {
  local end=$((SECONDS + $3)) runs=''
  rate[$1]=100 offset[$1]=0
  while run_bench "$1" "$2" 1 && runs+="$requests ${rate[$1]}"$'\n' && ((SECONDS < end)); do :; done
  mean_rate=$(awk 'NF { count += $1; seconds += $1 / $2 } END { print count / seconds }' <<<"$runs")
}

# iscsi_load SERVER WORKLOAD SECONDS. qemu-img times no single request, so a relay does, in a short run of its own.
iscsi_load() {
  local before steady_rate micros port relay
  sync --file-system "$work"
  before=$(cpu_micros "$1")
  run_bench "$@"
  steady_rate=${rate[$1]} micros=$((($(cpu_micros "$1") - before) / requests))
  port=$(grep -o '127\.0\.0\.1:[0-9]*' <<<"${url[$1]}")
  start_relay "${port#*:}" -time-scsi
  relay=$!
  run_bench "$1" "$2" 1 "${url[$1]/$port/127.0.0.1:$(relay_port)}"
  await relay grep -q '^times ' "$work/relay.log"
  stop_job "$relay"
  rate[$1]=$steady_rate
  result="$steady_rate $(sed -n 's/^times //p' "$work/relay.log") $micros"
}

# The reads come first, and so meet blocks that lie in order.
measure_iscsi() {
  local workload label target peer workloads=(read-large read-small write-large write-small)
  use_iscsi_clients
  head -c "$LUN_BYTES" /dev/urandom >"$work/tgt.img"
  start_peers
  start_timed
  fill_volume
  for workload in "${workloads[@]}"; do
    is_chosen "$workload" || continue
    IFS='|' read -r label target peer _ <<<"${ISCSI_WORKLOADS[$workload]}"
    restart_sealgate
    find_volume
    warm_up sealgate "$workload" "$FIRST_SECONDS"
    # shellcheck disable=SC2034 # Read by note_run.
    result="$mean_rate 0 0 0"
    note_run "$label" "$target" first sealgate
    warm_up sealgate "$workload" $((WARM_SECONDS - FIRST_SECONDS))
    warm_up "$peer" "$workload" 2
    take_turns iscsi_load "$workload" "$peer" "$label" "$target"
  done
}
