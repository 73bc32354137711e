# shellcheck shell=bash
# Real text, libraries, programs, photographs and archives, from Debian packages. Nothing in them is run.

SAMPLE_PACKAGES=(bash-doc coreutils git glibc-source libc6-dev libssl-dev mate-backgrounds perl-doc unicode-data)

# Exports SEALGATE_SAMPLE_FILES, unless the user has named a folder of their own there.
use_sample_files() {
  [[ -n ${SEALGATE_SAMPLE_FILES:-} ]] && return
  installed sample-files || locked "$TOOLS/sample-files.lock" unpack_sample_files ||
    die "cannot fetch the sample files from Debian's archive: set SEALGATE_SAMPLE_FILES to a folder of your own."
  export SEALGATE_SAMPLE_FILES=$TOOLS/sample-files
}

unpack_sample_files() {
  installed sample-files && return
  say "Unpacking ${SAMPLE_PACKAGES[*]} from this system's package archive into $TOOLS/sample-files..."
  debian_unpack_apart "$TOOLS/sample-files" "${SAMPLE_PACKAGES[@]}" && touch "$TOOLS/sample-files/.installed"
}
