# shellcheck shell=bash
# The "simulate" command: seeds of the simulation, shared out among one or more JVMs.

build_simulation() {
  use_maven
  use_node
  quietly mvn --batch-mode --quiet --projects simulation --also-make -Dconsole.checks.skip=true process-test-classes ||
    die "the simulation could not be built; Maven's output is above."
}

# simulate FIRST SEEDS JOBS
simulate() {
  use_postgres
  build_simulation
  cd simulation || exit
  "$JAVA_HOME/bin/java" @jvm.options -cp "target/test-classes:$(<target/class-path)" \
    io.sealgate.simulation.Seeds "$@"
}

# run_simulation ROOT ARGUMENT...
run_simulation() {
  cd "$1" || exit
  shift
  local json='' passed=true first=1 seeds=100 jobs=1
  while (($#)); do
    case $1 in
      simulate) ;;
      --json) json=yes ;;
      --first=* | --seeds=* | --jobs=*) set -- "$1" "${1%%=*}" "${1#*=}" "${@:2}" ;;
      *)
        if [[ ! $1 =~ ^--(first|seeds|jobs)$ || ! ${2:-} =~ ^[1-9][0-9]{0,14}$ ]]; then
          say "error: 'simulate' takes --seeds, --first and --jobs, each with a number above 0. See 'sealgate simulate --help'."
          exit 2
        fi
        printf -v "${1#--}" %s "$2"
        shift
        ;;
    esac
    shift
  done

  if [[ -n $json ]]; then
    (simulate "$first" "$seeds" "$jobs") >&2 || passed=false
    echo "{\"passed\": $passed}"
    "$passed"
  else
    simulate "$first" "$seeds" "$jobs"
  fi
}
