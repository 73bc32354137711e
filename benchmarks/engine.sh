# shellcheck shell=bash
# Builds benchmarks/engine when its sources have changed, and runs one of its programs. A script sets root first.

: "${root:?}"
# Numbers are printed with a decimal point, and any path can be opened.
export LC_ALL=C.UTF-8

# shellcheck source=scripts/install.sh
source "$root/scripts/install.sh"
# shellcheck source=scripts/debian.sh
source "$root/scripts/debian.sh"
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"

BENCHMARKS_TARGET=benchmarks/engine/target

build_benchmarks() {
  local fingerprint stamp=$BENCHMARKS_TARGET/sources.stamp
  fingerprint=$(sources_fingerprint; find benchmarks/engine/{pom.xml,src/main} -type f -printf '%p %s %T@\n' | sort | cksum)
  [[ -f $stamp && $(<"$stamp") == "$fingerprint" ]] && return
  use_maven
  say "Building the benchmarks..."
  rm -rf "$stamp" "./$BENCHMARKS_TARGET/lib"
  quietly mvn --batch-mode --quiet --projects benchmarks/engine --also-make -Dmaven.test.skip=true package ||
    die "the build failed; Maven's output is above."
  echo "$fingerprint" >"$stamp"
}

# run_benchmark [JVM_OPTION...] CLASS ARGUMENT...: the program finds docs/ by the property sealgate.root.
# A heap that is touched beforehand keeps page faults out of the times. BENCHMARK_OPTS adds JVM options.
run_benchmark() {
  local options
  read -ra options <<<"${BENCHMARK_OPTS:-}"
  use_jdk
  (cd "$root" && locked target/build.lock build_benchmarks) || exit
  "$JAVA_HOME/bin/java" -XX:+UseG1GC -Xms3g -Xmx3g -XX:+AlwaysPreTouch --enable-native-access=ALL-UNNAMED \
    -Djava.awt.headless=true -Dsealgate.root="$root" "${options[@]}" \
    -cp "$root/$BENCHMARKS_TARGET/sealgate-benchmarks.jar" "$@"
}

# show_help_if_asked ARGUMENT...: prints the comment at the top of the script, and exits.
show_help_if_asked() {
  if [[ " $* " == *" --help "* || " $* " == *" -h "* ]]; then
    sed -n '2,/^[^#]/s/^# \?//p' "$0"
    exit
  fi
}
