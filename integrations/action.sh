#!/usr/bin/env bash
# The steps of the GitHub Action. Inputs come through the environment, so they are never read as commands.
set -euo pipefail

source=$(dirname "$(dirname "$(realpath "$0")")")
kept=$RUNNER_TEMP/cudalens

write_key() {
  local version
  version=$(cd "$source" && find CMakeLists.txt cmake base analysis protocol server include -type f -print0 |
    sort -z | xargs -0 cat /etc/os-release <(echo "${INPUT_BUNDLE:-}") | sha256sum | cut -c 1-16)
  echo "version=$version" >>"$GITHUB_OUTPUT"
}

# The key names the sources, so a restored program is current and needs only its libraries.
install_program() {
  checker=("$kept/program/bin/cudalens" check)
  if [[ -n ${INPUT_BUNDLE:-} ]]; then
    checker=(env "XDG_CACHE_HOME=$RUNNER_TEMP" "$source/integrations/from-bundle.sh" "$INPUT_BUNDLE")
  elif [[ -x $kept/program/bin/cudalens ]]; then
    "$source/dev" dependencies
  else
    CUDALENS_BUILD=$RUNNER_TEMP/cudalens-build "$source/dev" build
    cmake --install "$RUNNER_TEMP/cudalens-build" --prefix "$kept/program" >&2
  fi
}

repository() { git -C "$INPUT_PATH" "$@"; }

fetch_commit() {
  repository rev-parse --quiet --verify --end-of-options "$1^{commit}" >/dev/null ||
    repository fetch --quiet --depth 1 --end-of-options origin "$1" || true
}

fetch_history() {
  [[ $(repository rev-parse --is-shallow-repository) != true ]] ||
    repository fetch --quiet --unshallow origin "$(repository rev-parse HEAD)" || true
}

# The event's base can be stale. A checkout is mostly GitHub's trial merge, whose first parent is the real one.
pull_request_base() {
  local parents
  mapfile -t parents < <(repository cat-file commit HEAD | sed -n '/^$/q; s/^parent //p')
  if [[ ${parents[1]:-} == "$PULL_REQUEST_HEAD" ]]; then
    echo "${parents[0]}"
  elif repository fetch --quiet --end-of-options origin "$GITHUB_BASE_REF"; then
    echo "$(repository rev-parse FETCH_HEAD)...HEAD"
  else
    echo "$INPUT_SINCE"
  fi
}

check() {
  local options since=() status=0
  read -ra options <<<"$INPUT_ARGUMENTS"
  local command=("${checker[@]}" --cache-dir "$kept/cache" "${options[@]}")
  if [[ -n $INPUT_SINCE ]]; then
    [[ $INPUT_SINCE != "${PULL_REQUEST_BASE:-}" ]] || INPUT_SINCE=$(pull_request_base)
    since=(--since "$INPUT_SINCE")
    if [[ $INPUT_SINCE == *..* ]]; then fetch_history; else fetch_commit "$INPUT_SINCE"; fi
  fi
  [[ -z $INPUT_SARIF ]] || "${command[@]}" --format sarif -- "$INPUT_PATH" >"$INPUT_SARIF" 2>/dev/null || true
  "${command[@]}" --format github "${since[@]}" -- "$INPUT_PATH" || status=$?
  # Precompiled headers are large, and a fresh runner's system headers outdate them.
  rm -f "$kept"/cache/*/*.{pch,map}
  return "$status"
}

case $1 in
key) write_key ;;
check) install_program && check ;;
esac
