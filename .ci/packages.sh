# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that the project needs, and how ./run and .ci/run get them.

build_packages=(
  ccache cmake g++ ninja-build pkgconf
  libcaf-dev libcli11-dev libcurl4-openssl-dev libfmt-dev libhttp-parser-dev libpistache-dev libsodium-dev
  libspdlog-dev libsqlite3-dev libutf8proc-dev prometheus-cpp-dev rapidjson-dev zlib1g-dev
)
deb_packages=(dpkg-dev file)
test_packages=(
  "${deb_packages[@]}" ca-certificates catch2 chromium curl fonts-dejavu-core jq librapidcheck-dev nodejs npm openssl
  python3 sqlite3
)
fuzz_packages=(clang-14 libclang-rt-14-dev)
lint_packages=(black clang-format clang-tidy-22 flake8 git mypy shellcheck)

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

is_installed() {
  # Node.js from its makers brings its own npm, which Debian's would conflict with.
  if [[ $1 == npm ]] && command -v npm >/dev/null; then return; fi
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "There is no sudo here. As root, run: $*" >&2
    return 1
  fi
}

# install_packages PACKAGE...: does nothing on another system.
install_packages() {
  is_debian_12 || return 0
  local package missing=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root sh -c "apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ${missing[*]}"
}

# unpack_program PACKAGE FILE: puts one program of a package in build/tools/. Installing it would start a server.
unpack_program() (
  is_debian_12 && [[ ! -x build/tools/${2##*/} ]] || return 0
  mkdir -p build/tools && cd build/tools || return
  apt-get download -qq "$1" 2>/dev/null || { as_root apt-get update -qq && apt-get download -qq "$1"; } || return
  dpkg-deb --fsys-tarfile "$1"_*.deb | tar -x --transform 's|.*/||' ".$2" && rm "$1"_*.deb
)

# install_modules FOLDER: installs the npm packages of its lock file, unless they are there.
install_modules() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund --loglevel error
}

# build_preset PRESET PACKAGE...: installs the packages, then configures and builds.
build_preset() (
  local preset=$1
  shift
  install_packages "$@"
  cd "$(dirname "${BASH_SOURCE[0]}")/.." || return
  if cmake --preset "$preset" --log-level=WARNING >/dev/null && cmake --build --preset "$preset" -j "$(nproc)"; then
    return
  fi
  if ! is_debian_12; then
    echo "Packages are installed for you only on Debian 12. This build needs Linux, CAF 0.17, Pistache 0.0.5" >&2
    echo "and your system's equivalents of: $*" >&2
  fi
  return 1
)
