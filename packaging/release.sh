# shellcheck shell=bash disable=SC2154
# The part of ./dev that makes packages.

packages=$build/packages
bundles=$build/bundles
version=$(sed -n 's/^project(cudalens VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
windows_llvm=${CUDALENS_WINDOWS_LLVM:-}

package_deb() {
  want dpkg-dev have dpkg-shlibdeps
  want file have file
  build_program
  cpack_with DEB
}

package_tarball() {
  build_program
  cpack_with TGZ
}

cpack_with() {
  (cd "$build" && cpack -G "$1" -B "$packages" >&2)
  rm -r "$packages/_CPack_Packages"
}

# package_vsix [PLATFORM BUNDLE]: with no bundle, it runs the cudalens on PATH.
package_vsix() {
  local options=()
  # vsce would search thousands of system headers for secrets.
  ((!$#)) || options=(--target "$1" --allow-package-all-secrets --allow-package-env-file)
  want_node
  install_missing
  mkdir -p "$packages"
  CUDALENS_BUNDLE=${2:-} extension package -- "${options[@]}" --out "$packages/cudalens-$version${1:+-$1}.vsix"
}

# What bundles are made of.

linked_libraries=(libuv1 cjson xxhash utf8proc expat pcre2)
sources=$tools/sources-1
conda=$tools/libclang-22.1.8

# Debian's source packages, through a list of our own, so that the system's needs no deb-src line.
fetch_sources() {
  [[ ! -d $sources ]] || return 0
  want dpkg-dev have dpkg-source
  install_missing
  local staged=$sources.new name
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$staged/list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$staged/lists" -o "Dir::Cache=$staged" -o APT::Sandbox::User=root)
  rm -rf "$staged"
  mkdir -p "$staged/lists/partial"
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Component: main' |
    grep " $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release) " | sort -u >"$staged/list"
  "${apt[@]}" update >&2
  (cd "$staged" && "${apt[@]}" source --download-only --only-source "${linked_libraries[@]}" cmocka >&2)
  for name in "${linked_libraries[@]}" cmocka; do
    dpkg-source -q -x "$staged/$name"_*.dsc "$staged/$name" >&2
  done
  mv "$staged" "$sources"
}

# conda-forge builds for glibc 2.17. That libxml2 needs no ICU, which would add 36 MB.
fetch_libclang() {
  [[ ! -e $conda/complete ]] || return 0
  have micromamba || die "the Linux bundle needs micromamba, to fetch libclang from conda-forge."
  rm -rf "$conda"
  micromamba create -y -q -p "$conda" -c conda-forge --override-channels libclang13=22.1.8 \
    libxml2-16=2.15.4=hbdfff7e_1 sysroot_linux-64=2.17 >&2
  python3 "$root/packaging/conda_licences.py" "$conda"
  touch "$conda/complete"
}

# build_for PLATFORM [CMAKE OPTION...]
build_for() {
  want cmake have cmake
  want ninja-build have ninja
  want g++ have c++
  install_missing
  fetch_sources
  cmake -S "$root" -B "$build/$1" -G Ninja --log-level WARNING -Wno-dev --toolchain "$root/cmake/toolchains/$1.cmake" \
    -DCUDALENS_SOURCES="$sources" -DCMAKE_BUILD_TYPE="${CMAKE_BUILD_TYPE:-Release}" \
    -DCUDALENS_STRICT="${CUDALENS_STRICT:-OFF}" "${@:2}" >&2
  cmake --build "$build/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >&2
}

# add_licence BUNDLE NAME VERSION FILE...
add_licence() {
  mkdir -p "$1/licences"
  cat "${@:4}" >"$1/licences/$2.txt"
  printf '| %s | %s | [%s.txt](%s.txt) |\n' "$2" "$3" "$2" "$2" >>"$1/licences/README.md"
}

add_debian_licence() { add_licence "$1" "$2" "Debian's $(dpkg-query -Wf '${Version}' "$2")" "/usr/share/doc/$2/copyright"; }

# The headers that the tests run with. Those of netfilter differ only in letter case, which Windows cannot hold.
add_standard_headers() {
  local headers=$1/lib/cudalens/standard/include gcc package
  gcc=$(c++ -dumpversion)
  mkdir -p "$headers"
  for package in libc6-dev linux-libc-dev "libstdc++-$gcc-dev"; do
    dpkg -L "$package" | sed -n '/netfilter/d; s|^/usr/include/||p' |
      tar -C /usr/include --no-recursion --dereference --hard-dereference -T - -cf - | tar -C "$headers" -xf -
    add_debian_licence "$1" "$package"
  done
  cp -r "$headers/x86_64-linux-gnu/." "$headers"
  rm -r "$headers/x86_64-linux-gnu"
}

# start_bundle PLATFORM BUNDLE: all but libclang.
start_bundle() {
  local name
  rm -rf "$2"
  cmake --install "$build/$1" --strip --prefix "$2" >/dev/null
  mkdir "$2/licences"
  cp "$root/packaging/licences.md" "$2/licences/README.md"
  add_licence "$2" cudalens "$version" "$root/LICENSE"
  for name in "${linked_libraries[@]}"; do
    add_licence "$2" "$name" "Debian's $(dpkg-parsechangelog -l "$sources/$name/debian/changelog" -S Version)" \
      "$sources/$name/debian/copyright"
  done
  add_standard_headers "$2"
  cp /usr/share/common-licenses/{Apache-2.0,GPL-2,GPL-3,LGPL-2.1} "$2/licences"
}

package_linux() {
  local name=cudalens-$version-linux-x64 library package
  local bundle=$bundles/$name
  want libclang-22-dev test -e /usr/lib/llvm-22/include/clang-c/Index.h
  want python3 have python3
  install_missing
  fetch_libclang
  build_for linux-x64 -DCUDALENS_CONDA="$conda"
  start_bundle linux-x64 "$bundle"
  mkdir -p "$bundle/lib/cudalens/lib/clang/22" "$packages"
  for library in libclang13:libclang.so.13 libllvm22:libLLVM.so.22.1 libstdcxx:libstdc++.so.6 libgcc:libgcc_s.so.1 \
    libxml2-16:libxml2.so.16 libiconv:libiconv.so.2 zstd:libzstd.so.1 libzlib:libz.so.1; do
    strip -o "$bundle/lib/cudalens/lib/${library#*:}" "$conda/lib/${library#*:}"
    package=$conda/licences/${library%:*}
    add_licence "$bundle" "${library%:*}" "conda-forge's $(<"$package.version")" "$package.txt"
  done
  cp -rL /usr/lib/llvm-22/lib/clang/22/include "$bundle/lib/cudalens/lib/clang/22"
  add_debian_licence "$bundle" libclang-common-22-dev
  tar -C "$bundles" --owner 0 --group 0 -czf "$packages/$name.tar.gz" "$name"
  package_vsix linux-x64 "$bundle"
}

# The worker is linked against a list of libclang's functions, so building needs no libclang.dll.
build_windows() {
  want gcc-mingw-w64-x86-64-win32 have x86_64-w64-mingw32-gcc
  want libclang-19-dev test -e /usr/lib/llvm-19/include/clang-c/Index.h
  install_missing
  mkdir -p "$build/win32-x64"
  if [[ ! -e $build/win32-x64/libclang.dll.a ]]; then
    { echo EXPORTS; grep -ohE '\bclang_\w+' /usr/lib/llvm-19/include/clang-c/*.h | sort -u; } >"$build/win32-x64/libclang.def"
    (cd "$build/win32-x64" && x86_64-w64-mingw32-dlltool -d libclang.def -D libclang.dll -l libclang.dll.a)
  fi
  build_for win32-x64
}

check_windows_llvm() {
  if [[ ! -f $windows_llvm/bin/libclang.dll ]] || ! compgen -G "$windows_llvm/lib/clang/*/include/stddef.h" >/dev/null; then
    die "'$windows_llvm' is not an LLVM for Windows: it must hold bin/libclang.dll and lib/clang/VERSION/include."
  fi
}

# With no LLVM to put in, the program uses one that is installed where it runs.
bundle_windows() {
  local bundle=$bundles/cudalens-$version-win32-x64 headers
  [[ -z $windows_llvm ]] || check_windows_llvm
  build_windows
  start_bundle win32-x64 "$bundle"
  add_debian_licence "$bundle" mingw-w64-common
  if [[ -n $windows_llvm ]]; then
    cp "$windows_llvm/bin/libclang.dll" "$bundle/bin"
    (cd "$windows_llvm" && cp -rL --parents lib/clang/*/include "$bundle")
    headers=("$bundle"/lib/clang/*)
    add_licence "$bundle" libclang "${headers[-1]##*/}" /usr/share/doc/libclang-19-dev/copyright
  fi
}

package_windows() {
  local name=cudalens-$version-win32-x64
  want zip have zip
  bundle_windows
  mkdir -p "$packages"
  rm -f "$packages/$name.zip"
  (cd "$bundles" && zip -qr "$packages/$name.zip" "$name")
  package_vsix win32-x64 "$bundles/$name"
}

# release [LLVM]
release() {
  local kinds=(deb tarball vsix linux)
  windows_llvm=${1:-$windows_llvm}
  if [[ -n $windows_llvm ]]; then
    check_windows_llvm
    kinds+=(windows)
  else
    say "no LLVM for Windows was named, so this release has no files for Windows."
  fi
  packages=$build/release
  rm -rf "$packages"
  each package "${kinds[*]}"
  (cd "$packages" && sha256sum -- * >"$build/SHA256SUMS" && mv "$build/SHA256SUMS" . && cat SHA256SUMS)
}
