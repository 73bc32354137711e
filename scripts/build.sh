# shellcheck shell=bash
# Builds the three programs when their sources have changed.

CLI_JAR=gateway/cli/target/sealgate-cli.jar
GATEWAY_JAR=gateway/server/target/sealgate-gateway.jar
METADATA_JAR=metadata-service/server/target/sealgate-metadata-service.jar
PROGRAM_JARS=("$CLI_JAR" "$GATEWAY_JAR" "$METADATA_JAR")
BUILD_STAMP=target/sources.stamp

# Names, sizes and times show every edit, addition and removal, without reading a file.
sources_fingerprint() {
  find pom.xml .mvn admin-ui common gateway images metadata-service \
    \( -name target -o -name node_modules -o -path '*/src/test' -o -path admin-ui/e2e \) -prune -o \
    -type f \( -name pom.xml -o -path '*/src/*' -o -path '.mvn/*' -o -path 'admin-ui/*' -o -path 'images/*' \) -printf '%p %s %T@\n' | LC_ALL=C sort | cksum
}

programs_exist() {
  local jar
  for jar in "${PROGRAM_JARS[@]}"; do
    [[ -f $jar ]] || return 1
  done
}

build_is_current() {
  programs_exist && [[ -f $BUILD_STAMP && $(<"$BUILD_STAMP") == "$(sources_fingerprint)" ]]
}

# Maven never removes a dropped library or resource, and it overwrites jars in place, which would
# break a Sealgate that is running from them.
remove_stale_outputs() {
  local jar classes
  rm -f "$BUILD_STAMP"
  for jar in "${PROGRAM_JARS[@]}"; do
    rm -rf "$jar" "./${jar%/*}/lib"
  done
  for classes in {common,gateway,metadata-service}/*/target/classes; do
    if [[ -d $classes ]]; then find "$classes" -type f ! -name '*.class' -delete; fi
  done
}

build() {
  build_is_current && return
  local fingerprint
  fingerprint=$(sources_fingerprint)
  use_maven
  use_node
  say "Building Sealgate (the first build downloads its libraries and takes a few minutes)..."
  remove_stale_outputs
  quietly mvn --batch-mode --quiet --projects '!integration-tests,!simulation,!benchmarks/engine' \
    -Dmaven.test.skip=true -Dconsole.checks.skip=true package ||
    die "the build failed; Maven's output is above."
  stage_images || die "the files for the images could not be gathered in $IMAGE_FILES."
  echo "$fingerprint" >"$BUILD_STAMP"
}

# build_if_changed ROOT
build_if_changed() (
  cd "$1" || exit
  if [[ -n ${SEALGATE_NO_BUILD:-} ]]; then
    [[ -f $CLI_JAR ]] || die "$1/$CLI_JAR is missing, and SEALGATE_NO_BUILD forbids building it."
  elif ! build_is_current; then
    locked target/build.lock build
  fi
)
