#!/usr/bin/env bash
# from-bundle.sh BUNDLE ARGUMENT...: runs `cudalens check` from a Linux bundle, which it unpacks once.
# BUNDLE is a .tar.gz, as a path or a URL. With #sha256=HEX after it, a file with another checksum is refused.
set -euo pipefail

die() { echo "cudalens: $*" >&2; exit 2; }

[[ ${1:--} != -* ]] || die "the first argument must be the path or URL of cudalens-VERSION-linux-x64.tar.gz"
place=${1%#sha256=*}
checksum=${1#"$place"}
checksum=${checksum#*=}
store=${XDG_CACHE_HOME:-$HOME/.cache}/cudalens-bundles
# A file can be replaced under its name; a URL is taken to name one version.
stamp=$(stat -Lc '%d %i %s %y' -- "$place" 2>/dev/null) || true
folder=$store/$(sha256sum <<<"$1 $stamp" | cut -c 1-16)

unpack() {
  local archive=$staged/archive
  if [[ $place == *://* ]]; then
    curl --fail --silent --show-error --location --output "$archive" --url "$place" || die "cannot download $place"
  else
    cp -- "$place" "$archive" || die "cannot read $place"
  fi
  [[ $1 == "$place" || $(sha256sum <"$archive") == "${checksum,,}  -" ]] || die "the SHA-256 of $place is not '$checksum'"
  mkdir "$staged/bundle"
  if ! tar -xzf "$archive" -C "$staged/bundle" --strip-components 1 || [[ ! -x $staged/bundle/bin/cudalens ]]; then
    die "$place is not a Linux bundle of cudalens"
  fi
  mv -T "$staged/bundle" "$folder" 2>/dev/null || [[ -d $folder ]] # another run may have been quicker
}

if [[ ! -d $folder ]]; then
  mkdir -p "$store"
  staged=$(mktemp -d "$store/unpacking-XXXXXX")
  trap 'rm -rf "$staged"' EXIT
  unpack "$1"
  rm -rf "$staged"
fi
exec "$folder/bin/cudalens" check "${@:2}"
