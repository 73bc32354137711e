# shellcheck shell=bash
# Makes the Linux guest of LinuxGuestIT: Debian's kernel, and an initramfs with open-iscsi and e2fsprogs.

GUEST_PACKAGES=(linux-image-cloud-amd64 busybox-static open-iscsi e2fsprogs)
# In the order of loading. The checksums come first, as their users ask for them only by algorithm.
GUEST_MODULES=(crc32c_generic crct10dif_generic crc64_rocksoft_generic virtio_pci virtio_net sd_mod iscsi_tcp ext4)

# Run in the unpacked tree. Lists the modules that the kernel does not have built in, and deletes those not needed.
prune_modules() {
  local version module needed
  version=$(basename usr/lib/modules/*)
  usr/bin/busybox depmod -b . "$version" || return
  for module in "${GUEST_MODULES[@]}"; do
    if needed=$(grep -E "/${module//_/[-_]}\.ko[.a-z]*:" "usr/lib/modules/$version/modules.dep"); then
      echo "$module" >>etc/modules
      tr -s ': ' '\n' <<<"$needed" >>etc/module-files
    fi
  done
  find usr/lib/modules -name '*.ko*' | grep -vFf etc/module-files | xargs rm
}

# make_guest FINGERPRINT
make_guest() {
  local guest=$TOOLS/guest
  guest_is_current "$1" && return
  say "Making a Linux guest of Debian's ${GUEST_PACKAGES[*]} in $guest..."
  rm -rf "$guest"
  # With an empty list of installed packages, apt fetches every library that the guest needs.
  debian_unpack "$guest/tree" -o Dir::State::status=/dev/null "${GUEST_PACKAGES[@]}" || return
  cp scripts/guest-init "$guest/tree/init" && cd "$guest/tree" && prune_modules || return
  cp boot/vmlinuz-* ../vmlinuz && cp usr/bin/busybox .. && rm -r boot usr/share || return
  find . | ../busybox cpio -o -H newc -R 0:0 >../initramfs && cd .. && rm -r tree || return
  echo "$1" >.installed
}

guest_is_current() { installed guest && [[ $(<"$TOOLS/guest/.installed") == "$1" ]]; }

# Run in the checkout. Puts qemu-system-x86_64 on PATH, and exports SEALGATE_GUEST, a folder with
# vmlinuz, initramfs and a static busybox.
use_guest() {
  have qemu-system-x86_64 || use_debian_programs qemu qemu-system-x86_64 qemu-system-x86 ||
    die "the full tests need qemu-system-x86_64: put it on PATH."
  [[ -n ${SEALGATE_GUEST:-} ]] && return
  local fingerprint
  fingerprint=$(cat scripts/guest.sh scripts/guest-init | cksum)
  if ! { [[ $(uname -m) == x86_64 ]] && have apt-get && locked "$TOOLS/guest.lock" make_guest "$fingerprint"; }; then
    die "cannot make the Linux guest for the full tests, which takes Debian's packages on x86-64. Set SEALGATE_GUEST to a copy of the tools folder's guest/ from such a machine."
  fi
  export SEALGATE_GUEST=$TOOLS/guest
}
