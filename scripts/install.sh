# shellcheck shell=bash
# Installs missing programs. Everything here reports on standard error: standard output is the command's.

TOOLS=${SEALGATE_TOOLS:-${XDG_CACHE_HOME:-~/.cache}/sealgate}
TOOLS=$(realpath -m "$TOOLS")

say() { printf '%s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

have() { command -v "$1" >/dev/null; }

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    say "$output"
    return 1
  }
}

# locked FILE COMMAND...: runs the command in a subshell, one at a time across all copies of this script.
locked() {
  mkdir -p "$(dirname "$1")" || die "cannot create the folder $(dirname "$1")."
  (
    flock --nonblock 9 || {
      say "Waiting for another sealgate to finish installing or building..."
      flock 9
    }
    "${@:2}"
  ) 9>"$1"
}

# installed NAME: whether $TOOLS/NAME is whole. An interrupted installation leaves no mark.
installed() { [[ -e $TOOLS/$1/.installed ]]; }

# conda_install NAME PACKAGE... [OPTION...]: installs into $TOOLS/NAME, or fails if that is not possible here.
conda_install() {
  local manager
  for manager in micromamba mamba conda; do
    if have "$manager"; then
      locked "$TOOLS/$1.lock" conda_create "$manager" "$@"
      return
    fi
  done
  return 1
}

conda_create() {
  local manager=$1 name=$2
  shift 2
  installed "$name" && return
  local packages=$*
  say "Installing ${packages%% --*} from conda-forge into $TOOLS/$name..."
  rm -rf "${TOOLS:?}/$name"
  quietly "$manager" create --yes --prefix "$TOOLS/$name" --override-channels --channel conda-forge "$@" &&
    touch "$TOOLS/$name/.installed"
}

# debian_install PACKAGE: installs system-wide, or fails if that is not possible here.
debian_install() {
  ((EUID == 0)) && have apt-get || return 1
  say "Installing the system package $1 with apt-get..."
  quietly apt-get update && DEBIAN_FRONTEND=noninteractive quietly apt-get install --yes --no-install-recommends "$1"
}
