# shellcheck shell=bash
# Records what ext4 asks of its disk while PostMark runs, in a Linux guest on a Sealgate volume.

# shellcheck source=scripts/guest.sh
source "${root:?}/scripts/guest.sh"

# The settings of Arbre's paper, whose host had 1 GB of memory.
POSTMARK_SETTINGS='set location /mnt\nset number 20000\nset transactions 50000\nset size 512 16384\nrun\nquit\n'
GUEST_PORTAL=10.0.2.100:3260

# Leaves the trace in $work/postmark.csv. It is recorded once, and kept in the tools folder.
use_postmark_trace() {
  [[ -f $TOOLS/postmark.csv ]] || record_postmark
  cp "$TOOLS/postmark.csv" "${work:?}/postmark.csv"
}

# Waits for the answer to the guest's last command.
await_guest() {
  local line
  while read -r -t 1800 line <&4; do
    [[ $line == 'exit status: 0' ]] && return
    echo "$line" >>"$work/guest.log"
    [[ $line != 'exit status: '* ]] || break
  done
  die "the guest failed: $(tail -n 3 "$work/guest.log")"
}

in_guest() {
  echo "$1" >&3
  await_guest
}

# boot_guest ISCSI_PORT
boot_guest() {
  mkfifo "$work/commands" "$work/answers"
  (cd "$SEALGATE_GUEST" && exec qemu-system-x86_64 -accel tcg -m 1024 -nodefaults -display none -no-reboot \
    -kernel vmlinuz -initrd initramfs -append 'console=ttyS0 quiet panic=-1' -serial null -serial stdio \
    -device virtio-net-pci,netdev=n,romfile= \
    -netdev "user,id=n,restrict=on,guestfwd=tcp:$GUEST_PORTAL-cmd:./busybox nc 127.0.0.1 $1") \
    <"$work/commands" >"$work/answers" 2>"$work/guest.log" &
  exec 3>"$work/commands" 4<"$work/answers"
  await_guest
}

record_postmark() {
  local lun target port
  say "Recording PostMark in a Linux guest, which takes some minutes..."
  use_iscsi_clients
  cd "$root" && use_guest
  debian_unpack_apart "$work/packages" postmark || die "Debian's postmark could not be fetched."
  quietly mke2fs -t ext4 -b 4096 -E lazy_itable_init=0,lazy_journal_init=0 -d "$work/packages/postmark/usr/bin" "$work/ext4.img" 2G
  start_sealgate
  lun=$(against sealgate "$root/sealgate" volume create postmark --kind block --size 2GiB --write-back --no-chap --json |
    grep -o 'iscsi://[^"]*')
  run_qemu_img 600 convert -n -t none -f raw -O raw "$work/ext4.img" "$lun"
  IFS=/ read -r _ _ port target _ <<<"$lun"
  boot_guest "${port#*:}"
  in_guest "iscsiadm -m node -T $target -p $GUEST_PORTAL -o new; iscsiadm -m node --login"
  in_guest 'until [ -b /dev/sda ]; do sleep 0.1; done; mount -o noinit_itable /dev/sda /mnt; cp /mnt/postmark /tmp'
  against sealgate "$root/sealgate" trace start postmark --for 1h >/dev/null
  in_guest "printf '$POSTMARK_SETTINGS' | /tmp/postmark; umount /mnt"
  against sealgate "$root/sealgate" trace stop postmark --out "$TOOLS/postmark.csv" >/dev/null
  exec 3>&- 4<&-
}
