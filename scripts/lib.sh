# shellcheck shell=bash
# Shared by the scripts: install what is missing, and build a preset.
# Nothing here reads standard input, writes to standard output or changes the current folder.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# Libraries go with the compiler, which is the system's or a conda environment's.
prefix=/usr
if [[ -n ${CONDA_PREFIX-} && $(type -P "${CXX:-c++}") == "$CONDA_PREFIX"/* ]]; then
  prefix=$CONDA_PREFIX
fi

# A requirement is PACKAGE=PROOF: a Debian package, and the command, header or Python import that it
# brings. Of commands joined by |, any one will do.
mapfile -t program_needs <"$root/scripts/libraries.txt"
program_needs+=("g++=${CXX:-c++}" cmake=cmake ninja-build=ninja)
test_needs=(
  libgtest-dev=gtest/gtest.h libgmock-dev=gmock/gmock.h librapidcheck-dev=rapidcheck.h
  python3=python3 'python3-jsonschema=from jsonschema import Draft202012Validator' curl=curl jq=jq
  parallel=env_parallel  # moreutils has another program called parallel.
)
# shellcheck disable=SC2034  # For the scripts that run the tests.
browser_needs=('chromium=chromium|google-chrome|chromium-browser')
bench_needs=(libbenchmark-dev=benchmark/benchmark.h time=time)

die() {
  echo "${0##*/}: $*" >&2
  exit 2
}

# Runs a command while no other script of this checkout runs one under the same lock name.
locked() (
  mkdir -p "$root/build" && exec 9>"$root/build/.$1.lock" || exit
  if command -v flock >/dev/null; then flock 9 || exit; fi
  "${@:2}" 9>&- </dev/null >&2
)

have() {
  case $1 in
    *.h | *.hpp)
      [[ -e $prefix/include/$1 ]] ||
        "${CXX:-c++}" -std=c++20 -E -x c++ - <<<"#include <$1>" &>/dev/null
      ;;
    *.a) compgen -G "$(clang++ -print-resource-dir)/lib/*/$1" >/dev/null ;;
    from\ *) python3 -c "$1" &>/dev/null || /usr/bin/python3 -c "$1" &>/dev/null ;;
    *'|'*) have "${1%%|*}" || have "${1#*|}" ;;
    *) type -P "${1%% *}" >/dev/null ;;
  esac
}

install_missing() {
  local requirement missing=() sudo=()
  for requirement; do
    have "${requirement#*=}" || missing+=("${requirement%%=*}")
  done
  ((${#missing[@]})) || return 0

  [[ $prefix == /usr ]] || die "this conda environment lacks ${missing[*]} (the names are Debian's)"
  have apt-get || die "install these first (the names are Debian's): ${missing[*]}"
  if ((EUID != 0)); then
    have sudo || die "as root, run: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  echo "Installing ${missing[*]}"
  local apt=("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One broken package source fails the update, though the others may have all that we need.
  "${apt[@]}" update || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
    die "could not install ${missing[*]}"
}

# need REQUIREMENT...
need() {
  locked packages install_missing "$@" || exit 2
}

# Installs the requirements of a preset.
need_for() {
  need "${program_needs[@]}"
  case $1 in
    test) need "${test_needs[@]}" git=git ;;
    bench) need "${bench_needs[@]}" ;;
    fuzz)
      need "${test_needs[@]}"
      need_for_fuzzing
      ;;
    lint)
      need "${test_needs[@]}" "${bench_needs[@]}" clang=clang++ g++=g++
      need_venv
      ;;
  esac
}

need_for_fuzzing() {
  need clang=clang++
  need 'libclang-rt-dev=libclang_rt.fuzzer*.a'
}

# Whether a program may be run with the same addresses each time. Containers often forbid it.
can_fix_addresses() {
  setarch -R true &>/dev/null
}

# CPack asks dpkg which packages the program's libraries came from.
need_for_deb() {
  [[ ! -e /etc/debian_version || $prefix != /usr ]] || need dpkg-dev=dpkg-shlibdeps file=file
}

# make_venv FOLDER PYTHON REQUIREMENTS: starts afresh when the requirements or the paths change.
make_venv() {
  local stamp
  stamp="$root $2 $(cksum <"$3")"
  [[ $(cat "$1/.requirements" 2>/dev/null) != "$stamp" ]] || return 0
  "$2" -c 'import ensurepip' 2>/dev/null || need python3-venv=python3-venv
  echo "Installing what ${3#"$root"/} lists"
  "$2" -m venv --clear "$1" &&
    "$1/bin/pip" install --quiet --no-compile --disable-pip-version-check -r "$3" &&
    echo "$stamp" >"$1/.requirements"
}

# The tools that build, test and lint the Python package, in an environment of their own.
venv=$root/build/python
need_venv() {
  need python3=python3
  [[ -e $(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]] ||
    need python3-dev=python3-dev
  locked venv make_venv "$venv" "$(type -P python3)" "$root/scripts/requirements.txt" ||
    die "could not make $venv"
}

# Debian's ESLint is too old to read classes with private members.
node_modules=$root/build/node/node_modules
need_eslint() {
  local wanted=(eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0) stamp=$node_modules/.packages
  need nodejs=node npm=npm
  [[ $(cat "$stamp" 2>/dev/null) != "${wanted[*]}" ]] || return 0
  locked node npm install --prefix "$root/build/node" --no-audit --no-fund --ignore-scripts \
    --no-update-notifier --silent "${wanted[@]}" || die "could not install ESLint"
  echo "${wanted[*]}" >"$stamp"
}

# Starts afresh when the presets, the checkout's place or the conda environment change: CMake
# notices none of them.
configure() {
  local folder=$root/build/$1 stamp
  stamp="$root $prefix $(cksum <"$root/CMakePresets.json")"
  [[ -e $folder/build.ninja && $(cat "$folder/.configured" 2>/dev/null) == "$stamp" ]] && return
  need_for "$1"
  rm -f "$folder/CMakeCache.txt"
  cmake -S "$root" --preset "$1" --log-level=WARNING && echo "$stamp" >"$folder/.configured"
}

configure_and_make() {
  local folder=$root/build/$1
  configure "$1" || return
  [[ $(ninja -C "$folder" -n "${@:2}" 2>&1) == *"no work to do"* ]] && return
  need_for "$1"
  ninja -C "$folder" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" "${@:2}"
}

# build PRESET [TARGET...]: silent when there is nothing to do.
build() {
  locked "$1" configure_and_make "$@" || die "could not build the $1 preset"
}
